"""What the network is told of one window."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.analysis.analysis import Analysis
from fastcoref.resolver.scorers.encoder.text import Text

# The order is that of the trained embeddings. Any other kind is read as a noun.
KINDS = (
    kinds.NOUN,
    kinds.NAME,
    kinds.COORDINATION,
    kinds.PRONOUN,
    kinds.PARTICIPANT,
    kinds.OTHER_PRONOUN,
    kinds.CLAUSE,
)
DISTANCES = (18, 8)  # in words, by half powers of two, and in sentences
RELATIONS = (3, 3, 3)  # see `_relations`

Indices = NDArray[np.int64]


class Inputs(NamedTuple):
    tokens: Indices
    # An entry per mention in the window.
    positions: Indices  # of its head's first token
    kinds: Indices
    # An entry per pair of an anaphor and an earlier mention, by anaphor and then by mention.
    later: Indices
    earlier: Indices
    distances: Indices
    relations: Indices


def mentions_in(analysis: Analysis, rows: range) -> range:
    """Those whose heads are among the rows."""
    heads = analysis.mentions["head"][:-1]
    return range(bisect_left(heads, rows.start), bisect_left(heads, rows.stop))


def window_inputs(analysis: Analysis, text: Text, rows: range, anaphors: Indices) -> Inputs:
    """`anaphors` count the window's mentions from 0."""
    inside = mentions_in(analysis, rows)
    mentions = analysis.mentions[inside.start : inside.stop]
    tokens, positions = text.tokens(rows)
    pair_rows, earlier = np.nonzero(np.arange(len(mentions)) < anaphors[:, None])
    later = anaphors[pair_rows]
    return Inputs(
        tokens,
        positions[mentions["head"] - rows.start],
        (mentions["kind"][:, None] == KINDS).argmax(axis=1),
        later,
        earlier,
        _distances(mentions, later, earlier),
        _relations(mentions, analysis.words["key"], text.speakers, later, earlier),
    )


def _distances(mentions: np.ndarray, later: Indices, earlier: Indices) -> Indices:
    words, sentences = (mentions[field][later] - mentions[field][earlier] for field in ("head", "sentence"))
    steps = np.searchsorted(2 ** np.arange(DISTANCES[0]), words.astype(np.int64) ** 2, "right")
    return np.ravel_multi_index((steps, sentences), DISTANCES, mode="clip")


def _relations(
    mentions: np.ndarray, keys: np.ndarray, speakers: np.ndarray, later: Indices, earlier: Indices
) -> Indices:
    head, first, last = mentions["head"], mentions["first"], mentions["last"]
    # 2: the same head word. 1: "Ada Byron" and "Byron", where the first word is the head.
    own, final = keys[head], keys[last]
    shares_word = (own[later] == final[earlier]) | (final[later] == own[earlier])
    wording = np.where(own[later] == own[earlier], 2, shares_word | (final[later] == final[earlier]))
    # 0: the anaphor's speaker is unknown. 1: the same speaker. 2: another.
    speaker = speakers[head]
    voice = (speaker[later] != 0) * (1 + (speaker[later] != speaker[earlier]))
    # 2: the anaphor is inside the other mention. 1: it holds it.
    nesting = np.where(head[later] <= last[earlier], 2, first[later] <= head[earlier])
    return np.ravel_multi_index((wording, voice, nesting), RELATIONS)
