"""The maximum entropy ranker of Moosavi and Ghassem-Sani's equation 2, fitted by L-BFGS.

    p(a | group) = exp(w · f(a)) / Σ exp(w · f(a'))

A group may have several right rows. Its likelihood is their total probability, so any of them will do.
"""

from typing import TypeAlias

import numpy as np
import scipy.optimize
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.learn.groups import reduce_groups, softmax

Matrix: TypeAlias = np.ndarray | scipy.sparse.csr_array | scipy.sparse.csr_matrix


class Objective:
    """The negative log-likelihood under a Gaussian prior. Groups with no right row say nothing."""

    def __init__(
        self,
        matrix: Matrix,
        labels: NDArray[np.bool_],
        starts: NDArray[np.integer],
        variance: float | np.ndarray,
        group_weights: np.ndarray | None = None,
        basis: Matrix | None = None,
    ) -> None:
        self.basis = scipy.sparse.eye_array(matrix.shape[1], format="csr") if basis is None else basis
        matrix = matrix.astype(np.float64, copy=False)
        self.matrix = scipy.sparse.csr_array(matrix) if scipy.sparse.issparse(matrix) else matrix
        self.starts = starts
        self.precision = 1 / np.asarray(variance, np.float64)
        self.right = np.flatnonzero(labels)
        self.right_starts = np.searchsorted(self.right, starts)
        answered = reduce_groups(np.logical_or, np.asarray(labels, bool), starts, False)
        self.group_weights = answered * (1.0 if group_weights is None else group_weights)
        self.row_weights = np.repeat(self.group_weights, np.diff(starts))

    def shares(self, weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """The log-likelihood, each row's share of its group, and each right row's share of the right ones."""
        scores = self.matrix @ (self.basis @ weights)
        expected, log_all = softmax(scores, self.starts)
        observed, log_right = softmax(scores[self.right], self.right_starts)
        likelihood = self.group_weights @ (log_right - log_all)
        return likelihood, expected * self.row_weights, observed * self.row_weights[self.right]

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        """The loss and its gradient."""
        likelihood, excess, observed = self.shares(weights)
        excess[self.right] -= observed
        pull = self.precision * weights
        return float(pull @ weights / 2 - likelihood), self.basis.T @ (self.matrix.T @ excess) + pull

    def curvature(self) -> np.ndarray:
        """Roughly the diagonal of the Hessian while all the rows of a group are equally likely."""
        sizes = np.diff(self.starts)
        shares = self.row_weights / np.repeat(sizes, sizes)
        return (self.basis * self.basis).T @ ((self.matrix * self.matrix).T @ shares) / 4 + self.precision


def fit_weights(
    matrix: Matrix,
    labels: NDArray[np.bool_],
    starts: NDArray[np.integer],
    variance: float | np.ndarray,
    group_weights: np.ndarray | None = None,
    initial: np.ndarray | None = None,
    tolerance: float = 1e-6,
    basis: Matrix | None = None,
) -> NDArray[np.float64]:
    """The most probable weights. The prior's `variance` is one number, or one for each column.

    Fitting stops when a step lowers the loss by less than `tolerance` of it. With a `basis`, the weights
    are those of `matrix @ basis`, a product that is never formed.
    """
    objective = Objective(matrix, labels, starts, variance, group_weights, basis)
    # Rare and common indicators differ in curvature by orders of magnitude; evening that out saves steps.
    scale = objective.curvature() ** -0.5

    def scaled(point: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = objective(point * scale)
        return loss, gradient * scale

    start = np.zeros(len(scale)) if initial is None else initial / scale
    options = {"ftol": tolerance, "gtol": 1e-8, "maxiter": 1000, "maxcor": 20}
    return scipy.optimize.minimize(scaled, start, jac=True, method="L-BFGS-B", options=options).x * scale


def fit_log_odds(matrix: np.ndarray, labels: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Logistic regression, as a ranking of each row against a zero row: weights, then the intercept."""
    rows, columns = matrix.shape
    pairs = np.zeros((2 * rows, columns + 1))
    pairs[::2] = np.column_stack([matrix, np.ones(rows)])
    return fit_weights(pairs, np.column_stack([labels, ~labels]).ravel(), np.arange(rows + 1) * 2, 10.0)
