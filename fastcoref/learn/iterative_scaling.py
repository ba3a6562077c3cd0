"""The MaxEnt ranker trained as Moosavi and Ghassem-Sani did: by improved iterative scaling."""

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.learn.maxent_ranker import Objective

_NEWTON_STEPS = 20


def scale_iteratively(
    matrix: scipy.sparse.csr_matrix,
    labels: NDArray[np.bool_],
    starts: NDArray[np.integer],
    variance: float,
    iterations: int = 100,
) -> NDArray[np.float64]:
    """Weights that approach those of `maxent_ranker.fit_weights`. No feature may be negative.

    Each iteration moves every weight w by the δ that solves

        Σ p(row) f(row) exp(δ · mass(row)) + (w + δ) / variance = the feature's observed total

    where a row's mass is the sum of its features.
    """
    objective = Objective(matrix, labels, starts, variance)
    # Rounding masses up keeps the bound that IIS rests on, and leaves few distinct terms in the sum.
    masses, mass_of_row = np.unique(np.ceil(objective.matrix.sum(axis=1)), return_inverse=True)
    columns = matrix.shape[1]
    places = matrix.indices * len(masses) + np.repeat(mass_of_row, np.diff(matrix.indptr))
    by_mass = scipy.sparse.csr_array(
        (matrix.data, places, matrix.indptr), (len(labels), columns * len(masses))
    )
    right = matrix[objective.right]
    weights = np.zeros(columns)
    for _ in range(iterations):
        _, expected, observed = objective.shares(weights)
        terms = (by_mass.T @ expected).reshape(columns, len(masses))
        weights += _solve(terms, masses, right.T @ observed - weights / variance, variance)
    return weights


def _solve(terms: np.ndarray, masses: np.ndarray, target: np.ndarray, variance: float) -> np.ndarray:
    """Newton's method on `Σ terms · exp(δ · masses) + δ / variance = target`, for all features at once."""
    delta = np.zeros(len(target))
    longest = 1 / max(masses[-1], 1)  # a longer step up the exponential could overflow
    for _ in range(_NEWTON_STEPS):
        grown = terms * np.exp(np.outer(delta, masses))
        step = (target - grown.sum(axis=1) - delta / variance) / (grown @ masses + 1 / variance)
        delta += np.minimum(step, longest)
        if np.abs(step).max() < 1e-9:
            break
    return delta
