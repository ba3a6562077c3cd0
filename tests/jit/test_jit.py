import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fastcoref
from fastcoref.jit import code_cache

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs owners and mode bits")

FILES = {
    "constants.py": """
from typing import NamedTuple
import numpy as np
STEP = 1
TABLE = np.array([0, 10])
class Pair(NamedTuple):
    left: int
    right: int
""",
    "callee.py": """
import constants
from fastcoref.jit import part
@part
def step(x):
    return x + constants.STEP + constants.TABLE[1]
""",
    "caller.py": """
import json, sys
from callee import step
from constants import Pair
from fastcoref.jit import kernel
@kernel
def run(pair):
    return step(pair.left)
@kernel
def other(x):
    return x, x > 0, 0.5
assert other(3) == (3, True, 0.5)
result = run(Pair(left=100, right=200))
print(json.dumps([result, len(run.stats.cache_misses), "scipy.linalg" in sys.modules]))
""",
}
METHODS = """
from collections import namedtuple
from fastcoref.jit import method
class Base(namedtuple("Base", "left right")):
    @method
    def pick(self):
        return self.left
class Pair(Base):
    @method
    def pick(self):
        return self.right
"""


@pytest.fixture
def project(tmp_path):
    """Two kernels, beside an install of the cache's modules that is theirs alone."""
    (tmp_path / "fastcoref").mkdir()
    (tmp_path / "fastcoref" / "__init__.py").touch()
    source = Path(fastcoref.__file__).with_name("jit")
    shutil.copytree(source, tmp_path / "fastcoref" / "jit", ignore=shutil.ignore_patterns("__pycache__"))
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "tmp").mkdir()
    return tmp_path


def start(project):
    env = {
        key: value for key, value in os.environ.items() if key not in ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")
    }
    env |= {"HOME": str(project / "home"), "TMPDIR": str(project / "tmp")}
    command = [sys.executable, "-B", "caller.py"]
    return subprocess.Popen(
        command, cwd=project, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def finish(process):
    out, err = process.communicate()
    assert process.returncode == 0, err
    return (*json.loads(out), err)


def run(project):
    return finish(start(project))


def test_only_the_first_run_compiles_and_says_so_once(project):
    result, compiled, _, message = run(project)
    assert (result, compiled, message.count("compiling")) == (111, 1, 1)
    assert run(project) == (111, 0, False, "")


def test_changes_in_other_files_are_noticed(project):
    run(project)
    for file, old, new, expected in [
        ("constants.py", "STEP = 1", "STEP = 2", 112),
        ("constants.py", "[0, 10]", "[0, 20]", 122),
        ("callee.py", "return x", "return 2 * x", 222),
    ]:
        (project / file).write_text((project / file).read_text().replace(old, new))
        assert run(project)[:2] == (expected, 1)
    assert len(list(project.rglob("*.run.*"))) == 1

    constants = project / "constants.py"
    constants.write_text(constants.read_text().replace("left: int\n    right", "right: int\n    left"))
    assert run(project)[:2] == (222, 1)


@posix_only
def test_processes_that_start_together_with_no_writable_install_or_home(project):
    # A file where the folder should be stops even root.
    (project / "fastcoref" / "__pycache__").touch()
    (project / "home").touch()
    assert [finish(process)[0] for process in [start(project) for _ in range(4)]] == [111] * 4
    assert run(project)[:2] == (111, 0)
    assert len(list(project.glob("tmp/*/*"))) == 2


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(code_cache, "_folders", lambda: iter([tmp_path / "cache"]))
    code_cache.save("k-1-a", b"code")
    assert code_cache.load("k-1-a") == b"code"
    return tmp_path / "cache"


@posix_only
@pytest.mark.parametrize("target", [".", "k-1-a"])
@pytest.mark.parametrize("mode", [0o775, 0o757])
def test_nothing_is_loaded_that_others_can_write(folder, target, mode):
    (folder / target).chmod(mode)
    assert code_cache.load("k-1-a") is None


@posix_only
def test_a_stranger_is_not_trusted(folder):
    status = list(folder.stat())
    assert code_cache._trusted(os.stat_result(status))
    status[4] = 54321
    assert not code_cache._trusted(os.stat_result(status))


@posix_only
def test_a_lax_umask_still_gives_a_private_entry(folder):
    before = os.umask(0)
    try:
        shutil.rmtree(folder)
        code_cache.save("k-1-a", b"code")
    finally:
        os.umask(before)
    assert code_cache.load("k-1-a") == b"code"


def test_damaged_and_renamed_entries_are_misses(folder):
    shutil.copy(folder / "k-1-a", folder / "k-1-b")
    os.truncate(folder / "k-1-a", 34)
    assert code_cache.load("k-1-a") is None
    assert code_cache.load("k-1-b") is None


def test_with_nowhere_to_write_nothing_is_kept(folder):
    shutil.rmtree(folder)
    folder.touch()
    code_cache.save("k-1-a", b"code")
    assert code_cache.writable_folder() is None
    assert code_cache.load("k-1-a") is None


def test_a_cached_kernel_can_be_called_by_a_new_one(project):
    (project / "first.py").write_text((project / "caller.py").read_text())
    (project / "caller.py").write_text("import first")
    run(project)
    (project / "caller.py").write_text(
        "from first import kernel, other\n@kernel\ndef twice(x): return 2 * other(x)[0]\nassert twice(4) == 8"
    )
    assert run(project)[:2] == (111, 0)


def test_a_change_in_an_overriding_method_is_noticed(project):
    (project / "caller.py").write_text(
        (project / "caller.py").read_text().replace("step(pair.left)", "pair.pick()")
    )
    (project / "constants.py").write_text(METHODS)
    assert run(project)[:2] == (200, 1)
    assert run(project)[:2] == (200, 0)
    (project / "constants.py").write_text(METHODS.replace("self.right", "self.right + 1"))
    assert run(project)[:2] == (201, 1)
