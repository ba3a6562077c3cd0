"""Quantises a trained model into the file that `fastcoref.resolver.scorers.distilled.network` reads."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from fastcoref.resolver.scorers.distilled import design
from fastcoref.resolver.scorers.distilled.network import SCORE_UNIT, VECTOR_UNIT
from recipes.medium.model import Model
from recipes.parser.export import STATE_STRETCH, quantised
from recipes.parser.model import STATE_GAIN

# The logistic function is computed by tanh(x / 2).
_HALVED_GATES = np.repeat([0.5, 1, 0.5], design.STATE_WIDTH)


@torch.no_grad()
def arrays_of(model: Model, keys: NDArray[np.uint64]) -> dict[str, np.ndarray]:
    vectors = model.vectors(torch.arange(len(model.rows)), model.rows).numpy()
    arrays = {"keys": keys, "vectors": np.rint(vectors * VECTOR_UNIT).clip(-127, 127).astype(np.int8)}
    tables = {
        "word_features": model.word_features.table,
        "mention_features": model.mention_features.table,
        "pair_features": model.pair_features.table,
        "nobody": model.nobody,
    }
    arrays |= {name: np.rint(_values(table) * SCORE_UNIT).astype(np.int16) for name, table in tables.items()}
    for name, weights, biases in _matrices(model):
        arrays |= quantised(name, weights, biases)
    return arrays


def _values(tensor: Tensor) -> np.ndarray:
    return tensor.detach().numpy().astype(np.float64)


def _linear(linear: nn.Linear) -> tuple[np.ndarray, np.ndarray]:
    return _values(linear.weight), _values(linear.bias)


def _matrices(model: Model) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Each one's name, weights and biases, for the inputs as C scales them."""
    of_states = STATE_GAIN / STATE_STRETCH
    for number, layer in enumerate(model.layers):
        for place, direction in enumerate(design.DIRECTIONS):
            from_input, from_state = (
                _values(layer.get_parameter(f"{part}.{place}")) * _HALVED_GATES[:, None]
                for part in ("from_input", "from_state")
            )
            biases = _values(layer.get_parameter(f"bias.{place}")) * _HALVED_GATES
            yield f"{number}.{direction}.input", from_input * (of_states if number else 1), biases
            yield f"{number}.{direction}.state", from_state / STATE_STRETCH, np.zeros_like(biases)

    weights, biases = _linear(model.mention)
    weights[:, : -2 * design.WORD_WIDTH] *= of_states
    yield "mention", weights, biases
    yield "anaphor", *_linear(model.anaphor)
    yield "candidate", *_linear(model.candidate)
    for name, linear in (("hidden", model.hidden), ("score", model.score)):
        weights, biases = _linear(linear)
        biases += weights.sum(axis=1)  # the ramp of C is less by 1
        spare = design.HIDDEN_WIDTH - len(biases)
        yield name, np.pad(weights, ((0, spare), (0, 0))), np.pad(biases, (0, spare))
