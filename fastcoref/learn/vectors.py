"""Examples as the sparse vectors that the linear learners and the SVMs train on."""

import numpy as np
import scipy.sparse

from fastcoref.learn.examples import Examples
from fastcoref.learn.scorers.encoding import Encoding


def vectorise(examples: Examples) -> tuple[Encoding, scipy.sparse.csr_matrix]:
    encoding = Encoding.of(examples)
    places, values = encoding.entries(examples.features)
    rows, columns = places.shape
    # LIBLINEAR and LIBSVM refuse the newer `csr_array`.
    matrix = scipy.sparse.csr_matrix(
        (values.ravel().astype(np.float64), places.ravel(), np.arange(rows + 1) * columns),
        shape=(rows, encoding.width),
    )
    matrix.eliminate_zeros()
    return encoding, matrix
