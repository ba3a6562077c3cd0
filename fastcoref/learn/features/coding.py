"""Numbers the values of the features that a model was trained on."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.learn.features.declaration import FeatureSet

# Tables with an entry for each value of each feature are this wide: at 256 all rows would share cache sets.
VALUES = 272


@dataclass(frozen=True, slots=True)
class Coding:
    """Slot 0 is for a value that training never saw, and for a feature added since; it weighs nothing."""

    computed: FeatureSet  # the columns of a trace
    names: tuple[str, ...]  # those that the model knows
    levels: NDArray[np.int32]  # for each, one more than its highest value

    @classmethod
    def of(cls, computed: FeatureSet, features: NDArray[np.uint8]) -> Self:
        """Leaves out the features that are always 0."""
        levels = features.max(axis=0, initial=0).astype(np.int32) + 1
        return cls(computed, tuple(compress(computed.names, levels > 1)), levels[levels > 1])

    @classmethod
    def untrained(cls, declared: FeatureSet) -> Self:
        return cls(declared, (), np.zeros(0, np.int32))

    @classmethod
    def from_arrays(cls, declared: FeatureSet, arrays: Mapping[str, np.ndarray]) -> Self:
        names = tuple(checked(arrays, "feature_names", np.uint8, None).tobytes().decode().split())
        levels = checked(arrays, "feature_levels", np.int32, len(names))
        if unknown := [name for name in names if name not in declared.features]:
            raise ValueError(f"it uses the unknown feature {unknown[0]!r}")
        if not all(0 < count <= 256 for count in levels):
            raise ValueError("a feature has an impossible number of values")
        return cls(declared, names, levels)

    def arrays(self) -> dict[str, np.ndarray]:
        return {
            "feature_names": np.frombuffer(" ".join(self.names).encode(), np.uint8),
            "feature_levels": self.levels,
        }

    @property
    def size(self) -> int:
        return 1 + int(self.levels.sum())

    @property
    def columns(self) -> list[int]:
        """Where its features are in a trace."""
        return [self.computed.names.index(name) for name in self.names]

    @property
    def is_amount(self) -> NDArray[np.bool_]:
        return np.array([name.startswith("n_") for name in self.names], bool)

    def table(self) -> NDArray[np.int32]:
        """The slots of today's features, by value. An amount past the highest seen counts as that."""
        table = np.zeros((len(self.computed.names), VALUES), np.int32)
        values = np.arange(VALUES, dtype=np.int32)
        counts = self.levels[:, None]
        slots = np.cumsum(counts, dtype=np.int32)[:, None] - counts + 1 + np.minimum(values, counts - 1)
        table[self.columns] = np.where(self.is_amount[:, None] | (values < counts), slots, 0)
        return table

    def slots(self, features: NDArray[np.uint8]) -> NDArray[np.int32]:
        """For the first so many columns of a trace."""
        return self.table()[np.arange(features.shape[1]), features]
