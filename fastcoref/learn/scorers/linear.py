"""A weighted sum: both MaxEnt models, the perceptron and the linear SVM."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.jit import kernel
from fastcoref.learn.scorers.encoding import Encoding


@dataclass(frozen=True, slots=True)
class Linear:
    encoding: Encoding
    weights: NDArray[np.float64]
    bias: float

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        encoding = Encoding.from_arrays(arrays)
        weights = checked(arrays, "weights", np.float64, encoding.width)
        return cls(encoding, weights, float(checked(arrays, "bias", np.float64)))

    def arrays(self) -> dict[str, np.ndarray]:
        return {**self.encoding.arrays(), "weights": self.weights, "bias": np.array(self.bias)}

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        scores = np.empty(len(features), np.float32)
        encoding = self.encoding
        _sum(features, encoding.levels, encoding.low, encoding.scale, self.weights, self.bias, scores)
        return scores


@kernel
def _sum(
    features: np.ndarray,
    levels: np.ndarray,
    low: np.ndarray,
    scale: np.ndarray,
    weights: np.ndarray,
    bias: float,
    scores: np.ndarray,
) -> None:
    for row in range(len(features)):
        total, place = bias, 0
        for column in range(len(levels)):
            value = features[row, column]
            if levels[column] == 0:
                total += weights[place] * (value - low[column]) * scale[column]
            elif 0 <= value < levels[column]:
                total += weights[place + int(value)]
            place += max(levels[column], 1)
        scores[row] = total
