"""How the learners that work on vectors see a feature matrix."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.learn.examples import Examples

_MOST_LEVELS = 1 << 16


def checked_levels(arrays: Mapping[str, np.ndarray]) -> NDArray[np.int32]:
    levels = checked(arrays, "levels", np.int32, None)
    if ((levels < 0) | (levels > _MOST_LEVELS)).any():
        raise ValueError("a column has an impossible number of categories")
    return levels


@dataclass(frozen=True, slots=True)
class Encoding:
    """A category becomes an indicator. A number is moved and shrunk into [0, 1], if it is not there."""

    levels: NDArray[np.int32]
    low: NDArray[np.float32]
    scale: NDArray[np.float32]

    @classmethod
    def of(cls, examples: Examples) -> Self:
        low = examples.features.min(axis=0, initial=0)
        return cls(examples.levels, low, 1 / np.maximum(examples.features.max(axis=0) - low, 1))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        levels = checked_levels(arrays)
        return cls(levels, *(checked(arrays, name, np.float32, len(levels)) for name in ("low", "scale")))

    def arrays(self) -> dict[str, np.ndarray]:
        return {"levels": self.levels, "low": self.low, "scale": self.scale}

    @property
    def width(self) -> int:
        return int(np.maximum(self.levels, 1).sum())

    def entries(self, features: NDArray[np.float32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """The place in the vector and the value of every cell. An unknown category has the value 0."""
        widths = np.maximum(self.levels, 1)
        known = (features >= 0) & (features < self.levels)
        places = (features * known).astype(np.int32) + (np.cumsum(widths) - widths).astype(np.int32)
        return places, np.where(self.levels > 0, known, (features - self.low) * self.scale)

    def dense(self, features: NDArray[np.float32]) -> NDArray[np.float64]:
        vectors = np.zeros((len(features), self.width))
        np.put_along_axis(vectors, *self.entries(features), axis=1)
        return vectors
