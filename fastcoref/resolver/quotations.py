"""Find the quotations of a batch."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos

_OPENING = {
    key_of(mark): kind for kind, marks in enumerate((("“", "``", "«", "„"), ("‘", "`"))) for mark in marks
}
_CLOSING = {key_of(mark): kind for kind, marks in enumerate((("”", "''", "»"), ("’",))) for mark in marks}
_STRAIGHT = {key_of('"'): 0, key_of("'"): 1}
_MARKS = np.array([*_OPENING, *_CLOSING, *_STRAIGHT], np.uint64)
_LONGEST = 600  # words; past them a closing mark has been lost


def find_quotations(batch: Batch) -> NDArray[np.int32]:
    """The rows of the first and last word of each outermost quotation, marks included, in order."""
    marks = np.flatnonzero(batch.pos == pos.PUNCT)
    marks = marks[(batch.key[marks, None] == _MARKS).any(axis=1)]
    found: list[tuple[int, int]] = []
    if len(marks):
        breaks = np.union1d(
            np.flatnonzero(batch.flags & flag.PARAGRAPH), batch.sentence_starts[batch.document_starts]
        )
        paragraph_ends = breaks[np.searchsorted(breaks, marks, side="right")] - 1
        opens_sentence = np.isin(marks, batch.sentence_starts)
        start = end = kind = -1
        for row, paragraph_end, first in zip(
            marks.tolist(), paragraph_ends.tolist(), opens_sentence, strict=True
        ):
            if start >= 0 and row > end:
                found.append((start, end))
                start = -1
            mark, opens = _read_mark(batch, row, first)
            if start >= 0 and mark == kind:
                found.append((start, row - 1 if opens else row))
                start = -1
                if not opens:
                    continue
            if start < 0 and (opens or (opens is None and mark == 0)):
                start, end, kind = row, min(paragraph_end, row + _LONGEST), mark
        if start >= 0:
            found.append((start, end))
    return np.array(found, np.int32).reshape(-1, 2)


def _read_mark(batch: Batch, row: int, opens_sentence: bool) -> tuple[int, bool | None]:
    """A mark's kind, double or single, and whether it opens a quotation, if its shape or spacing tells."""
    key = int(batch.key[row])
    if key not in _STRAIGHT:
        return (_OPENING[key], True) if key in _OPENING else (_CLOSING[key], False)
    touches_next = bool(batch.flags[row] & flag.NO_SPACE)
    touches_last = row > 0 and bool(batch.flags[row - 1] & flag.NO_SPACE)
    if touches_next != touches_last:
        return _STRAIGHT[key], touches_next
    return _STRAIGHT[key], True if opens_sentence and _STRAIGHT[key] else None


def quotation_of(rows: NDArray[np.integer], quotations: NDArray[np.int32]) -> NDArray[np.intp]:
    """For each row, the index of the quotation that holds it, or -1."""
    index = np.searchsorted(quotations[:, 0], rows, side="right") - 1
    return np.where(rows <= np.append(quotations[:, 1], -1)[index], index, -1)
