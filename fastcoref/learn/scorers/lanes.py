"""The two operations that a network's time goes into. `lane_code` has them as vector code.

Written as a loop over a loop, they keep their sums in memory and take three times as long as in registers.
All arrays are contiguous, and a table's rows have LANES numbers.
"""

import numpy as np

from fastcoref.jit import intrinsic

LANES = 64

_as_vector_code = intrinsic("fastcoref.learn.scorers.lane_code")


@_as_vector_code
def add_whole_rows(sums: np.ndarray, table: np.ndarray, rows: np.ndarray, count: int) -> None:
    """For float32 sums and an int16 table whose sums fit int16."""
    sums += table[rows[:count]].sum(axis=0)


@_as_vector_code
def add_scaled_rows(
    sums: np.ndarray, table: np.ndarray, rows: np.ndarray, scales: np.ndarray, count: int | np.integer
) -> None:
    """All in float32."""
    sums += scales[:count] @ table[rows[:count]]
