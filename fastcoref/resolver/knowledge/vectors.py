"""Word vectors, found by key."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.jit import part

UNIT = 24  # the stored value of 1
_SHIFT = 48  # keys are hashes, so their top bits spread them evenly


class WordVectors(NamedTuple):
    keys: NDArray[np.uint64]  # in order
    values: NDArray[np.int8]  # [words, dimensions]
    buckets: NDArray[np.int32]  # where the keys with each prefix start


def word_vectors(keys: NDArray[np.uint64], values: NDArray[np.int8]) -> WordVectors:
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    buckets = np.searchsorted(keys >> _SHIFT, np.arange((1 << 64 - _SHIFT) + 1, dtype=np.uint64))
    return WordVectors(keys, values[order], buckets.astype(np.int32))


def no_vectors() -> WordVectors:
    return word_vectors(np.zeros(0, np.uint64), np.zeros((0, 0), np.int8))


def read_vectors(arrays: Mapping[str, np.ndarray]) -> WordVectors:
    keys = checked(arrays, "word_keys", np.uint64, None)
    return word_vectors(keys, checked(arrays, "word_vectors", np.int8, len(keys), None))


@part
def find_word(vectors: WordVectors, key: np.uint64) -> int:
    """A row of `values`, or -1."""
    bucket = np.int64(key >> np.uint64(_SHIFT))
    for row in range(vectors.buckets[bucket], vectors.buckets[bucket + 1]):
        if vectors.keys[row] == key:
            return row
    return -1


def find_words(vectors: WordVectors, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
    if not len(vectors.keys):
        return np.full(keys.shape, -1, np.int32)
    rows = np.searchsorted(vectors.keys, keys).clip(max=len(vectors.keys) - 1)
    return np.where(vectors.keys[rows] == keys, rows, -1).astype(np.int32)


def unit_vectors(vectors: WordVectors) -> NDArray[np.float32]:
    """The vectors as numbers, and after them zeros, for a word that was not found."""
    return (np.pad(vectors.values, ((0, 1), (0, 0))) / UNIT).astype(np.float32)
