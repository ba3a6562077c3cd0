"""Quantises a trained model into the file that fastcoref.parsing.builtin.network reads."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from fastcoref.io.archive import write_archive
from fastcoref.parsing.builtin.network import DESIGN, KIND
from fastcoref.tiles.matrices import INPUT_ZERO
from recipes.parser import spelling
from recipes.parser.inputs import FIRST_CONVENTION, FIRST_SPACING, Inputs
from recipes.parser.model import (
    LABELLER_GAIN,
    NAME_TAGS,
    OUTPUT_GAIN,
    OUTPUTS,
    RELATIONS,
    STATE_GAIN,
    TAGS,
    WIDTH,
    Model,
    Scorer,
)
from recipes.parser.treebanks import EZAFE

ROW_UNIT, SCORE_UNIT, TILE_UNIT = 1 << 5, 1 << 8, 1 << 22
WORD_STEP = 2  # words' rows are most of the file, and take a bit less each in steps of two
LARGEST_INPUT = INPUT_ZERO - 1
LARGEST_TOTAL = np.iinfo(np.int16).max // LARGEST_INPUT  # of the magnitudes of one sum's weights
STATE_STRETCH = 1.3  # C multiplies states by this, so that they reach from -1 to 1
NEVER = -100.0  # the bias of an output that was not taught
_HALVED_GATES = np.repeat([0.5, 1, 0.5], WIDTH)  # the logistic function is computed by tanh(x / 2)


@torch.no_grad()
def export(model: Model, inputs: Inputs, path: Path) -> None:
    tags = np.resize(inputs.tags, TAGS)
    arrays = _features(model, inputs) | {
        "tag_pos": (tags >> 8).astype(np.uint8),
        "tag_flags": tags.astype(np.uint8),
    }
    untaught = list(range(len(inputs.tags), TAGS))
    if all(part[0].labels[0, EZAFE] < 0 for part in inputs.sentences.values()):
        untaught.append(TAGS + NAME_TAGS)
    write_network(path, model, arrays, untaught)


def write_network(
    path: Path, scorer: Scorer, tables: Mapping[str, np.ndarray], untaught: Sequence[int]
) -> None:
    """`tables` has the features and the tags. The `untaught` outputs are never to be chosen."""
    weights = {name: tensor.numpy().astype(np.float64) for name, tensor in scorer.state_dict().items()}
    arrays = dict(tables)
    for matrix in _matrices(scorer):
        values = weights[matrix.weights] * matrix.row_factors[:, None] * matrix.gain
        biases = weights[matrix.biases] * matrix.row_factors if matrix.biases else None
        if matrix.name == "outputs" and biases is not None:
            values[untaught], biases[untaught] = 0, NEVER
        if matrix.name == "labeller" and biases is not None:
            spare = WIDTH - len(biases)
            values, biases = np.pad(values, ((0, spare), (0, 0))), np.pad(biases, (0, spare))
        arrays |= quantised(matrix.name, values, biases)
    header = {"design": DESIGN, "layers": len(scorer.layers), "bottlenecks": bool(scorer.bottlenecks)}
    write_archive(path, KIND, header, arrays)


def scorer_from(arrays: Mapping[str, np.ndarray]) -> Scorer:
    """The inverse of `write_network`, for a file with no bottlenecks."""
    scorer, weights = Scorer(), {}
    for matrix in _matrices(scorer):
        values, rows = dequantised(matrix.name, arrays), len(matrix.row_factors)
        weights[matrix.weights] = values[:rows] / matrix.row_factors[:, None] / matrix.gain
        if matrix.biases:
            weights[matrix.biases] = arrays[f"{matrix.name}.biases"][:rows] / SCORE_UNIT / matrix.row_factors
    scorer.load_state_dict({name: torch.from_numpy(values) for name, values in weights.items()})
    return scorer


class _Matrix(NamedTuple):
    name: str  # in the file
    weights: str  # in the scorer
    biases: str | None
    gain: float  # the file's weights are the scorer's times this,
    row_factors: np.ndarray  # and its weights and biases times these


def _matrices(scorer: Scorer) -> Iterator[_Matrix]:
    input_stretch = 1 if scorer.bottlenecks else STATE_STRETCH
    for layer in range(len(scorer.layers)):
        gain = STATE_GAIN / input_stretch if layer else 1
        for number, direction in enumerate(("forward", "backward")):
            name = f"{layer}.{direction}"
            from_input, from_state, biases = (
                f"layers.{layer}.{part}.{number}" for part in ("from_input", "from_state", "bias")
            )
            yield _Matrix(f"{name}.input", from_input, biases, gain, _HALVED_GATES)
            yield _Matrix(f"{name}.state", from_state, None, 1 / STATE_STRETCH, _HALVED_GATES)
        if scorer.bottlenecks:
            weights, biases = f"bottlenecks.{layer}.weight", f"bottlenecks.{layer}.bias"
            yield _Matrix(f"{layer}.bottleneck", weights, biases, 1 / STATE_STRETCH, np.ones(WIDTH))
    gain = OUTPUT_GAIN / input_stretch
    yield _Matrix("outputs", "outputs.weight", "outputs.bias", gain, np.ones(sum(OUTPUTS)))
    yield _Matrix("labeller", "labeller.weight", "labeller.bias", LABELLER_GAIN, np.ones(RELATIONS))


def _features(model: Model, inputs: Inputs) -> dict[str, np.ndarray]:
    """A known word's row is the sum of all that its letters bring. Spacing's includes the convention."""
    rows = model.rows.numpy().copy()
    rows[FIRST_SPACING:FIRST_CONVENTION] += rows[FIRST_CONVENTION]
    words = model.project(torch.from_numpy(inputs.vectors[:-1])).numpy()
    for column in np.array([inputs.word_rows(word) for word in inputs.words]).T:
        words += rows[column]
    others = {
        feature: row
        for feature, row in inputs.features.items()
        if not feature.startswith((spelling.WORD, spelling.CONVENTION))
    }
    table = np.vstack(
        [rows[list(others.values())] * ROW_UNIT, np.rint(words * ROW_UNIT / WORD_STEP) * WORD_STEP]
    )
    keys = map(spelling.feature_key, [*others, *(spelling.WORD + word for word in inputs.words)])
    return {"keys": np.fromiter(keys, np.uint64), "rows": np.rint(table).clip(-126, 126).astype(np.int8)}


def quantised(name: str, matrix: np.ndarray, biases: np.ndarray | None = None) -> dict[str, np.ndarray]:
    """Each sum gets the finest scale at which no input can take it past 16 bits."""
    # By output, tile, four inputs, sum, and input of that sum.
    exact = matrix.reshape(len(matrix), -1, WIDTH // 4, 2, 2) * TILE_UNIT / LARGEST_INPUT
    scales = np.abs(exact).sum(axis=(2, 4), keepdims=True) // LARGEST_TOTAL + 1
    while True:
        weights = np.rint(exact / scales)
        sizes = np.abs(weights)
        too_large = (sizes.sum((2, 4), keepdims=True) > LARGEST_TOTAL) | (
            sizes.max((2, 4), keepdims=True) > 127
        )
        if not too_large.any():
            break
        scales += too_large
    assert scales.max() <= np.iinfo(np.int16).max
    arrays = {
        f"{name}.weights": weights.reshape(matrix.shape).astype(np.int8),
        f"{name}.scales": scales[:, :, 0, :, 0].astype(np.int16),
    }
    if biases is not None:
        arrays[f"{name}.biases"] = np.rint(biases * SCORE_UNIT).astype(np.int16)
    return arrays


def dequantised(name: str, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    """The matrix that `quantised` was given, as nearly as the arrays tell."""
    steps = arrays[f"{name}.weights"]
    columns = np.arange(steps.shape[1])
    scales = arrays[f"{name}.scales"][:, columns // WIDTH, columns // 2 % 2]
    return steps * (scales * (LARGEST_INPUT / TILE_UNIT))
