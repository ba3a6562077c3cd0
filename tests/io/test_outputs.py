import os
import random

import pytest

from fastcoref.io.formats import COMPRESSIONS
from fastcoref.io.outputs import open_output
from fastcoref.io.sources import find_sources


@pytest.mark.parametrize("extension", [*COMPRESSIONS, "GZ"])
def test_compressed_bytes_do_not_depend_on_the_sizes_of_the_writes(tmp_path, extension):
    data = random.Random(0).randbytes(999).hex().encode() * (600 if extension != "bz2" else 20)
    for name, size in (("a", 70_001), ("b", len(data))):
        with open_output(tmp_path / f"{name}.{extension}") as stream:
            for start in range(0, len(data), size):
                stream.write(data[start : start + size])
    first, second = (tmp_path / f"{name}.{extension}" for name in "ab")
    assert first.read_bytes() == second.read_bytes()
    assert first.stat().st_size < len(data) // 2
    with find_sources([first])[0].open() as stream:
        assert stream.read() == data


def test_a_failed_compressed_output_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), open_output(tmp_path / "a.gz"):
        raise KeyboardInterrupt
    assert not os.listdir(tmp_path)
