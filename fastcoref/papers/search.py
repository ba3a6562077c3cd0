"""Which of a pronoun's scored candidates is its antecedent."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.groups import first_rows, reduce_groups

STEP = 0.1  # by which the threshold falls


def search_backward(scores: NDArray[np.float32], starts: NDArray[np.integer]) -> NDArray[np.int64]:
    """Bergsma's search (section 6): the nearest candidate above a threshold that falls until there is one.

    The threshold starts at the classifier's own, 0. Where it stops follows from the best score.
    """
    steps = scores.astype(np.float64) / STEP
    threshold = np.minimum(np.ceil(reduce_groups(np.maximum, steps, starts, 0)) - 1, 0)
    return first_rows(steps > np.repeat(threshold, np.diff(starts)), starts)
