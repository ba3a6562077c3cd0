"""What the letters of a word say of its gender, for words that no table holds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold, keys_of

BUCKETS = 1 << 14

_ENDINGS = (1, 2, 3, 4, 5)
_BEGINNINGS = (2, 3, 4)


def spelling_buckets(words: Sequence[str]) -> NDArray[np.int64]:
    """[word, clue]: each word's endings, beginnings and length, hashed."""
    clues = []
    for word in map(fold, words):
        clues += [f"{length}>{word[-length:]}" for length in _ENDINGS]
        clues += [f"{length}<{word[:length]}" for length in _BEGINNINGS]
        clues.append(f"{min(len(word), 12)}#{word.isalpha()}")
    buckets = keys_of(clues) % np.uint64(BUCKETS)
    return buckets.astype(np.int64).reshape(len(words), len(_ENDINGS) + len(_BEGINNINGS) + 1)
