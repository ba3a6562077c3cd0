"""Cuts each document into overlapping windows that fit the encoder."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

# In tokens. RoBERTa takes 512, which must hold SIZE, SLACK and a speaker's name.
SIZE = 416
OVERLAP = 80
SLACK = 48  # how far an edge may move to fall between two sentences


@dataclass(frozen=True, slots=True)
class Window:
    """Each word is among the `own` rows of one window. The rows before those are context."""

    rows: range
    own: range


def plan_windows(
    batch: Batch, offsets: NDArray[np.int64], overlap: int = OVERLAP, first_size: int = SIZE
) -> Iterator[Window]:
    """`offsets` is that of `Text`. A document's windows depend on that document alone."""
    for first, last in pairwise(batch.document_starts.tolist()):
        edges = batch.sentence_starts[first : last + 1]
        edge_offsets = offsets[edges]
        start = own = int(edges[0])
        end, size = int(edges[-1]), first_size
        while own < end:
            if offsets[end] - offsets[start] <= SIZE + SLACK:
                stop = end
            else:
                stop = max(_edge_near(offsets[start] + size, edges, edge_offsets, offsets), own + 1)
            yield Window(range(start, stop), range(own, stop))
            start = min(_edge_near(offsets[stop] - overlap, edges, edge_offsets, offsets), stop)
            own, size = stop, SIZE


def _edge_near(offset: int, edges: np.ndarray, edge_offsets: np.ndarray, offsets: np.ndarray) -> int:
    """The row that opens the nearest sentence or, in the middle of a long one, the row at the offset."""
    after = int(np.clip(np.searchsorted(edge_offsets, offset), 1, len(edges) - 1))
    nearest = min(after - 1, after, key=lambda edge: abs(edge_offsets[edge] - offset))
    if abs(edge_offsets[nearest] - offset) <= SLACK:
        return int(edges[nearest])
    return max(int(np.searchsorted(offsets, offset, "right")) - 1, int(edges[0]))
