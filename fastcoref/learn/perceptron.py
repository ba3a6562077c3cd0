"""The averaged perceptron."""

import numpy as np

from fastcoref.jit import kernel
from fastcoref.learn.examples import Examples
from fastcoref.learn.scorers.linear import Linear
from fastcoref.learn.vectors import vectorise

EPOCHS = 10


def fit_perceptron(examples: Examples) -> Linear:
    encoding, matrix = vectorise(examples)
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(examples.labels)) for _ in range(EPOCHS)])
    weights, lateness = np.zeros((2, encoding.width + 1))
    _train(matrix.indptr, matrix.indices, matrix.data, examples.labels, order, weights, lateness)
    # An update at step t is in the weights for all steps but t, which gives the average without summing.
    average = weights - lateness / len(order)
    return Linear(encoding, average[:-1], float(average[-1]))


@kernel
def _train(
    starts: np.ndarray,
    places: np.ndarray,
    values: np.ndarray,
    labels: np.ndarray,
    order: np.ndarray,
    weights: np.ndarray,
    lateness: np.ndarray,
) -> None:
    """The last weight is the bias."""
    for step, row in enumerate(order):
        sign = 1.0 if labels[row] else -1.0
        score = weights[-1]
        for entry in range(starts[row], starts[row + 1]):
            score += weights[places[entry]] * values[entry]
        if sign * score > 0:
            continue
        for entry in range(starts[row], starts[row + 1]):
            weights[places[entry]] += sign * values[entry]
            lateness[places[entry]] += step * sign * values[entry]
        weights[-1] += sign
        lateness[-1] += step * sign
