"""What every learner is given."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Examples:
    """Rows in groups: the candidates of one choice, of which any number may be right."""

    features: NDArray[np.float32]  # [rows, columns]
    labels: NDArray[np.bool_]
    starts: NDArray[np.integer]  # the first row of each group, and the number of rows
    # For each column, n if it holds the categories 0 to n - 1, and 0 if it holds a number.
    levels: NDArray[np.int32]
