"""What both scorers are told of two mentions. `later` and `earlier` hold the two of each pair."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

WORD_STEPS, SENTENCE_STEPS = 18, 8


def word_distances(mentions: np.ndarray, later: Indices, earlier: Indices) -> Indices:
    """In half powers of two."""
    words = (mentions["head"][later] - mentions["head"][earlier]).astype(np.int64)
    return np.searchsorted(2 ** np.arange(WORD_STEPS - 1), words**2, "right")


def sentence_distances(mentions: np.ndarray, later: Indices, earlier: Indices) -> Indices:
    return (mentions["sentence"][later] - mentions["sentence"][earlier]).clip(0, SENTENCE_STEPS - 1)


def wordings(mentions: np.ndarray, keys: np.ndarray, later: Indices, earlier: Indices) -> Indices:
    """2: the same head word. 1: "Ada Byron" and "Byron", where the first word is the head."""
    own, final = (keys[mentions[end][later]] for end in ("head", "last"))
    other, other_final = (keys[mentions[end][earlier]] for end in ("head", "last"))
    return np.where(own == other, 2, (own == other_final) | (final == other) | (final == other_final))


def voices(own: np.ndarray, others: np.ndarray) -> Indices:
    """From the two speakers. 0: the anaphor's is unknown. 1: they are the same. 2: they differ."""
    return (own != 0) * (1 + (own != others))


def nestings(mentions: np.ndarray, later: Indices, earlier: Indices) -> Indices:
    """2: the anaphor is inside the other mention. 1: it holds it."""
    head = mentions["head"]
    return np.where(head[later] <= mentions["last"][earlier], 2, mentions["first"][later] <= head[earlier])
