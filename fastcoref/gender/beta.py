"""A gender's probability as a Beta distribution (Bergsma, section 3.3).

With a uniform prior, `matches` pairs of one gender and `others` of the rest give
Beta(matches + 1, others + 1). Its mean is the probability, and its standard deviation how far to trust that.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.jit import kernel, part


@part
def moments_of(alpha: float, beta: float) -> tuple[float, float]:
    """Equations 1 and 2: the mean and the standard deviation of Beta(alpha, beta)."""
    total = alpha + beta
    return alpha / total, math.sqrt(alpha * beta / (total + 1.0)) / total


@kernel
def _fill(counts: NDArray[np.uint64], out: np.ndarray) -> None:
    for source in range(len(counts)):
        for gender in range(4):
            others = 0.0
            for step in range(1, 4):
                others += counts[source, (gender + step) % 4]
            out[source, gender, 0], out[source, gender, 1] = moments_of(
                counts[source, gender] + 1.0, others + 1.0
            )


def beta_features(counts: ArrayLike, dtype: type = np.float32) -> np.ndarray:
    """From a row of four counts a source for each noun, an array by noun, source, gender and (mean, std)."""
    counts = np.ascontiguousarray(counts, np.uint64)
    nouns, columns = counts.shape
    features: np.ndarray = np.empty((nouns, columns // 4, 4, 2), dtype)
    _fill(counts.reshape(-1, 4), features.reshape(-1, 4, 2))
    return features
