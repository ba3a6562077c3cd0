"""Bergsma's gender classifiers (section 5): a linear SVM for each gender, on the ten sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.gender.beta import beta_features
from fastcoref.io.archive import checked
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import POSSESSIVE, SOURCES


def counts_by_part(keys: NDArray[np.uint64], lexicon: Lexicon) -> NDArray[np.uint64]:
    """For rows of `names.name_keys`, counts [noun, whole or given or last, source, gender].

    The back-off tables name no pattern, so they add to the commonest, the possessive.
    """
    counts = lexicon.table("gender").lookup(keys.ravel()).reshape(len(keys), 3, len(SOURCES), 4)
    for part, table in ((1, "given-names"), (2, "last-words")):
        counts[:, part, POSSESSIVE] += lexicon.table(table).lookup(np.ascontiguousarray(keys[:, part]))
    return counts


def source_counts(keys: NDArray[np.uint64], lexicon: Lexicon) -> NDArray[np.uint64]:
    """Counts [noun, 40]. A source that lacks a whole name backs off to the given name, then the last word."""
    counts = counts_by_part(keys, lexicon)
    part = counts.any(axis=3).argmax(axis=1)
    return np.take_along_axis(counts, part[:, None, :, None], axis=1).reshape(len(keys), 4 * len(SOURCES))


def svm_features(counts: NDArray[np.uint64]) -> NDArray[np.float32]:
    """[noun, gender, 20]: each source's mean and standard deviation for that gender."""
    return beta_features(counts).transpose(0, 2, 1, 3).reshape(len(counts), 4, 2 * len(SOURCES))


def normalise(scores: NDArray[np.floating]) -> NDArray[np.float64]:
    """The softmax along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True), dtype=np.float64)
    return odds / odds.sum(axis=-1, keepdims=True)


@dataclass(frozen=True, slots=True)
class GenderSvms:
    name: ClassVar[str] = "bergsma"

    weights: NDArray[np.float64]  # [gender, 20]
    biases: NDArray[np.float64]
    # Platt's scaling for four classes: probabilities are the softmax of slope * decision + offset.
    slopes: NDArray[np.float64]
    offsets: NDArray[np.float64]

    def decisions(self, keys: NDArray[np.uint64], lexicon: Lexicon) -> NDArray[np.float64]:
        """[noun, gender] for rows of `names.name_keys`. A classifier accepts the nouns above 0."""
        return self.decide(svm_features(source_counts(keys, lexicon)))

    def decide(self, features: NDArray[np.float32]) -> NDArray[np.float64]:
        return (features * self.weights).sum(axis=2) + self.biases

    def probabilities(self, nouns: Sequence[str], lexicon: Lexicon) -> NDArray[np.float64]:
        return normalise(self.slopes * self.decisions(text_keys(nouns), lexicon) + self.offsets)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "GenderSvms":
        weights = checked(arrays, "weights", np.float64, 4, 2 * len(SOURCES))
        return cls(
            weights, *(checked(arrays, name, np.float64, 4) for name in ("biases", "slopes", "offsets"))
        )
