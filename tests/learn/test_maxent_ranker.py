import numpy as np
import pytest
import scipy.optimize
import scipy.sparse

from fastcoref.learn.maxent_ranker import Objective, fit_weights


@pytest.fixture
def problem():
    """Groups of no to six rows, with none, one or several of them right."""
    random = np.random.default_rng(0)
    starts = np.r_[0, np.cumsum(random.integers(0, 7, 60))]
    matrix = random.normal(size=(starts[-1], 5)) * (random.random((starts[-1], 5)) < 0.6)
    return matrix, matrix[:, 0] + random.normal(size=starts[-1]) > 0.7, starts


def test_loss_is_equation_2_summed_over_the_right_rows(problem):
    matrix, labels, starts = problem
    weights = np.linspace(-1, 1, 5)
    expected = weights @ weights / (2 * 3.0)
    for rows in np.split(np.arange(len(labels)), starts[1:-1]):
        if labels[rows].any():
            odds = np.exp(matrix[rows] @ weights)
            expected -= np.log(odds[labels[rows]].sum() / odds.sum())
    assert Objective(matrix, labels, starts, 3.0)(weights)[0] == pytest.approx(expected)


def test_gradient_matches_finite_differences(problem):
    objective = Objective(*problem, np.arange(1.0, 6), np.linspace(0.5, 2, 60))
    weights = np.linspace(-1, 1, 5)
    numeric = scipy.optimize.approx_fprime(weights, lambda point: objective(point)[0], 1e-7)
    np.testing.assert_allclose(objective(weights)[1], numeric, atol=1e-4)


@pytest.mark.parametrize("layout", [np.asarray, scipy.sparse.csr_array, scipy.sparse.csr_matrix])
def test_fit_reaches_a_stationary_point(problem, layout):
    matrix, labels, starts = problem
    weights = fit_weights(layout(matrix), labels, starts, 1.0, initial=np.ones(5), tolerance=1e-12)
    assert np.abs(Objective(matrix, labels, starts, 1.0)(weights)[1]).max() < 1e-4
    assert weights.argmax() == 0


def test_huge_scores_do_not_overflow(problem):
    loss, gradient = Objective(*problem, 1.0)(np.full(5, 1e4))
    assert np.isfinite([loss, *gradient]).all()


def test_a_basis_gives_the_weights_of_the_product(problem):
    matrix, labels, starts = problem
    basis = scipy.sparse.csr_array(np.column_stack([np.eye(5), np.ones(5)]))
    weights = fit_weights(matrix, labels, starts, 1.0, tolerance=1e-12, basis=basis)
    np.testing.assert_allclose(
        weights, fit_weights(matrix @ basis, labels, starts, 1.0, tolerance=1e-12), atol=1e-4
    )
