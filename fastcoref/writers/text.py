"""The rewritten text."""

import codecs
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from fastcoref.corpus.origin import Origin
from fastcoref.languages.language import Language
from fastcoref.writers.excerpts import Laid
from fastcoref.writers.rewriting.rewriter import Rewriter

_BYTE_ORDER_MARK = codecs.BOM_UTF8.decode()


def write_text(
    batches: Iterable[Laid], language: Language, threshold: float | None, scope: str
) -> Iterator[bytes]:
    """A text file changes only in the replaced words; other documents end with a line break."""
    rewriter, origin = Rewriter(language, threshold, scope), Origin()
    for resolution, layout in batches:
        batch, text, pieces = resolution.batch, layout.text, []
        edits = rewriter.edits(resolution, layout)
        for document, (cursor, stop) in enumerate(pairwise(layout.bounds)):
            if batch.opens_document(document):
                origin = layout.origins[document]
                pieces.append(_BYTE_ORDER_MARK * origin.byte_order_mark)
            for start, end, new in edits[bisect_left(edits, (cursor,)) : bisect_left(edits, (stop,))]:
                pieces += text[cursor:start], new
                cursor = end
            pieces.append(text[cursor:stop])
            if batch.closes_document(document) and not origin.whole_file and not pieces[-1].endswith("\n"):
                pieces.append("\n")
        yield "".join(pieces).encode(errors="replace")
