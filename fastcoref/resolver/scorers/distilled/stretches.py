"""Chooses the words that the network reads: those around the mentions that it is asked about.

What is read of a document depends on that document alone.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.resolver.scorers.pair_features import Indices

SECTION = 4096  # words, whose anaphors are scored together. It bounds the memory.
MARGIN = 8  # words on either side of one that matters
# In a novel, each section has candidates from all over the book. Those that lie FAR off get less context.
FAR, FAR_MARGIN = 2000, 2


class Stretches:
    def __init__(self, batch: Batch) -> None:
        self._document_rows = batch.sentence_starts[batch.document_starts].astype(np.int64)

    def _documents_of(self, rows: np.ndarray) -> Indices:
        return self._document_rows.searchsorted(rows, "right") - 1

    def section_starts(self, rows: np.ndarray) -> Indices:
        """Where to split some rising rows. Short documents share a section, and a long one counts its own."""
        starts = self._document_rows[self._documents_of(rows)]
        return 1 + np.flatnonzero(np.diff(starts // SECTION + (rows - starts) // SECTION))

    def around(self, rows: Indices, is_far: NDArray[np.bool_]) -> tuple[Indices, Indices]:
        """The rows to read, and the places among them at which a stretch starts or ends."""
        documents, margins = self._documents_of(rows), np.where(is_far, FAR_MARGIN, MARGIN)
        starts = np.maximum(rows - margins, self._document_rows[documents])
        stops = np.minimum(rows + margins + 1, self._document_rows[documents + 1])
        order = starts.argsort()
        documents, starts, stops = documents[order], starts[order], np.maximum.accumulate(stops[order])
        is_break = (starts[1:] > stops[:-1]) | (np.diff(documents) != 0)
        starts, stops = starts[np.append(True, is_break)], stops[np.append(is_break, True)]
        edges = np.cumulative_sum(stops - starts, include_initial=True)
        return np.arange(edges[-1]) + np.repeat(starts - edges[:-1], stops - starts), edges
