"""Each layer gives the same bits with and without SIMD, whatever its numbers, and is near its plain twin."""

import numpy as np
import pytest

from fastcoref.tiles.layers import STATE_WIDTH, Layers, Matrix
from fastcoref.tiles.matrices import read_tiles
from tests.tiles.oracle import PlainLayers

FAST, PORTABLE = Layers(), Layers(portable=True)
GATES, ROWS = 3 * STATE_WIDTH, 70  # the rows make two blocks and a part
EVERY_SUM = np.arange(-(1 << 15), 1 << 15).astype(np.int16).reshape(-1, 64)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def any_sums(random, *shape):
    return random.integers(-(1 << 15), 1 << 15, shape, np.int16)


def any_inputs(random, width):
    return random.integers(1, 128, (ROWS, width), np.uint8)


def values_of(inputs):
    return (inputs.astype(float) - 64) / 63


def matrix(random, arrays, name, outputs, inputs, *, is_wild=False):
    """The sums of a wild one wrap and saturate, as those of a damaged file would."""
    weight, scale = (127, 1 << 15) if is_wild else (15, 1 << 9)
    arrays[f"{name}.weights"] = random.integers(-weight, weight + 1, (outputs, inputs), np.int8)
    arrays[f"{name}.scales"] = random.integers(1, scale, (outputs, inputs // 64, 2), np.int16)
    arrays[f"{name}.biases"] = random.integers(-200, 200, outputs, np.int16)
    return Matrix(read_tiles(arrays, name, outputs, inputs), arrays[f"{name}.biases"], inputs)


def states_of(layers, matrices, inputs, edges):
    states = np.zeros((len(inputs), 2 * STATE_WIDTH), np.uint8)
    for backward, (from_input, from_state) in enumerate(matrices):
        layers.recur(from_input, from_state, inputs, np.array(edges), backward, states)
    return states


def lstms(random, arrays, **options):
    return [
        [
            matrix(random, arrays, f"0.{direction}.{part}", GATES, width, **options)
            for part, width in (("input", 192), ("state", STATE_WIDTH))
        ]
        for direction in ("forward", "backward")
    ]


def test_multiply(random):
    inputs, arrays = any_inputs(random, 192), {}
    sums = FAST.multiply(matrix(random, arrays, "m", 128, 192), inputs)
    np.testing.assert_allclose(sums / 256, PlainLayers(arrays).affine("m", values_of(inputs)), atol=0.02)
    wild = matrix(random, arrays, "m", 128, 192, is_wild=True)
    np.testing.assert_array_equal(FAST.multiply(wild, inputs), PORTABLE.multiply(wild, inputs))


@pytest.mark.parametrize(("ramp", "plain"), [(False, np.tanh), (True, lambda sums: sums.clip(0, 2) - 1)])
def test_activations_of_every_sum(ramp, plain):
    inputs = FAST.activate(EVERY_SUM, ramp=ramp)
    np.testing.assert_allclose(values_of(inputs), plain(EVERY_SUM / 256), atol=0.014)
    np.testing.assert_array_equal(inputs, PORTABLE.activate(EVERY_SUM, ramp=ramp))


@pytest.mark.parametrize("layers", [FAST, PORTABLE])
def test_rows_add_up_and_saturate(random, layers):
    table, codes = any_sums(random, 20, 64), random.integers(0, 20, (ROWS, 3), np.uint8)
    sums, expected = np.ones((ROWS, 64), np.int16), np.ones((ROWS, 64), int)
    layers.add_rows(table, codes, sums)
    for column in codes.T:
        expected = (expected + table[column]).clip(-(1 << 15), (1 << 15) - 1)
    np.testing.assert_array_equal(sums, expected)


def test_each_sequence_is_read_on_its_own(random):
    inputs, arrays = any_inputs(random, 192), {}
    states = states_of(FAST, lstms(random, arrays), inputs, [0, 1, 1, ROWS])
    plain = [PlainLayers(arrays).both_ways(0, values_of(part)) for part in (inputs[:1], inputs[1:])]
    np.testing.assert_allclose(values_of(states), np.vstack(plain), atol=0.04)
    wild = lstms(random, arrays, is_wild=True)
    np.testing.assert_array_equal(*(states_of(each, wild, inputs, [0, ROWS]) for each in (FAST, PORTABLE)))


def test_combine(random):
    ones, others = any_sums(random, 2, 9, 256)
    one_rows, other_rows = random.integers(0, 9, (2, ROWS))
    np.testing.assert_array_equal(
        *(each.combine(ones, one_rows, others, other_rows) for each in (FAST, PORTABLE))
    )
    ones, others = ones // 64, others // 64
    (a, b), (c, d) = np.hsplit(ones[one_rows] / 256, 2), np.hsplit(others[other_rows] / 256, 2)
    sums = FAST.combine(ones, one_rows, others, other_rows)
    np.testing.assert_allclose(sums / 256, a + c + b * np.tanh(d), atol=0.02)


def test_what_would_leave_an_array_is_refused(random):
    inputs, sums, rows = any_inputs(random, 192), any_sums(random, 4, 128), np.arange(4)
    matrices = lstms(random, {})
    for fault in (
        lambda: Matrix(np.zeros(100, np.uint8), np.zeros(64, np.int16), 64),
        lambda: FAST.multiply(matrices[0][1], inputs),
        lambda: FAST.activate(any_sums(random, 4, 10)),
        lambda: FAST.add_rows(sums, np.full((4, 1), 4, np.uint8), sums.copy()),
        lambda: FAST.combine(sums, rows + 1, sums, rows),
        lambda: FAST.combine(sums, rows, sums, rows - 1),
        lambda: states_of(FAST, matrices, inputs, [0, ROWS + 1]),
        lambda: states_of(FAST, matrices, inputs, [5, 2]),
    ):
        with pytest.raises(ValueError, match="do not fit"):
            fault()
