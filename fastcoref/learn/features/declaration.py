"""Features, the groups that one function fills in, and sets of groups.

A feature is declared in a group, and given its value by `row.name = value` in the function beside it. The
value is a number from 0 to 255. A name that begins with `n_` is an amount, whose values are ordered; any
other is a category. Models know features by name, so a feature keeps its meaning for good: change one by
adding another. A feature that is removed needs a migration of the models that name it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fastcoref.learn.features.values import YES_NO, Values


@dataclass(frozen=True, slots=True)
class Feature:
    description: str  # reads well before a colon and the name of a value
    values: Values = YES_NO


@dataclass(frozen=True)
class FeatureGroup:
    name: str
    features: Mapping[str, Feature]

    @cached_property
    def row_type(self) -> np.dtype[Any]:
        """A record with a byte for each feature, and the same bytes again as the array `values`."""
        size = len(self.features)
        fields: dict[str, Any] = {name: (np.uint8, place) for place, name in enumerate(self.features)}
        fields["values"] = (np.uint8, (size,)), 0
        formats, offsets = zip(*fields.values(), strict=True)
        return np.dtype({"names": [*fields], "formats": formats, "offsets": offsets, "itemsize": size or 1})


class FeatureSet:
    """Groups side by side, as the columns of one matrix."""

    def __init__(self, *groups: FeatureGroup) -> None:
        self.groups = {group.name: group for group in groups}
        self.features = {name: feature for group in groups for name, feature in group.features.items()}
        self.names = tuple(name for group in groups for name in group.features)
        if repeated := [name for name in self.features if self.names.count(name) > 1]:
            raise ValueError(f"the feature {repeated[0]!r} is declared twice")

    def start(self, group: str) -> int:
        """The first column of a group."""
        earlier = list(self.groups.values())[: list(self.groups).index(group)]
        return sum(len(other.features) for other in earlier)

    def new_rows(self, group: str, count: int) -> np.ndarray:
        return np.zeros(count, self.groups[group].row_type)
