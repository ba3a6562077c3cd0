"""SVMs with polynomial, RBF and sigmoid kernels, trained by LIBSVM."""

import numpy as np

from fastcoref.errors import FastcorefError
from fastcoref.learn.examples import Examples
from fastcoref.learn.scorers.support_vectors import POLYNOMIAL, RBF, SIGMOID, SupportVectors
from fastcoref.learn.vectors import vectorise

# A polynomial needs its lower-order terms; a sigmoid behaves like a true kernel only below zero.
_OFFSETS = {POLYNOMIAL: 1.0, RBF: 0.0, SIGMOID: -1.0}


def fit_kernel_svm(examples: Examples, kernel: int, degree: int) -> SupportVectors:
    try:
        from libsvm import svm, svmutil
    except ImportError:
        raise FastcorefError(
            "training a kernel SVM needs LIBSVM (the extra 'kernels'): pip install libsvm-official"
        ) from None
    if hasattr(svm.libsvm, "omp_set_num_threads"):
        svm.libsvm.omp_set_num_threads(1)  # its threads spin, and are slower than one on a busy machine
    encoding, matrix = vectorise(examples)
    # LIBSVM's default, 1 / columns, shrinks with every category that a row does not have. This one does not.
    gamma = 1 / max(float(matrix.data @ matrix.data) / matrix.shape[0], 1)
    options = f"-q -c 1 -m 200 -t {kernel} -d {degree} -g {gamma!r} -r {_OFFSETS[kernel]}"
    model = svmutil.svm_train(np.where(examples.labels, 1.0, -1.0), matrix, options)
    vectors = examples.features[np.array(model.get_sv_indices(), int) - 1]
    coefficients = np.array(model.get_sv_coef(), float).ravel()
    return SupportVectors(
        encoding, vectors, coefficients, -model.rho[0], kernel, degree, gamma, _OFFSETS[kernel]
    )
