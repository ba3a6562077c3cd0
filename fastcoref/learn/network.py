"""Trains a small network to rank the rows of a group, by Adam in NumPy.

Each feature's value looks up a vector. Their sum, with projections of a few word vectors, goes through two
rectified layers to a score. A group's last row is the choice of none, and has the group's own inputs alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.jit import kernel
from fastcoref.learn.groups import softmax
from fastcoref.learn.scorers.lanes import LANES
from fastcoref.learn.scorers.network import Network

Floats = NDArray[np.float32]
Parameters = dict[str, Floats]


@dataclass(frozen=True, slots=True)
class Choices:
    shared_slots: NDArray[np.int32]  # [groups, features]: rows of the table; row 0 stays zero
    slots: NDArray[np.int32]  # [rows, features]
    shared_words: NDArray[np.int32]  # [groups, words]: rows of `vectors`
    words: NDArray[np.int32]  # [rows, words]
    vectors: Floats
    starts: NDArray[np.int64]
    rewards: Floats  # by row, from 0 to 1: the network learns to make the expected reward large
    weights: Floats  # by group


@dataclass(frozen=True, slots=True)
class Settings:
    epochs: int = 8
    groups_per_step: int = 128
    rate: float = 0.004
    decay: float = 0.7
    feature_dropout: float = 0.1
    word_dropout: float = 0.3
    dropout: float = 0.2
    imitate: bool = False  # the rewards are a teacher's probabilities, to be matched


@kernel
def _gather(table: Floats, slots: NDArray[np.int32], sums: Floats) -> None:
    for row in range(len(slots)):
        for slot in slots[row]:
            for unit in range(LANES * (slot > 0)):
                sums[row, unit] += table[slot, unit]


@kernel
def _scatter(table: Floats, slots: NDArray[np.int32], sums: Floats) -> None:
    for row in range(len(slots)):
        for slot in slots[row]:
            for unit in range(LANES * (slot > 0)):
                table[slot, unit] += sums[row, unit]


@kernel
def _adam(value: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float, decay: float) -> None:
    step, keep = np.float32(rate), np.float32(1 - rate * decay)
    for at in range(len(value)):
        noise = gradient[at] + np.float32(1e-12)  # keeps unused slots' moments from becoming slow subnormals
        mean[at] += np.float32(0.1) * (noise - mean[at])
        square[at] += np.float32(0.01) * (noise * noise - square[at])
        value[at] = keep * value[at] - step * mean[at] / (np.sqrt(square[at]) + np.float32(3e-4))


class Member:
    """One network in training. `smoothing` maps its table's parameters to the table."""

    def __init__(self, choices: Choices, smoothing: scipy.sparse.csr_array, seed: int) -> None:
        self.smoothing, self.random = smoothing, np.random.default_rng(seed)
        dimensions = choices.vectors.shape[1]
        rows_and_spreads = {
            "table": (smoothing.shape[0], 0.02),
            "shared_words": (choices.shared_words.shape[1] * dimensions, 0.01),
            "words": (choices.words.shape[1] * dimensions, 0.01),
            "none": (1, 0.1),
            "second": (LANES, LANES**-0.5),
            "bias": (1, 0.0),
            "output": (2, 0.1),
        }
        self.parameters: Parameters = {
            name: self.random.standard_normal((rows, LANES), np.float32) * np.float32(spread)
            for name, (rows, spread) in rows_and_spreads.items()
        }

    def _kept(self, shape: tuple[int, ...], dropout: float) -> NDArray[np.bool_]:
        return np.frombuffer(self.random.bytes(int(np.prod(shape))), np.uint8).reshape(shape) >= round(
            256 * dropout
        )

    def _embed(self, choices: Choices, words: NDArray[np.int32], dropout: float) -> Floats:
        kept = (self._kept(words.shape, dropout) / (1 - dropout)).astype(np.float32)
        return (choices.vectors[words] * kept[..., None]).reshape(
            len(words), words.shape[1] * choices.vectors.shape[1]
        )

    def excess(
        self,
        choices: Choices,
        groups: NDArray[np.int64],
        rows: np.ndarray,
        scores: Floats,
        settings: Settings,
    ) -> Floats:
        """The gradient of some groups' mean loss by the scores of their rows."""
        sizes = choices.starts[groups + 1] - choices.starts[groups]
        starts = np.cumulative_sum(sizes, include_initial=True)
        chances = softmax(scores, starts)[0]
        wanted = choices.rewards[rows] * (1 if settings.imitate else chances + np.float32(1e-12))
        wanted /= np.repeat(np.add.reduceat(wanted, starts[:-1]), sizes)
        return (chances - wanted) * np.repeat(choices.weights[groups] / len(groups), sizes)

    def shuffled(self, groups: NDArray[np.int64]) -> NDArray[np.int64]:
        """The order of the groups in one epoch."""
        return self.random.permutation(groups)

    def step(
        self, choices: Choices, groups: NDArray[np.int64], settings: Settings
    ) -> tuple[Floats, Parameters]:
        """The scores of some groups' rows, and the gradient of their mean loss."""
        p, sizes = self.parameters, choices.starts[groups + 1] - choices.starts[groups]
        starts = np.cumulative_sum(sizes, include_initial=True)
        rows, nones = (
            np.arange(starts[-1]) + np.repeat(choices.starts[groups] - starts[:-1], sizes),
            starts[1:] - 1,
        )

        shared_slots, slots = (
            chosen * self._kept(chosen.shape, settings.feature_dropout)
            for chosen in (choices.shared_slots[groups], choices.slots[rows])
        )
        shared_words = self._embed(choices, choices.shared_words[groups], settings.word_dropout)
        words = self._embed(choices, choices.words[rows], settings.word_dropout)
        slots[nones] = words[nones] = 0
        boost = np.float32(1 / (1 - settings.feature_dropout))
        table = self.smoothing @ p["table"] * boost

        base = shared_words @ p["shared_words"]
        _gather(table, shared_slots, base)
        first = words @ p["words"] + np.repeat(base, sizes, axis=0)
        _gather(table, slots, first)
        first[nones] += p["none"]
        gate = ((first > 0) & self._kept(first.shape, settings.dropout)) / np.float32(1 - settings.dropout)
        active = first * gate
        second = np.maximum(active @ p["second"] + p["bias"], 0)
        scores = second @ p["output"][0] + first @ p["output"][1]

        excess = self.excess(choices, groups, rows, scores, settings)
        to_second = np.outer(excess, p["output"][0]) * (second > 0)
        to_first = to_second @ p["second"].T * gate + np.outer(excess, p["output"][1])
        to_base, to_table = np.add.reduceat(to_first, starts[:-1]), np.zeros_like(table)
        _scatter(to_table, slots, to_first)
        _scatter(to_table, shared_slots, to_base)
        return scores, {
            "table": self.smoothing @ to_table * boost,
            "shared_words": shared_words.T @ to_base,
            "words": words.T @ to_first,
            "none": to_first[nones].sum(axis=0),
            "second": active.T @ to_second,
            "bias": to_second.sum(axis=0),
            "output": np.stack([excess @ second, excess @ first]),
        }

    def fit(self, choices: Choices, settings: Settings) -> "Member":
        groups = np.flatnonzero(choices.weights)
        moments = {name: np.zeros((2, value.size), np.float32) for name, value in self.parameters.items()}
        steps = -(-len(groups) // settings.groups_per_step)
        for epoch in range(settings.epochs):
            for step, chosen in enumerate(np.array_split(self.shuffled(groups), steps)):
                done = (epoch * steps + step + 1) / (settings.epochs * steps)
                rate = settings.rate * min(20 * done, 1.02 - done)
                for name, gradient in self.step(choices, chosen, settings)[1].items():
                    value, (mean, square) = self.parameters[name].ravel(), moments[name]
                    _adam(value, gradient.ravel(), mean, square, rate, settings.decay)
        return self

    def scores(self, choices: Choices) -> Floats:
        groups, plain = (
            np.arange(len(choices.starts) - 1),
            Settings(feature_dropout=0, word_dropout=0, dropout=0),
        )
        return np.concatenate(
            [self.step(choices, part, plain)[0] for part in np.array_split(groups, len(groups) // 512 + 1)]
        )


def assemble(members: Sequence[Member]) -> Network:
    """Rounded as a model file holds it, so that saving changes no result."""
    layers = []
    for member in members:
        p = member.parameters
        inputs = np.vstack([member.smoothing @ p["table"], p["shared_words"], p["words"], p["none"]])
        layers.append((inputs, np.vstack([p["second"], p["bias"]]), p["output"]))
    return Network(*(np.array(layer, np.float16).astype(np.float32) for layer in zip(*layers, strict=True)))
