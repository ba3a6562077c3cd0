"""Scores the candidates that the first pass keeps with the network, which sees every feature."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.learn.scorers import network
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.features.detail import describe_detail
from fastcoref.resolver.features.layout import DETAIL_AT, MENTION_AT, PAIR_AT, PERSIAN_AT
from fastcoref.resolver.features.words import CANDIDATE_WORDS, PRONOUN_WORDS, candidate_words, pronoun_words
from fastcoref.resolver.knowledge.vectors import UNIT, WordVectors, find_word
from fastcoref.resolver.search.workspace import Workspace

SHORTLIST = 0.015  # the least probability by the first pass that earns a candidate a second look
_TINY = 1e-5


class SecondPass(NamedTuple):
    """A network, with the places of its inputs: features' values, word vectors, then NOBODY's own."""

    network: network.QuickNetwork
    slots: NDArray[np.int32]  # by feature and value, a row of its `features`
    vectors: WordVectors
    blend: float  # the first pass's share of the score


@part
def _add_features(net: SecondPass, work: Workspace, count: int, first: int, values: NDArray[np.uint8]) -> int:
    for column in range(len(values)):
        work.layers.slots[count + column] = net.slots[first + column, values[column]]
    return count + len(values)


@part
def _add_words(net: SecondPass, work: Workspace, first: int, words: int) -> int:
    count, dimensions = 0, net.vectors.values.shape[1]
    for place in range(words):
        word = find_word(net.vectors, work.keys[place])
        if word >= 0:
            vector, rows, scales = (
                net.vectors.values[word],
                work.layers.rows[count:],
                work.layers.scales[count:],
            )
            for dimension in range(dimensions):
                rows[dimension] = (first + place) * dimensions + dimension
                scales[dimension] = np.float32(vector[dimension]) * np.float32(1 / UNIT)
            count += dimensions
    return count


@part
def rescore(text: Discourse, work: Workspace, net: SecondPass, count: int) -> None:
    """Put scores in `work.chances`: the network's for the shortlist and NOBODY, and else minus infinity."""
    setting = work.setting[0]
    pronoun_words(text, setting, work.keys)
    inputs = _add_features(net, work, 0, 0, work.pronoun_row[0].values)
    network.share(net.network, work.layers, inputs, _add_words(net, work, 0, PRONOUN_WORDS))
    for place in range(count + 1):
        index = work.candidates[place]
        if place == count:
            inputs, rows = 0, 1
            work.layers.rows[0], work.layers.scales[0] = len(work.layers.rows) - 1, 1
        elif work.first_pass[place] >= SHORTLIST:
            describe_detail(text, setting, index, work.detail_row[0])
            candidate_words(text, index, work.keys)
            inputs = _add_features(net, work, 0, MENTION_AT, work.mention_rows[index].values)
            inputs = _add_features(net, work, inputs, PAIR_AT, work.pair_rows[place].values)
            inputs = _add_features(net, work, inputs, PERSIAN_AT, text.persian_values[place])
            inputs = _add_features(net, work, inputs, DETAIL_AT, work.detail_row[0].values)
            rows = _add_words(net, work, PRONOUN_WORDS, CANDIDATE_WORDS)
        else:
            work.chances[place] = -np.inf
            continue
        score = network.score(net.network, work.layers, inputs, rows)
        work.chances[place] = score + net.blend * (np.log(work.first_pass[place] + _TINY) - score)
