import numpy as np
import pytest

from fastcoref.corpus.slices import find_any, joined


def test_they_do_what_plain_slicing_does():
    random = np.random.default_rng(0)
    data = random.integers(0, 40, 300, np.uint8)
    starts, ends = np.sort(random.integers(0, 301, (2, 200)), axis=0)
    pieces = [data[start:end].tobytes() for start, end in zip(starts, ends, strict=True)]
    assert joined(data, starts, ends) == b"".join(pieces)
    lengths = [len(piece.replace(b" ", b"\t").partition(b"\t")[0]) for piece in pieces]
    assert (find_any(data, starts, ends, b" \t") - starts).tolist() == lengths


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (2, 1), (0, 5)])
def test_a_slice_outside_the_buffer_is_refused(start, end):
    with pytest.raises(ValueError, match="not inside"):
        joined(np.zeros(4, np.uint8), np.array([start]), np.array([end]))
