"""Chooses the stretches of text that the encoder reads: as little as gives each anaphor its context."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

# In tokens. RoBERTa takes 512, which must hold SIZE, SLACK and a speaker's name.
SIZE = 416
SLACK = 48  # how far an edge may move to fall between two sentences
BEFORE = 104  # the context that an anaphor needs, besides the rest of its sentence


@dataclass(frozen=True, slots=True)
class Window:
    """Its `own` rows are those that no earlier window holds."""

    rows: range
    own: range


def plan_windows(
    batch: Batch, offsets: NDArray[np.int64], needed: np.ndarray, before: int = BEFORE, first_size: int = SIZE
) -> Iterator[Window]:
    """Windows that own the `needed` rows, which rise. `offsets` is that of `Text`.

    A document's windows depend on that document alone.
    """
    for first, last in pairwise(batch.document_starts.tolist()):
        document = _Document(batch.sentence_starts[first : last + 1], offsets)
        rows = needed[slice(*needed.searchsorted([document.start, document.end]))]
        done, size = document.start, first_size
        while len(rows):
            start = min(document.edge_near(offsets[rows[0]] - before), int(rows[0]))
            if offsets[document.end] - offsets[start] <= SIZE + SLACK:
                limit = document.end
            else:
                limit = max(document.edge_near(offsets[start] + size), int(rows[0]) + 1)
            inside = rows[: rows.searchsorted(limit)]
            # After a long gap, it is cheaper to open another window than to read on.
            taken = 1 + np.append(np.diff(offsets[inside]) > before + SLACK, True).argmax()
            stop = min(document.edge_after(inside[taken - 1]), limit)
            yield Window(range(start, stop), range(max(start, done), stop))
            rows, done, size = rows[rows.searchsorted(stop) :], stop, SIZE


class _Document:
    """An edge is a row that opens a sentence or, in the middle of a long one, any row."""

    def __init__(self, sentence_starts: np.ndarray, offsets: np.ndarray) -> None:
        self.start, self.end = sentence_starts[[0, -1]].tolist()
        self._edges, self._edge_offsets, self._offsets = sentence_starts, offsets[sentence_starts], offsets

    def edge_near(self, offset: int) -> int:
        after = int(np.clip(self._edge_offsets.searchsorted(offset), 1, len(self._edges) - 1))
        nearest = min(after - 1, after, key=lambda edge: abs(self._edge_offsets[edge] - offset))
        if abs(self._edge_offsets[nearest] - offset) <= SLACK:
            return int(self._edges[nearest])
        return self._row_at(offset)

    def edge_after(self, row: int) -> int:
        sentence_end = int(self._edges[self._edges.searchsorted(row, "right")])
        return min(sentence_end, self._row_at(self._offsets[row + 1] + SLACK))

    def _row_at(self, offset: int) -> int:
        return max(int(self._offsets.searchsorted(offset, "right")) - 1, self.start)
