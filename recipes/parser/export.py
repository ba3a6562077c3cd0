"""Quantises a trained model into the file that fastcoref.parsing.builtin.network reads."""

from pathlib import Path

import numpy as np
import torch

from fastcoref.io.archive import write_archive
from fastcoref.parsing.builtin.network import DESIGN, INPUT_ZERO, KIND
from recipes.parser import spelling
from recipes.parser.inputs import FIRST_CONVENTION, FIRST_SPACING, Inputs
from recipes.parser.model import LABELLER_GAIN, LAYERS, NAME_TAGS, OUTPUT_GAIN, STATE_GAIN, TAGS, WIDTH, Model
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
    weights = {name: tensor.numpy().astype(np.float64) for name, tensor in model.state_dict().items()}
    tags = np.resize(inputs.tags, TAGS)
    arrays = _features(model, inputs) | {
        "tag_pos": (tags >> 8).astype(np.uint8),
        "tag_flags": tags.astype(np.uint8),
    }
    for layer in range(LAYERS):
        for number, direction in enumerate(("forward", "backward")):
            from_input, from_state, biases = (
                weights[f"layers.{layer}.{part}.{number}"] for part in ("from_input", "from_state", "bias")
            )
            name, halves = f"{layer}.{direction}", _HALVED_GATES[:, None]
            gain = STATE_GAIN / STATE_STRETCH if layer else 1
            arrays |= _quantised(f"{name}.input", from_input * halves * gain, biases * _HALVED_GATES)
            arrays |= _quantised(f"{name}.state", from_state * halves / STATE_STRETCH)
    matrix, biases = weights["outputs.weight"] * OUTPUT_GAIN / STATE_STRETCH, weights["outputs.bias"]
    untaught = list(range(len(inputs.tags), TAGS))
    if all(part[0].labels[0, EZAFE] < 0 for part in inputs.sentences.values()):
        untaught.append(TAGS + NAME_TAGS)
    matrix[untaught], biases[untaught] = 0, NEVER
    arrays |= _quantised("outputs", matrix, biases)
    spare = WIDTH - len(weights["labeller.bias"])
    matrix = np.pad(weights["labeller.weight"] * LABELLER_GAIN, ((0, spare), (0, 0)))
    arrays |= _quantised("labeller", matrix, np.pad(weights["labeller.bias"], (0, spare)))
    write_archive(path, KIND, {"design": DESIGN, "layers": LAYERS}, arrays)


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


def _quantised(name: str, matrix: np.ndarray, biases: np.ndarray | None = None) -> dict[str, np.ndarray]:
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
