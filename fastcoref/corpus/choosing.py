"""Choosing sentences by their words alone, so that the parser can pass over the others."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

# Marks the sentences that need a tree. The batch that it is given has no tags, names or trees yet.
ChooseSentences = Callable[[Batch], NDArray[np.bool_]]

_FILTER_SIZE = 1 << 12


class KeySet:
    """A few words, to be found among many."""

    def __init__(self, keys: NDArray[np.uint64]) -> None:
        self._keys = np.unique(keys)
        self._filter = np.zeros(_FILTER_SIZE, np.bool_)
        self._filter[_slots(keys)] = True

    def rows_in(self, batch: Batch) -> NDArray[np.intp]:
        suspects = np.flatnonzero(self._filter.take(_slots(batch.key)))
        keys = batch.key[suspects]
        return suspects[self._keys.take(self._keys.searchsorted(keys), mode="clip") == keys]

    def sentences_in(self, batch: Batch) -> NDArray[np.bool_]:
        """Whether each sentence holds one of the words."""
        return np.diff(self.rows_in(batch).searchsorted(batch.sentence_starts)) > 0


def _slots(keys: NDArray[np.uint64]) -> NDArray[np.int64]:
    return keys.view(np.int64) & (_FILTER_SIZE - 1)
