import numpy as np
import pytest

from fastcoref.corpus.slices import find_all, find_any


def test_they_do_what_plain_slicing_does():
    random = np.random.default_rng(0)
    data = random.integers(0, 40, 300, np.uint8)
    starts, ends = np.sort(random.integers(0, 301, (2, 200)), axis=0)
    pieces = [data[start:end].tobytes() for start, end in zip(starts, ends, strict=True)]
    lengths = [len(piece.replace(b" ", b"\t").partition(b"\t")[0]) for piece in pieces]
    assert (find_any(data, starts, ends, b" \t") - starts).tolist() == lengths


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (2, 1), (0, 5)])
def test_a_slice_outside_the_buffer_is_refused(start, end):
    with pytest.raises(ValueError, match="not inside"):
        find_any(np.zeros(4, np.uint8), np.array([start]), np.array([end]), b" ")


@pytest.mark.parametrize("size", [0, 2, 3, 129, 130, 131, 1000])
def test_every_place_is_found(size):
    data = np.random.default_rng(size).choice(list(b"abc"), size).astype(np.uint8)
    due = [at for at in range(size) if data[at : at + 3].tobytes() == b"aba"]
    assert find_all(data, b"aba") == due
