"""Decision trees whose leaves hold probabilities: one for C4.5, many for probability estimation trees."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.jit import kernel
from fastcoref.learn.scorers.encoding import checked_levels


@dataclass(frozen=True, slots=True)
class Forest:
    """A node's children are consecutive: one per category, or two, the first for `value <= threshold`."""

    levels: NDArray[np.int32]
    roots: NDArray[np.int32]
    # An entry per node.
    column: NDArray[np.int32]  # -1 for a leaf
    threshold: NDArray[np.float32]
    first_child: NDArray[np.int32]
    probability: NDArray[np.float32]

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        levels = checked_levels(arrays)
        roots = checked(arrays, "roots", np.int32, None)
        column = checked(arrays, "column", np.int32, None)
        nodes = len(column)
        threshold = checked(arrays, "threshold", np.float32, nodes)
        first_child = checked(arrays, "first_child", np.int32, nodes)
        probability = checked(arrays, "probability", np.float32, nodes)
        if not len(roots) or roots.min() < 0 or roots.max() >= nodes or column.max() >= len(levels):
            raise ValueError("a tree names a root or a column that does not exist")
        inner = np.flatnonzero(column >= 0)
        children = np.where(levels > 0, levels, 2)[column[inner]]
        # Children come after their parent, so every walk ends.
        if ((first_child[inner] <= inner) | (first_child[inner] > nodes - children)).any():
            raise ValueError("a tree's branch leads nowhere")
        if ((probability <= 0) | (probability >= 1)).any():
            raise ValueError("a tree holds an impossible probability")
        return cls(levels, roots, column, threshold, first_child, probability)

    def arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __call__(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """The log-odds of the trees' mean probability."""
        leaves = np.empty(len(features), np.int32)
        total = np.zeros(len(features))
        for root in self.roots:
            _walk(features, self.levels, root, self.column, self.threshold, self.first_child, leaves)
            total += self.probability[leaves]
        return np.log(total / (len(self.roots) - total)).astype(np.float32)


@kernel
def _walk(
    features: np.ndarray,
    levels: np.ndarray,
    root: int,
    column: np.ndarray,
    threshold: np.ndarray,
    first_child: np.ndarray,
    leaves: np.ndarray,
) -> None:
    for row in range(len(features)):
        node = root
        while column[node] >= 0:
            value, categories = features[row, column[node]], levels[column[node]]
            if categories == 0:
                node = first_child[node] + (value > threshold[node])
            elif 0 <= value < categories:
                node = first_child[node] + int(value)
            else:
                break
        leaves[row] = node
