import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastcoref.errors import FastcorefError
from fastcoref.io.atomic import atomic_output

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def write(path, data=b"new", then=None):
    with atomic_output(path) as stream:
        stream.write(data)
        if then is not None:
            raise then


def test_the_file_appears_only_at_the_end(tmp_path):
    with atomic_output(tmp_path / "out") as stream:
        stream.write(b"new")
        assert not (tmp_path / "out").exists()
    assert os.listdir(tmp_path) == ["out"]
    assert (tmp_path / "out").read_bytes() == b"new"


@pytest.mark.parametrize("fault", [ValueError, KeyboardInterrupt, SystemExit])
def test_a_fault_leaves_the_old_file_and_no_litter(tmp_path, fault):
    (tmp_path / "out").write_bytes(b"old")
    with pytest.raises(fault):
        write(tmp_path / "out", then=fault)
    assert os.listdir(tmp_path) == ["out"]
    assert (tmp_path / "out").read_bytes() == b"old"


def test_errors_name_the_output_and_not_its_draft(tmp_path):
    with pytest.raises(FastcorefError, match=r"nowhere.out: cannot write: No such file"):
        write(tmp_path / "nowhere" / "out")


def test_an_error_about_another_file_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError):
        write(tmp_path / "out", then=FileNotFoundError(2, "No such file", "input.txt"))


@posix
def test_a_link_and_the_permissions_are_kept(tmp_path):
    (tmp_path / "real").touch()
    (tmp_path / "real").chmod(0o640)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_bytes() == b"new"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o640


@posix
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit((tmp_path / "pipe").read_bytes)
        write(tmp_path / "pipe")
    assert received.result() == b"new"
    assert (tmp_path / "pipe").is_fifo()
