"""A trained network: what it holds, and its layers as parts for a kernel."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.jit import part
from fastcoref.learn.scorers.lanes import LANES, add_scaled_rows, add_whole_rows


@dataclass(frozen=True, slots=True)
class Network:
    """Several members, whose scores are averaged. Each array's first axis is the member."""

    inputs: NDArray[np.float32]  # a row for each input: each value of each feature, each number of each word
    second: NDArray[np.float32]  # a row for each unit of the first layer, then the bias
    output: NDArray[np.float32]  # weights on the second layer, and on the first before it is rectified

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], inputs: int) -> Self:
        members = len(checked(arrays, "output", np.float16, None, 2, LANES))
        shapes = {"inputs": inputs, "second": LANES + 1, "output": 2}
        return cls(
            *(
                checked(arrays, name, np.float16, members, rows, LANES).astype(np.float32)
                for name, rows in shapes.items()
            )
        )

    def arrays(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name).astype(np.float16) for field in fields(self)}

    def scores(self, inputs: NDArray[np.float32]) -> NDArray[np.float32]:
        """For rows that spell out all their inputs. `share` and `score` are the quick way."""
        first = inputs @ self.inputs
        second = np.maximum(np.maximum(first, 0) @ self.second[:, :-1] + self.second[:, -1:], 0)
        return (second * self.output[:, :1] + first * self.output[:, 1:]).sum(axis=2).mean(axis=0)

    def quantise(self, levels: NDArray[np.int32]) -> "QuantisedNetwork":
        """The first inputs are a zero row and then features' values, of which each has one at a time."""
        starts, end = np.cumsum(levels) - levels + 1, 1 + levels.sum()
        most = np.maximum.reduceat(np.abs(self.inputs[:, :end]), starts, axis=1).sum(axis=1).max(initial=1)
        scale = np.float32((2**15 - len(levels)) / most)
        inputs, second, output = self.inputs * scale, self.second.copy(), self.output.copy()
        second[:, :-1] /= scale
        output[:, 1] /= scale
        return QuantisedNetwork(
            inputs[:, :end].round().astype(np.int16), inputs[:, end:].copy(), second, output
        )


class QuantisedNetwork(NamedTuple):
    """A Network whose first layer is scaled up, so that the features' rows fit 16 bits and the cache."""

    features: NDArray[np.int16]
    numbers: NDArray[np.float32]  # the rows of the other inputs
    second: NDArray[np.float32]
    output: NDArray[np.float32]


def no_network() -> QuantisedNetwork:
    nothing = np.zeros((0, 0, LANES), np.float32)
    return QuantisedNetwork(nothing.astype(np.int16), nothing, nothing, nothing)


class Layers(NamedTuple):
    """Scratch arrays for scoring. The caller fills the first three."""

    slots: NDArray[np.int32]  # rows of `features`
    rows: NDArray[np.int32]  # rows of `numbers`, and their inputs
    scales: NDArray[np.float32]
    shared: NDArray[np.float32]  # by member: the first layer's sums over the inputs that a group shares
    first: NDArray[np.float32]
    second: NDArray[np.float32]
    units: NDArray[np.int32]  # the first layer's active units, and their values
    values: NDArray[np.float32]


def new_layers(network: QuantisedNetwork, features: int) -> Layers:
    members, numbers, _ = network.numbers.shape
    slots, rows, units = (np.zeros(size, np.int32) for size in (features, numbers, LANES))
    first, second, values = np.zeros((3, LANES), np.float32)
    return Layers(
        slots,
        rows,
        np.zeros(numbers, np.float32),
        np.zeros((members, LANES), np.float32),
        first,
        second,
        units,
        values,
    )


@part
def _add_inputs(
    sums: np.ndarray, network: QuantisedNetwork, member: int, layers: Layers, slots: int, rows: int
) -> None:
    add_whole_rows(sums, network.features[member], layers.slots, slots)
    add_scaled_rows(sums, network.numbers[member], layers.rows, layers.scales, rows)


@part
def share(network: QuantisedNetwork, layers: Layers, slots: int, rows: int) -> None:
    """Start a group with the inputs that all its rows have: the first so many `slots` and `rows`."""
    for member in range(len(network.output)):
        for unit in range(LANES):
            layers.shared[member, unit] = 0
        _add_inputs(layers.shared[member], network, member, layers, slots, rows)


@part
def score(network: QuantisedNetwork, layers: Layers, slots: int, rows: int) -> np.float32:
    """The score of a row of the group, from its own inputs."""
    total, first, second = np.float32(0), layers.first, layers.second
    for member in range(len(network.output)):
        shared, bias, output = layers.shared[member], network.second[member, LANES], network.output[member]
        for unit in range(LANES):
            first[unit], second[unit] = shared[unit], bias[unit]
        _add_inputs(first, network, member, layers, slots, rows)
        active = np.uint64(0)
        for unit in range(LANES):
            layers.units[active], layers.values[active] = unit, first[unit]
            active += np.uint64(first[unit] > 0)
        add_scaled_rows(second, network.second[member], layers.units, layers.values, active)
        for unit in range(LANES):
            rectified = second[unit] if second[unit] > 0 else np.float32(0)
            second[unit] = rectified * output[0, unit] + first[unit] * output[1, unit]
        for unit in range(0, LANES, 4):
            total += (second[unit] + second[unit + 1]) + (second[unit + 2] + second[unit + 3])
    return total / np.float32(len(network.output))
