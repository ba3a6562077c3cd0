"""What the network is told of one window."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.analysis.analysis import Analysis
from fastcoref.resolver.scorers.encoder.text import Text
from fastcoref.resolver.scorers.pair_features import (
    SENTENCE_STEPS,
    WORD_STEPS,
    Indices,
    nestings,
    sentence_distances,
    voices,
    word_distances,
    wordings,
)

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
DISTANCES = (WORD_STEPS, SENTENCE_STEPS)
RELATIONS = (3, 3, 3)  # wordings, voices and nestings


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
    steps = word_distances(mentions, later, earlier), sentence_distances(mentions, later, earlier)
    return np.ravel_multi_index(steps, DISTANCES)


def _relations(
    mentions: np.ndarray, keys: np.ndarray, speakers: np.ndarray, later: Indices, earlier: Indices
) -> Indices:
    speaker = speakers[mentions["head"]]
    wording, voice = wordings(mentions, keys, later, earlier), voices(speaker[later], speaker[earlier])
    return np.ravel_multi_index((wording, voice, nestings(mentions, later, earlier)), RELATIONS)
