import threading
from typing import NamedTuple

import numpy as np
import pytest

from fastcoref.jit import kernel

POINT = np.dtype([("x", np.int16), ("y", np.float64)], align=True)


class Nested(NamedTuple):
    points: np.ndarray
    scales: tuple
    nothing: None


@kernel
def same(value):
    return value


@kernel
def copy(source, out):
    for row in range(source.shape[0]):
        for column in range(source.shape[1]):
            out[row, column] = source[row, column]


@kernel
def weigh(nested, point, extra=10):
    point.x = len(nested.points)
    return nested.points[1].y * nested.scales[1] + extra, (point.y > 0, nested.scales[0])


@kernel
def refuse(amount):
    if amount < 0:
        raise ValueError("negative")


@kernel
def spin(flags, table):
    flags[0] = 1
    for step in range(2**34):
        table[step & 1] = step  # for all that the compiler knows, this changes the flags
        if flags[1]:
            return True
    return False


@pytest.mark.parametrize(
    "value", [None, True, False, -(2**63), 2**64 - 1, 0.1, np.int8(-3), np.uint16(65535), np.float32(0.5)]
)
def test_a_number_comes_back_as_it_went(value):
    expected = value.item() if isinstance(value, np.generic) else value
    assert (same(value), type(same(value))) == (expected, type(expected))


def test_arrays_of_every_order():
    whole = np.arange(24, dtype=np.int32).reshape(4, 6)
    for source in (whole, whole.T, whole[::-1, 1::2], whole[:0], np.broadcast_to(whole[0], (3, 6))):
        out = np.zeros(source.shape, np.int32)
        copy(source, out)
        assert out.tolist() == source.tolist()


def test_tuples_records_keywords_and_defaults():
    points = np.array([(0, 1.0), (0, 2.5)], POINT)
    nested = Nested(points, (np.uint8(7), 2.0), None)
    assert weigh(nested, points[0]) == (15.0, (True, 7))
    assert weigh(nested, extra=1, point=points[0]) == (6.0, (True, 7))
    assert points["x"].tolist() == [2, 0]


def test_a_read_only_array_is_not_written():
    out = np.frombuffer(bytes(4), np.int32).reshape(1, 1)
    with pytest.raises(Exception, match="readonly"):
        copy(np.ones((1, 1), np.int32), out)


@pytest.mark.parametrize("value", ["text", [1], np.complex128(1), np.zeros(1), (0,) * 2000])
def test_what_cannot_be_passed_or_returned(value):
    with pytest.raises(TypeError, match="a kernel"):
        same(value)


def test_an_exception_is_not_lost():
    refuse(1)
    with pytest.raises(RuntimeError, match="refuse raised"):
        refuse(-1)


def test_python_runs_while_a_kernel_does():
    flags, results = np.zeros(2, np.int64), []
    thread = threading.Thread(target=lambda: results.append(spin(flags, np.zeros(2, np.int64))))
    thread.start()
    while not flags[0] and thread.is_alive():
        thread.join(0.001)
    flags[1] = 1
    thread.join()
    assert results == [True]
