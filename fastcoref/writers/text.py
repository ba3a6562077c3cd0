"""The text with its pronouns replaced."""

import codecs
from collections.abc import Iterable, Iterator

from fastcoref.languages.language import Language
from fastcoref.writers.excerpts import Laid, excerpts
from fastcoref.writers.rewriting.rewriter import Rewriter


def write_text(batches: Iterable[Laid], language: Language, threshold: float | None) -> Iterator[bytes]:
    """A text file changes only in the replaced words; other documents end with a line break."""
    for part in excerpts(batches, Rewriter(language, threshold)):
        if part.opens and part.origin.byte_order_mark:
            yield codecs.BOM_UTF8
        unended = part.closes and not part.origin.whole_file and not part.resolved_text.endswith("\n")
        yield (part.resolved_text + "\n" * unended).encode(errors="replace")
