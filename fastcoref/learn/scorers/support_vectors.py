"""A kernel SVM's decision function, so that using a model needs no LIBSVM."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.learn.scorers.encoding import Encoding

POLYNOMIAL, RBF, SIGMOID = 1, 2, 3  # LIBSVM's numbers

_BLOCK = 256  # rows scored at a time: the kernel values of a whole batch would not fit in memory


@dataclass(frozen=True, slots=True)
class SupportVectors:
    encoding: Encoding
    vectors: NDArray[np.float32]  # rows of the feature matrix, not yet encoded
    coefficients: NDArray[np.float64]
    bias: float
    kernel: int
    degree: int
    gamma: float
    offset: float

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        encoding = Encoding.from_arrays(arrays)
        vectors = checked(arrays, "vectors", np.float32, None, len(encoding.levels))
        coefficients = checked(arrays, "coefficients", np.float64, len(vectors))
        bias, kernel, degree, gamma, offset = checked(arrays, "parameters", np.float64, 5).tolist()
        if kernel not in (POLYNOMIAL, RBF, SIGMOID):
            raise ValueError("the kernel is unknown")
        return cls(encoding, vectors, coefficients, bias, int(kernel), int(degree), gamma, offset)

    def arrays(self) -> dict[str, np.ndarray]:
        parameters = np.array([self.bias, self.kernel, self.degree, self.gamma, self.offset])
        own: dict[str, np.ndarray] = {
            "vectors": self.vectors,
            "coefficients": self.coefficients,
            "parameters": parameters,
        }
        return self.encoding.arrays() | own

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        vectors = self.encoding.dense(self.vectors)
        norms = np.square(vectors).sum(axis=1)
        scores = np.empty(len(features), np.float32)
        for start in range(0, len(features), _BLOCK):
            rows = self.encoding.dense(features[start : start + _BLOCK])
            products = rows @ vectors.T
            if self.kernel == RBF:
                values = np.exp(self.gamma * (2 * products - norms - np.square(rows).sum(axis=1)[:, None]))
            elif self.kernel == POLYNOMIAL:
                values = (self.gamma * products + self.offset) ** self.degree
            else:
                values = np.tanh(self.gamma * products + self.offset)
            scores[start : start + _BLOCK] = values @ self.coefficients + self.bias
        return scores
