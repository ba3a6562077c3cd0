"""Arithmetic within groups of consecutive rows. `starts` holds each group's first row, then the end."""

import numpy as np
from numpy.typing import NDArray


def reduce_groups(
    operation: np.ufunc, values: np.ndarray, starts: NDArray[np.integer], empty: float
) -> np.ndarray:
    """`operation.reduce` of each group, and `empty` for a group with no rows."""
    filled = np.diff(starts) > 0
    result = np.full(len(filled), empty, values.dtype)
    result[filled] = operation.reduceat(values, starts[:-1][filled])
    return result


def softmax(scores: np.ndarray, starts: NDArray[np.integer]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's share of its group, and each group's log-sum-exp."""
    sizes = np.diff(starts)
    highest = reduce_groups(np.maximum, scores, starts, 0)
    shares = np.exp(scores - np.repeat(highest, sizes))
    totals = reduce_groups(np.add, shares, starts, 1)
    shares /= np.repeat(totals, sizes)
    return shares, highest + np.log(totals)


def first_rows(chosen: NDArray[np.bool_], starts: NDArray[np.integer]) -> NDArray[np.int64]:
    """The first chosen row of each group, or -1."""
    end = len(chosen)
    first = reduce_groups(np.minimum, np.where(chosen, np.arange(end), end), starts, end)
    return np.where(first < end, first, -1)


def best_rows(scores: np.ndarray, starts: NDArray[np.integer]) -> NDArray[np.int64]:
    """The row of each group with the highest score, the first of equals; -1 for an empty group."""
    highest = reduce_groups(np.maximum, scores, starts, 0)
    return first_rows(scores == np.repeat(highest, np.diff(starts)), starts)
