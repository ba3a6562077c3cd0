"""A model into the arrays that `fastcoref.resolver.scorers.distilled.network` reads, and back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from fastcoref.resolver.scorers.distilled import design
from fastcoref.resolver.scorers.distilled.network import SCORE_UNIT, VECTOR_UNIT
from recipes.medium.model import Model
from recipes.parser.export import STATE_STRETCH, dequantised, quantised
from recipes.parser.model import STATE_GAIN

# The logistic function is computed by tanh(x / 2).
_HALVED_GATES = np.repeat([0.5, 1, 0.5], design.STATE_WIDTH)
_OF_STATES = STATE_GAIN / STATE_STRETCH  # the gain of a weight that reads an LSTM's state


class _Matrix(NamedTuple):
    name: str  # in the file
    weights: Tensor  # in the model
    biases: Tensor | None
    gains: np.ndarray | float = 1  # by input. The file's weights are the model's times these,
    row_factors: np.ndarray = np.ones(1)  # and its weights and biases times these
    reads_ramps: bool = False  # which in C are less by 1


@torch.no_grad()
def arrays_of(model: Model, keys: NDArray[np.uint64]) -> dict[str, np.ndarray]:
    vectors = model.vectors(torch.arange(len(model.rows)), model.rows).numpy()
    arrays = {"keys": keys, "vectors": np.rint(vectors * VECTOR_UNIT).clip(-127, 127).astype(np.int8)}
    for name, table in _tables(model).items():
        arrays[name] = np.rint(_values(table) * SCORE_UNIT).astype(np.int16)
    for matrix in _matrices(model):
        weights = _values(matrix.weights) * matrix.gains * matrix.row_factors[:, None]
        biases = 0 if matrix.biases is None else _values(matrix.biases) * matrix.row_factors
        biases += matrix.reads_ramps * weights.sum(axis=1)
        spare = max(design.HIDDEN_WIDTH - len(weights), 0)  # rows that fill a tile
        arrays |= quantised(matrix.name, np.pad(weights, ((0, spare), (0, 0))), np.pad(biases, (0, spare)))
    return arrays


@torch.no_grad()
def restore(model: Model, arrays: Mapping[str, np.ndarray]) -> None:
    """The inverse of `arrays_of`. Each word's whole vector goes into its own row."""
    model.projection.weight.zero_()
    model.rows.copy_(torch.from_numpy(arrays["vectors"] / VECTOR_UNIT))
    for name, table in _tables(model).items():
        table.copy_(torch.from_numpy(arrays[name] / SCORE_UNIT))
    for matrix in _matrices(model):
        rows = len(matrix.weights)
        weights = dequantised(matrix.name, arrays)[:rows]
        matrix.weights.copy_(torch.from_numpy(weights / matrix.gains / matrix.row_factors[:, None]))
        if matrix.biases is not None:
            biases = arrays[f"{matrix.name}.biases"][:rows] / SCORE_UNIT
            biases -= matrix.reads_ramps * weights.sum(axis=1)
            matrix.biases.copy_(torch.from_numpy(biases / matrix.row_factors))


def _values(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy().astype(np.float64)


def _tables(model: Model) -> dict[str, Tensor]:
    return {
        "word_features": model.word_features.table,
        "mention_features": model.mention_features.table,
        "pair_features": model.pair_features.table,
        "nobody": model.nobody,
    }


def _matrices(model: Model) -> Iterator[_Matrix]:
    for number, layer in enumerate(model.layers):
        for place, direction in enumerate(design.DIRECTIONS):
            name, gain = f"{number}.{direction}", _OF_STATES if number else 1
            from_input, from_state, biases = (
                layer.get_parameter(f"{part}.{place}") for part in ("from_input", "from_state", "bias")
            )
            yield _Matrix(f"{name}.input", from_input, biases, gain, _HALVED_GATES)
            yield _Matrix(f"{name}.state", from_state, None, 1 / STATE_STRETCH, _HALVED_GATES)

    is_state = np.arange(design.MENTION_INPUTS) < design.MENTION_INPUTS - 2 * design.WORD_WIDTH
    yield _Matrix("mention", model.mention.weight, model.mention.bias, np.where(is_state, _OF_STATES, 1))
    yield _Matrix("anaphor", model.anaphor.weight, model.anaphor.bias)
    yield _Matrix("candidate", model.candidate.weight, model.candidate.bias)
    yield _Matrix("hidden", model.hidden.weight, model.hidden.bias, reads_ramps=True)
    yield _Matrix("score", model.score.weight, model.score.bias, reads_ramps=True)
