"""Every learner behind one call."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fastcoref.errors import FastcorefError
from fastcoref.learn.examples import Examples
from fastcoref.learn.iterative_scaling import scale_iteratively
from fastcoref.learn.kernel_svm import fit_kernel_svm
from fastcoref.learn.linear_classifiers import LOGISTIC, SQUARED_HINGE, fit_liblinear
from fastcoref.learn.maxent_ranker import fit_log_odds, fit_weights
from fastcoref.learn.names import parse_learner
from fastcoref.learn.perceptron import fit_perceptron
from fastcoref.learn.scorers.linear import Linear
from fastcoref.learn.scorers.scorer import Function, Scorer
from fastcoref.learn.scorers.support_vectors import POLYNOMIAL, RBF, SIGMOID
from fastcoref.learn.trees import fit_c45, fit_pet
from fastcoref.learn.vectors import vectorise

PRIOR_VARIANCE = 1.0  # the same prior as the MaxEnt classifier's C = 1

_CALIBRATION_ROWS = 5000


def fit(name: str, examples: Examples) -> Scorer:
    """Train the learner of this name. The same examples always give the same scorer."""
    learner, degree = parse_learner(name)
    if examples.labels.all() or not examples.labels.any():
        raise FastcorefError("too little to learn from: training needs both right and wrong candidates")
    examples = _with_room(examples)
    trainers: dict[str, Callable[[], Function]] = {
        "maxent-ranker": lambda: _fit_ranker(examples, fit_weights),
        "maxent-ranker-iis": lambda: _fit_ranker(examples, scale_iteratively),
        "maxent": lambda: fit_liblinear(examples, LOGISTIC),
        "perceptron": lambda: fit_perceptron(examples),
        "svm": lambda: fit_liblinear(examples, SQUARED_HINGE),
        "svm-poly": lambda: fit_kernel_svm(examples, POLYNOMIAL, degree),
        "svm-rbf": lambda: fit_kernel_svm(examples, RBF, degree),
        "svm-sigmoid": lambda: fit_kernel_svm(examples, SIGMOID, degree),
        "c45": lambda: fit_c45(examples),
        "pet": lambda: fit_pet(examples),
    }
    function = trainers[learner]()
    if learner.startswith(("svm", "perceptron")):
        return Scorer(name, function, _platt(function, examples))
    return Scorer(name, function)


def _with_room(examples: Examples) -> Examples:
    """Widen the levels to every category that occurs: the tree learners index by category, unchecked."""
    categorical = examples.levels > 0
    if (examples.features.min(axis=0)[categorical] < 0).any():
        raise ValueError("a category is negative")
    levels = np.maximum(examples.levels, examples.features.max(axis=0) + 1) * categorical
    return replace(examples, levels=levels.astype(np.int32))


def _fit_ranker(examples: Examples, optimise: Callable[..., np.ndarray]) -> Linear:
    encoding, matrix = vectorise(examples)
    return Linear(encoding, optimise(matrix, examples.labels, examples.starts, PRIOR_VARIANCE), 0.0)


def _platt(function: Function, examples: Examples) -> tuple[float, float]:
    """A margin is not a probability: fit the sigmoid that makes it one."""
    rows = np.random.default_rng(0).permutation(len(examples.labels))[:_CALIBRATION_ROWS]
    slope, intercept = fit_log_odds(function(examples.features[rows])[:, None], examples.labels[rows])
    return float(slope), float(intercept)
