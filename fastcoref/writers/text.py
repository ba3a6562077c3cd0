"""The rewritten text."""

import codecs
from collections.abc import Callable

import numpy as np

from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.excerpts import laid_out
from fastcoref.writers.rewriting.rewriter import Edits, Rewriter
from fastcoref.writers.spelling import encoded
from fastcoref.writers.strings import Strings, concatenated, joined

Spelling = Callable[[str, np.ndarray, np.ndarray], Strings]


def format_text(rewriter: Rewriter, resolution: Resolution, earlier: Edits | None) -> tuple[bytes, Edits]:
    """A text file changes only in the replaced words; other documents end with a line break."""
    edits, batch, pieces = rewriter.edits(*laid_out(resolution), earlier), resolution.batch, []
    texts = rewritten(edits, encoded).tolist()
    for document, (text, origin) in enumerate(zip(texts, edits.layout.origins, strict=True)):
        if origin.byte_order_mark and batch.opens_document(document):
            pieces.append(codecs.BOM_UTF8)
        pieces.append(text)
        if batch.closes_document(document) and not origin.whole_file and not text.endswith(b"\n"):
            pieces.append(b"\n")
    return b"".join(pieces), edits


def rewritten(edits: Edits, spell: Spelling) -> Strings:
    """Each document's text, with the edits made."""
    records, text, bounds = edits.records, edits.layout.text, np.array(edits.layout.bounds)
    # An empty edit at the end of each document takes along the text after its last real one.
    stops = edits.by_document()[1:]
    starts, ends = (np.insert(records[edge], stops, bounds[1:]) for edge in ("start", "end"))
    new_starts, new_ends = (np.insert(records[edge], stops, 0) for edge in ("new_start", "new_end"))
    kept = spell(text, np.append(bounds[0], ends)[:-1], starts)
    pieces = concatenated(kept, spell(edits.new_words, new_starts, new_ends))
    return joined(pieces, b"", np.append(0, stops) + np.arange(len(bounds)))
