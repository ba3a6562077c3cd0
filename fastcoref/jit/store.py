"""Where machine code is kept: in the package, by its build, and in the user's cache.

An entry is one file, named after everything that went into it and put in place by a rename, so processes
that start together need no lock and no index.

The name of an entry of the cache includes the version of Numba, so an upgrade compiles it again. Prebuilt
kernels belong to the package, as its C does: they call nothing of Numba's, and serve with any version.
"""

import contextlib
import functools
import hashlib
import json
import os
import stat
import sys
import time
from pathlib import Path

import platformdirs

from fastcoref.jit.machine import Code

PREBUILT = Path(__file__).with_name("prebuilt")

_SECONDS_KEPT = 30 * 24 * 3600  # since an entry of the cache was last read
_CHECKSUM_BYTES = 32


def find(name: str, level: str) -> Code | None:
    folders = [_cache()] if os.environ.get("FASTCOREF_KERNELS") == "jit" else [PREBUILT, _cache()]
    for folder in filter(None, folders):
        file = _file_name(folder, name, level)
        with contextlib.suppress(OSError), (folder / file).open("rb") as entry:
            # Asked of the open file, so that it cannot be swapped after the check.
            if folder == PREBUILT or (_is_private(folder.lstat()) and _is_private(os.fstat(entry.fileno()))):
                checksum, payload = entry.read(_CHECKSUM_BYTES), entry.read()
                if checksum == _checksum(file, payload):
                    returns, _, object_file = payload.partition(b"\n")
                    return Code(object_file, json.loads(returns))
    return None


def write(folder: Path, name: str, level: str, code: Code) -> None:
    file = _file_name(folder, name, level)
    payload = json.dumps(code.returns).encode() + b"\n" + code.object_file
    unfinished = folder / f"{file}.{os.urandom(8).hex()}"
    try:
        with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, 0o644)) as entry:
            entry.write(_checksum(file, payload) + payload)
        unfinished.replace(folder / file)
    finally:
        unfinished.unlink(missing_ok=True)


def keep(name: str, level: str, code: Code) -> None:
    """Put it in the cache. A full disk costs the next run a compilation, and not this one its result."""
    if folder := writable_cache():
        with contextlib.suppress(OSError):
            write(folder, name, level, code)
            for other in folder.glob("*.kernel*"):
                if other.stat().st_atime < time.time() - _SECONDS_KEPT:
                    other.unlink()


def writable_cache() -> Path | None:
    if folder := _cache():
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o755, parents=True, exist_ok=True)
            if _is_private(folder.lstat()) and os.access(folder, os.W_OK):
                return folder
    return None


def _cache() -> Path | None:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen, "fastcoref", "kernels")
    folder = platformdirs.user_cache_path("fastcoref", appauthor=False) / "kernels"
    return folder if folder.is_absolute() else None  # it is not where the user has no home


def _is_private(status: os.stat_result) -> bool:
    """Whether no other user can have written it, but root."""
    if sys.platform == "win32":
        return True  # no mode bits; the cache lies in the user's profile
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid in (0, os.geteuid()) and not shared and not stat.S_ISLNK(status.st_mode)


def _file_name(folder: Path, name: str, level: str) -> str:
    return f"{name}-{level}.kernel" if folder == PREBUILT else f"{name}-{level}-{_compiler()}.kernel"


@functools.cache
def _compiler() -> str:
    from importlib.metadata import version  # slow to import, and prebuilt kernels do without it

    return f"numba-{version('numba')}-llvmlite-{version('llvmlite')}"


def _checksum(file: str, payload: bytes) -> bytes:
    return hashlib.sha256(file.encode() + payload).digest()
