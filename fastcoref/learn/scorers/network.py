"""A trained network: what it holds, and its layers as parts for a kernel."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.archive import checked
from fastcoref.jit import part
from fastcoref.learn.scorers.lanes import LANES, add_rows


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


class Layers(NamedTuple):
    """Scratch arrays for scoring."""

    shared: NDArray[np.float32]  # by member: the first layer's sums over the inputs that a group shares
    first: NDArray[np.float32]
    second: NDArray[np.float32]
    units: NDArray[np.int32]  # the first layer's active units, and their values
    values: NDArray[np.float32]


def new_layers(members: int) -> Layers:
    shared, first, second, values = (
        np.zeros(shape, np.float32) for shape in ((members, LANES), LANES, LANES, LANES)
    )
    return Layers(shared, first, second, np.zeros(LANES, np.int32), values)


@part
def share(inputs: np.ndarray, rows: np.ndarray, scales: np.ndarray, count: int, layers: Layers) -> None:
    """Start a group with the inputs that all its rows have."""
    for member in range(len(inputs)):
        for unit in range(LANES):
            layers.shared[member, unit] = 0
        add_rows(layers.shared[member], inputs[member], rows, scales, count)


@part
def score(
    inputs: np.ndarray,
    second: np.ndarray,
    output: np.ndarray,
    rows: np.ndarray,
    scales: np.ndarray,
    count: int,
    layers: Layers,
) -> float:
    """The score of a row of the group, from its own inputs."""
    total = np.float32(0)
    for member in range(len(inputs)):
        for unit in range(LANES):
            layers.first[unit] = layers.shared[member, unit]
            layers.second[unit] = second[member, LANES, unit]
        add_rows(layers.first, inputs[member], rows, scales, count)
        active = 0
        for unit in range(LANES):
            layers.units[active], layers.values[active] = unit, layers.first[unit]
            active += layers.first[unit] > 0
        add_rows(layers.second, second[member], layers.units, layers.values, active)
        for unit in range(LANES):
            rectified = layers.second[unit] if layers.second[unit] > 0 else np.float32(0)
            layers.second[unit] = (
                rectified * output[member, 0, unit] + layers.first[unit] * output[member, 1, unit]
            )
        for unit in range(0, LANES, 4):
            total += (layers.second[unit] + layers.second[unit + 1]) + (
                layers.second[unit + 2] + layers.second[unit + 3]
            )
    return total / np.float32(len(inputs))
