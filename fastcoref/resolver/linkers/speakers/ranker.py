"""A network over declared features: those that a group of rows shares, and those of each row."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.features.declaration import FeatureSet
from fastcoref.learn.scorers.network import Layers, Network, QuantisedNetwork, new_layers, score, share


class Scorer(NamedTuple):
    """A Ranker as kernels take it."""

    network: QuantisedNetwork
    slots: NDArray[np.int32]  # by feature and value
    layers: Layers


def coding_of(features: FeatureSet) -> Coding:
    """Every declared value has a slot."""
    levels = [feature.values.size for feature in features.features.values()]
    return Coding(features, features.names, np.array(levels, np.int32))


@dataclass(frozen=True)
class Ranker:
    coding: Coding
    network: Network

    @classmethod
    def from_arrays(cls, features: FeatureSet, prefix: str, arrays: Mapping[str, np.ndarray]) -> Self:
        own = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
        coding = Coding.from_arrays(features, own)
        return cls(coding, Network.from_arrays(own, coding.size + 1))

    def arrays(self, prefix: str) -> dict[str, np.ndarray]:
        return {
            prefix + name: array for name, array in (self.coding.arrays() | self.network.arrays()).items()
        }

    @functools.cached_property
    def _tables(self) -> tuple[QuantisedNetwork, NDArray[np.int32]]:
        return self.network.quantise(self.coding.levels), self.coding.table()

    def scorer(self) -> Scorer:
        """Each has scratch of its own, so threads can share the Ranker."""
        network, slots = self._tables
        return Scorer(network, slots, new_layers(network, len(slots)))


@part
def _look_up(scorer: Scorer, first_feature: int, values: np.ndarray) -> int:
    """The value 0 weighs nothing, which spares most of the sums."""
    count = 0
    for feature in range(len(values)):
        scorer.layers.slots[count] = scorer.slots[first_feature + feature, values[feature]]
        count += values[feature] > 0
    return count


@part
def open_group(scorer: Scorer, shared: np.ndarray) -> None:
    """`shared` are the values of the first features."""
    share(scorer.network, scorer.layers, _look_up(scorer, 0, shared), 0)


@part
def score_row(scorer: Scorer, first_feature: int, values: np.ndarray) -> np.float32:
    return score(scorer.network, scorer.layers, _look_up(scorer, first_feature, values), 0)
