"""Scores the candidates that the first pass keeps with the network, which sees every feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.learn.scorers import network
from fastcoref.resolver.knowledge.vectors import UNIT, WordVectors, find_word
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.detail import describe_detail
from fastcoref.resolver.linkers.pronouns.features.words import (
    CANDIDATE_WORDS,
    PRONOUN_WORDS,
    candidate_words,
    pronoun_words,
)
from fastcoref.resolver.linkers.pronouns.scratch import Scratch, first_columns

SHORTLIST = 0.015  # the least probability by the first pass that earns a candidate a second look
_TINY = 1e-5


class SecondPass(NamedTuple):
    """A network, with the places of its inputs: features' values, word vectors, then NOBODY's own."""

    network: network.QuantisedNetwork
    slots: NDArray[np.int32]  # by feature and value, a row of its `features`
    vectors: WordVectors
    blend: float  # the first pass's share of the score


@part
def _add_features(
    net: SecondPass, scratch: Scratch, count: int, first: int, values: NDArray[np.uint8]
) -> int:
    for column in range(len(values)):
        scratch.layers.slots[count + column] = net.slots[first + column, values[column]]
    return count + len(values)


@part
def _add_words(net: SecondPass, scratch: Scratch, first: int, words: int) -> int:
    count, dimensions = 0, net.vectors.values.shape[1]
    for place in range(words):
        word = find_word(net.vectors, scratch.keys[place])
        if word >= 0:
            vector, rows, scales = (
                net.vectors.values[word],
                scratch.layers.rows[count:],
                scratch.layers.scales[count:],
            )
            for dimension in range(dimensions):
                rows[dimension] = (first + place) * dimensions + dimension
                scales[dimension] = np.float32(vector[dimension]) * np.float32(1 / UNIT)
            count += dimensions
    return count


@part
def rescore(text: Discourse, scratch: Scratch, net: SecondPass, count: int) -> None:
    """Score the shortlist and NOBODY in `scratch.chances`; the others get minus infinity."""
    setting = scratch.setting[0]
    mention_at, pair_at, language_at, detail_at = first_columns(scratch)
    pronoun_words(text, setting, scratch.keys)
    inputs = _add_features(net, scratch, 0, 0, scratch.pronoun_row[0].values)
    network.share(net.network, scratch.layers, inputs, _add_words(net, scratch, 0, PRONOUN_WORDS))
    for place in range(count + 1):
        index = scratch.candidates[place]
        if place == count:
            inputs, rows = 0, 1
            scratch.layers.rows[0], scratch.layers.scales[0] = len(scratch.layers.rows) - 1, 1
        elif scratch.first_pass[place] >= SHORTLIST:
            describe_detail(text, setting, index, scratch.detail_row[0])
            candidate_words(text, index, scratch.keys)
            inputs = _add_features(net, scratch, 0, mention_at, scratch.mention_rows[index].values)
            inputs = _add_features(net, scratch, inputs, pair_at, scratch.pair_rows[place].values)
            inputs = _add_features(net, scratch, inputs, language_at, scratch.language_rows[place].values)
            inputs = _add_features(net, scratch, inputs, detail_at, scratch.detail_row[0].values)
            rows = _add_words(net, scratch, PRONOUN_WORDS, CANDIDATE_WORDS)
        else:
            scratch.chances[place] = -np.inf
            continue
        score = network.score(net.network, scratch.layers, inputs, rows)
        scratch.chances[place] = score + net.blend * (np.log(scratch.first_pass[place] + _TINY) - score)
