"""The words that have a vector of their own."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import keys_of
from fastcoref.resolver.scorers.pair_features import Indices

UNKNOWN = 0  # the row of any other word
# Both sexes' pronouns have the same rows. The relation tells "his" from "him", as it does the two "her".
SHARED_ROWS = {"she": "he", "her": "him", "his": "him", "hers": "him", "herself": "himself"}


class Vocabulary:
    """`keys` rise. Each one's row is its place, from 1."""

    def __init__(self, keys: NDArray[np.uint64]) -> None:
        self._keys = keys
        self._rows = np.arange(1, len(keys) + 1)
        self._rows[keys.searchsorted(keys_of(SHARED_ROWS))] = self.rows_of(keys_of(SHARED_ROWS.values()))

    def rows_of(self, keys: NDArray[np.uint64]) -> Indices:
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == keys, self._rows[places], UNKNOWN)
