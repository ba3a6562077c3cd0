"""A matrix in a file, laid out as the C reads it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked

WIDTH = 64  # of a tile
INPUT_ZERO = 64

_CACHE_LINE = 64


def read_tiles(arrays: Mapping[str, np.ndarray], name: str, outputs: int, inputs: int) -> NDArray[np.uint8]:
    """The bytes of a matrix's `fc_tile`s, or a ValueError."""
    down, across = outputs // WIDTH, inputs // WIDTH
    weights = checked(arrays, f"{name}.weights", np.int8, outputs, inputs)
    scales = checked(arrays, f"{name}.scales", np.int16, outputs, across, 2)
    # By tile, four inputs, output, sum, and input of that sum.
    steps = weights.reshape(down, WIDTH, across, WIDTH // 4, 2, 2).transpose(0, 2, 3, 1, 4, 5)
    start = (-INPUT_ZERO * steps.sum(axis=(2, 5))).astype(np.int16)
    parts = start, steps, scales.reshape(down, WIDTH, across, 2).transpose(0, 2, 1, 3)
    return np.hstack(
        [np.ascontiguousarray(part).reshape(down * across, -1).view(np.uint8) for part in parts]
    ).ravel()


def aligned(array: np.ndarray) -> np.ndarray:
    """A flat copy that starts a cache line, so that no vector load straddles two."""
    memory = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    copy = memory[start : start + array.nbytes].view(array.dtype)
    copy[:] = array.ravel()
    return copy
