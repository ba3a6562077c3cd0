"""The MaxEnt classifier (equation 1) and the linear SVM, by LIBLINEAR."""

import numpy as np
from liblinear import liblinearutil

from fastcoref.learn.examples import Examples
from fastcoref.learn.scorers.linear import Linear
from fastcoref.learn.vectors import vectorise

# The primal solvers: the dual ones draw on C's global random state, so their fits do not repeat.
LOGISTIC, SQUARED_HINGE = 0, 2


def fit_liblinear(examples: Examples, solver: int) -> Linear:
    encoding, matrix = vectorise(examples)
    # With labels of 0 and 1, the sign of the weights would follow the first row.
    model = liblinearutil.train(np.where(examples.labels, 1.0, -1.0), matrix, f"-q -B 1 -c 1 -s {solver}")
    weights, bias = model.get_decfun()
    # LIBLINEAR has no weights for trailing columns of zeros.
    return Linear(encoding, np.pad(np.array(weights, float), (0, encoding.width - len(weights))), bias)
