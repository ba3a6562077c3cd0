import io
import zipfile

import numpy as np
import pytest

from fastcoref.errors import InputError
from fastcoref.io import archive
from fastcoref.io.archive import checked, read_archive, write_archive

HEADER = {"name": "آزمون", "sizes": [1, 2]}
ARRAYS = {
    "grid": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    "none": np.zeros(0, bool),
    "one": np.int8(3),
}


@pytest.fixture
def path(tmp_path):
    write_archive(tmp_path / "a.model", "toy model", HEADER, ARRAYS)
    return tmp_path / "a.model"


def test_round_trip_and_numpy_opens_it(path):
    header, arrays = read_archive(path, "toy model")
    assert header == HEADER
    np.testing.assert_equal(arrays, ARRAYS)
    with np.load(path) as plain:
        np.testing.assert_equal(plain["grid"], ARRAYS["grid"])


def test_bytes_depend_on_the_content_alone(path, tmp_path):
    write_archive(tmp_path / "b", "toy model", dict(reversed(HEADER.items())), dict(reversed(ARRAYS.items())))
    assert (tmp_path / "b").read_bytes() == path.read_bytes()


def test_wrong_kind(path):
    with pytest.raises(InputError, match=r"a\.model: this is a toy model, not a gender model"):
        read_archive(path, "gender model")


def test_newer_version(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(archive, "VERSION", 99)
        write_archive(tmp_path / "a", "toy model", {}, {})
    with pytest.raises(InputError, match="version 99 is newer"):
        read_archive(tmp_path / "a", "toy model")


def test_other_files(tmp_path):
    np.savez(tmp_path / "plain.npz", a=np.zeros(2))
    (tmp_path / "text").write_text("hello")
    (tmp_path / "empty").touch()
    for name, cause in [("plain.npz", "not a"), ("text", "not a"), ("empty", "empty"), ("gone", "No such")]:
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_archive(tmp_path / name, "toy model")


def test_every_truncation_is_refused(path):
    data = path.read_bytes()
    for length in range(4, len(data), 3):
        path.write_bytes(data[:length])
        with pytest.raises(InputError, match="truncated or damaged"):
            read_archive(path, "toy model")


def test_a_changed_byte_is_refused_or_harmless(path):
    data = path.read_bytes()
    for index in range(len(data)):
        path.write_bytes(data[:index] + bytes([data[index] ^ 0x5A]) + data[index + 1 :])
        try:
            content = read_archive(path, "toy model")
        except InputError:
            continue
        np.testing.assert_equal(content, (HEADER, ARRAYS))


def test_pickled_arrays_are_refused(path):
    member = io.BytesIO()
    np.save(member, np.array([{}], object))
    with zipfile.ZipFile(path, "a") as opened:
        opened.writestr("extra.npy", member.getvalue())
    with pytest.raises(InputError, match="not plain data"):
        read_archive(path, "toy model")


@pytest.mark.parametrize(
    ("array", "cause"),
    [(np.zeros((2, 3), int), "type"), (np.zeros((2, 4)), "shape"), (np.full((2, 3), np.nan), "finite")],
)
def test_checked(array, cause):
    with pytest.raises(ValueError, match=cause):
        checked({"a": array}, "a", np.float64, None, 3)
