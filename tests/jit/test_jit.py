import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fastcoref
from fastcoref.jit import machine, store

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
print(json.dumps([result, "numba" in sys.modules]))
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
    package = Path(fastcoref.__file__).parent
    shutil.copy(package / "errors.py", tmp_path / "fastcoref")
    left_out = shutil.ignore_patterns("__pycache__", "prebuilt")
    shutil.copytree(package / "jit", tmp_path / "fastcoref" / "jit", ignore=left_out)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def start(project, script="caller.py"):
    unset = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "FASTCOREF_KERNELS")
    env = {key: value for key, value in os.environ.items() if key not in unset}
    env |= {"HOME": str(project / "home")}
    command = [sys.executable, "-B", script]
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
    result, compiled, message = run(project)
    assert (result, compiled, message.count("compiling")) == (111, True, 1)
    assert run(project) == (111, False, "")


def test_changes_in_other_files_are_noticed(project):
    run(project)
    for file, old, new, expected in [
        ("constants.py", "STEP = 1", "STEP = 2", 112),
        ("constants.py", "[0, 10]", "[0, 20]", 122),
        ("callee.py", "return x", "return 2 * x", 222),
    ]:
        (project / file).write_text((project / file).read_text().replace(old, new))
        assert run(project)[:2] == (expected, True)

    constants = project / "constants.py"
    constants.write_text(constants.read_text().replace("left: int\n    right", "right: int\n    left"))
    assert run(project)[:2] == (222, True)


def test_another_version_of_numba_compiles_again(project):
    run(project)
    (metadata := project / "numba-99.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: numba\nVersion: 99.0\n")
    assert run(project)[:2] == (111, True)
    assert run(project)[:2] == (111, False)


def test_processes_that_start_together_leave_one_whole_entry_each(project):
    assert [finish(process)[0] for process in [start(project) for _ in range(3)]] == [111] * 3
    assert run(project)[:2] == (111, False)
    assert len(list(project.rglob("*.kernel*"))) == 2


def test_with_no_writable_home_it_runs_and_says_how_to_keep_the_code(project):
    (project / "home").touch()  # a file where the folder should be stops even root
    result, _, message = run(project)
    assert (result, "NUMBA_CACHE_DIR" in message) == (111, True)


def test_prebuilt_kernels_need_no_compiler_and_no_cache(project):
    caller = project / "caller.py"
    (project / "build.py").write_text(
        "import caller\nfrom fastcoref.jit import kernels, machine, store\n"
        "store.PREBUILT.mkdir()\nkernels.export(store.PREBUILT, machine.usable_levels()[-1:])"
    )
    finish(start(project, "build.py"))
    shutil.rmtree(project / "home")
    assert run(project) == (111, False, "")
    caller.write_text(caller.read_text().replace("pair.left", "pair.right"))
    assert run(project)[:2] == (211, True)


CODE = machine.Code(b"code", None)


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    store.keep("a", "level", CODE)
    assert store.find("a", "level") == CODE
    (path,) = store.writable_cache().iterdir()
    return path


@posix_only
@pytest.mark.parametrize("of_folder", [True, False])
@pytest.mark.parametrize("mode", [0o775, 0o757])
def test_nothing_is_loaded_that_others_can_write(entry, of_folder, mode):
    (entry.parent if of_folder else entry).chmod(mode)
    assert store.find("a", "level") is None


@posix_only
def test_a_stranger_is_not_trusted(entry):
    status = list(entry.stat())
    assert store._is_private(os.stat_result(status))
    status[4] = 54321
    assert not store._is_private(os.stat_result(status))


@posix_only
def test_a_lax_umask_still_gives_a_private_entry(entry):
    before = os.umask(0)
    try:
        shutil.rmtree(entry.parent)
        store.keep("a", "level", CODE)
    finally:
        os.umask(before)
    assert store.find("a", "level") == CODE


def test_damaged_and_renamed_entries_are_misses(entry):
    shutil.copy(entry, entry.with_name("b" + entry.name[1:]))
    os.truncate(entry, 34)
    assert store.find("a", "level") is None
    assert store.find("b", "level") is None


def test_a_cached_kernel_can_be_called_by_a_new_one(project):
    (project / "first.py").write_text((project / "caller.py").read_text())
    (project / "caller.py").write_text("import first")
    run(project)
    (project / "caller.py").write_text(
        "from first import kernel, other\n@kernel\ndef twice(x): return 2 * other(x)[0]\nassert twice(4) == 8"
    )
    assert run(project)[:2] == (111, False)


def test_a_change_in_an_overriding_method_is_noticed(project):
    (project / "caller.py").write_text(
        (project / "caller.py").read_text().replace("step(pair.left)", "pair.pick()")
    )
    (project / "constants.py").write_text(METHODS)
    assert run(project)[:2] == (200, True)
    assert run(project)[:2] == (200, False)
    (project / "constants.py").write_text(METHODS.replace("self.right", "self.right + 1"))
    assert run(project)[:2] == (201, True)
