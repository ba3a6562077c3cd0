"""The network in integers. `recipes.medium.model` is the same in floating point."""

import os
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.errors import InputError
from fastcoref.io.archive import checked, read_archive
from fastcoref.resolver.scorers.distilled import design
from fastcoref.resolver.scorers.distilled.features import OF_MENTIONS, OF_PAIRS, OF_WORDS, Codes
from fastcoref.resolver.scorers.distilled.vocabulary import Vocabulary
from fastcoref.resolver.scorers.pair_features import Indices
from fastcoref.tiles.layers import Layers, Matrix
from fastcoref.tiles.matrices import aligned, read_tiles

SCORE_UNIT, VECTOR_UNIT = 1 << 8, 1 << 5  # what stands for 1 in a sum, and in a word's vector
_PAIRS_AT_ONCE = 1024  # whose sums stay in the processor's cache

Sums = NDArray[np.int16]


class Inputs(NamedTuple):
    """Some stretches of text, laid end to end."""

    edges: Indices  # the first word of each stretch, and one more for the end
    words: Indices  # rows of the vocabulary
    word_codes: Codes
    anchors: Indices  # by mention, the words of `features.find_anchors`
    mention_codes: Codes
    anaphors: Indices  # mentions
    owners: Indices  # by pair, a place in `anaphors`
    candidates: Indices  # by pair, a mention; one past the last is nobody
    pair_codes: Codes


class Network:
    """Any number of threads may share it. `portable` does without SIMD, for tests."""

    def __init__(self, arrays: Mapping[str, np.ndarray], *, portable: bool = False) -> None:
        keys = checked(arrays, "keys", np.uint64, None)
        self.vocabulary = Vocabulary(keys)
        self._layers = Layers(portable)
        self._vectors = checked(arrays, "vectors", np.int8, len(keys) + 1, design.WORD_WIDTH)
        self._of_words = checked(arrays, "word_features", np.int16, OF_WORDS.rows, design.WORD_WIDTH)
        self._of_mentions = checked(
            arrays, "mention_features", np.int16, OF_MENTIONS.rows, design.MENTION_WIDTH
        )
        self._of_pairs = checked(arrays, "pair_features", np.int16, OF_PAIRS.rows, design.PAIR_WIDTH)
        self._nobody = checked(arrays, "nobody", np.int16, design.ROLE_WIDTH)
        self._matrices = {
            name: Matrix(
                aligned(read_tiles(arrays, name, outputs, inputs)),
                checked(arrays, f"{name}.biases", np.int16, outputs),
                inputs,
            )
            for name, outputs, inputs in design.matrices()
        }

    def scores(self, inputs: Inputs) -> Sums:
        """Each pair's."""
        layers, mentions = self._layers, self._mentions(inputs)
        anaphors = self._times("anaphor", mentions[inputs.anaphors])
        candidates = np.vstack([self._times("candidate", mentions), self._nobody])
        scores = np.empty(len(inputs.owners), np.int16)
        for first in range(0, len(scores), _PAIRS_AT_ONCE):
            own = slice(first, first + _PAIRS_AT_ONCE)
            sums = layers.combine(anaphors, inputs.owners[own], candidates, inputs.candidates[own])
            layers.add_rows(self._of_pairs, inputs.pair_codes[own], sums)
            for name in ("hidden", "score"):
                sums = self._times(name, layers.activate(sums, ramp=True))
            scores[own] = sums[:, 0]
        return scores

    def _mentions(self, inputs: Inputs) -> NDArray[np.uint8]:
        sums = self._vectors[inputs.words] * np.int16(SCORE_UNIT // VECTOR_UNIT)
        self._layers.add_rows(self._of_words, inputs.word_codes, sums)
        words = self._layers.activate(sums)
        lower = self._read(0, words, inputs.edges)
        upper = self._read(1, lower, inputs.edges)
        heads, governors, telling = inputs.anchors.T
        sums = self._times(
            "mention", np.hstack([lower[heads], upper[heads], upper[governors], words[heads], words[telling]])
        )
        self._layers.add_rows(self._of_mentions, inputs.mention_codes, sums)
        return self._layers.activate(sums)

    def _read(self, layer: int, inputs: NDArray[np.uint8], edges: Indices) -> NDArray[np.uint8]:
        states = np.empty((len(inputs), 2 * design.STATE_WIDTH), np.uint8)
        for direction in design.DIRECTIONS:
            from_input, from_state = (
                self._matrices[f"{layer}.{direction}.{of}"] for of in ("input", "state")
            )
            self._layers.recur(from_input, from_state, inputs, edges, direction == "backward", states)
        return states

    def _times(self, name: str, inputs: NDArray[np.uint8]) -> Sums:
        return self._layers.multiply(self._matrices[name], inputs)


def read_network(path: str | os.PathLike[str]) -> Network:
    header, arrays = read_archive(path, design.KIND)
    try:
        if header.get("design") != design.DESIGN:
            raise ValueError(
                f"its design is {header.get('design')!r}, and this fastcoref knows {design.DESIGN}"
            )
        return Network(arrays)
    except ValueError as error:
        raise InputError(os.fspath(path), f"the {design.KIND} cannot be used: {error}") from None
