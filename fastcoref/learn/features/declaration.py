"""Features, the groups that one function fills in, and sets of groups.

A feature is declared in a group, and given its value by `row.name = value` in the function beside it. The
value is a number from 0 to 255. A name that begins with `n_` is an amount, whose values are ordered; any
other is a category. Models know features by name, so a feature keeps its meaning for good: change one by
adding another, and retire the old one.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from fastcoref.jit import UNUSED_FIELD
from fastcoref.learn.features.values import YES_NO, Values


@dataclass(frozen=True, slots=True)
class Feature:
    description: str  # reads well before a colon and the name of a value
    values: Values = YES_NO
    retired: bool = False  # new models do without it, and it is computed only for a model that names it


@dataclass(frozen=True)
class FeatureGroup:
    name: str
    features: Mapping[str, Feature]
    left_out: tuple[str, ...] = ()

    @cached_property
    def row_type(self) -> np.dtype[Any]:
        """A record with a byte for each feature, and the same bytes again as the array `values`."""
        size = len(self.features)
        fields: dict[str, Any] = {name: (np.uint8, place) for place, name in enumerate(self.features)}
        fields |= dict.fromkeys(self.left_out, (UNUSED_FIELD, 0)) | {"values": ((np.uint8, (size,)), 0)}
        formats, offsets = zip(*fields.values(), strict=True)
        return np.dtype({"names": [*fields], "formats": formats, "offsets": offsets, "itemsize": size or 1})

    def without_retired(self) -> "FeatureGroup":
        kept = {name: feature for name, feature in self.features.items() if not feature.retired}
        return replace(self, features=kept, left_out=tuple(n for n in self.features if n not in kept))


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

    def needed_for(self, names: Collection[str]) -> "FeatureSet":
        """What to compute for a model of these features. There are two answers, since each is compiled."""
        if any(feature.retired and name in names for name, feature in self.features.items()):
            return self
        return FeatureSet(*(group.without_retired() for group in self.groups.values()))
