"""Lets the neighbouring values of an ordered feature learn together."""

import numpy as np
import scipy.sparse
from numpy.typing import NDArray


def smoothing(levels: NDArray[np.integer], is_ordered: NDArray[np.bool_]) -> scipy.sparse.csr_array:
    """A symmetric map from parameters to the weights of features' values, after a slot that stays 0."""
    blocks = [scipy.sparse.csr_array((1, 1))]
    for count, ordered in zip(levels, is_ordered, strict=True):
        distance = np.abs(np.subtract.outer(np.arange(count), np.arange(count)))
        block = np.maximum(1 - distance / (1 + count // 4 * ordered), 0)
        blocks.append(scipy.sparse.csr_array(block / np.linalg.norm(block, axis=1).max()))
    return scipy.sparse.csr_array(scipy.sparse.block_diag(blocks), dtype=np.float32)
