"""Where compiled kernels are kept between runs.

An entry is one file, named after everything that went into it and put in place by a rename, so processes
that start together need no lock and no index. Entries are machine code: they are read only from folders
and files that no other user can have written.
"""

import contextlib
import hashlib
import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def load(name: str) -> bytes | None:
    """The entry of that name, or None if no folder has it whole."""
    for folder in _folders():
        with contextlib.suppress(OSError):
            if not _trusted(folder.lstat()):
                continue
            with (folder / name).open("rb") as file:
                # Asked of the open file, so that it cannot be swapped after the check.
                content = file.read() if _trusted(os.fstat(file.fileno())) else b""
            if content[:32] == _checksum(name, content[32:]):
                return content[32:]
    return None


def writable_folder() -> Path | None:
    for folder in _folders():
        with contextlib.suppress(OSError):
            folder.mkdir(mode=0o755, parents=True, exist_ok=True)
            if _trusted(folder.lstat()):
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


def save(name: str, payload: bytes) -> None:
    """Keep an entry named KERNEL-VERSION-VARIANT, and drop those of the kernel's other versions."""
    folder = writable_folder()
    if folder is None:
        return
    kernel, version, _ = name.split("-")
    unfinished = folder / f"{name}.{os.urandom(8).hex()}"
    # A full disk costs the next run a compilation, and must not cost this one its result.
    with contextlib.suppress(OSError):
        try:
            with open(unfinished, "xb", opener=lambda path, flags: os.open(path, flags, 0o644)) as file:
                file.write(_checksum(name, payload) + payload)
            unfinished.replace(folder / name)
        finally:
            unfinished.unlink(missing_ok=True)
        for other in folder.glob(f"{kernel}-*"):
            if not other.name.startswith(f"{kernel}-{version}-"):
                other.unlink(missing_ok=True)


def _folders() -> Iterator[Path]:
    """In order of preference. Outside the package, each install has a folder of its own."""
    install = "fastcoref-" + hashlib.sha256(os.fsencode(_PACKAGE)).hexdigest()[:12]
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, install)
    else:
        yield _PACKAGE / "__pycache__" / "kernels"
    user_cache = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    user_cache = user_cache or os.path.expanduser("~/.cache")
    if os.path.isabs(user_cache):
        yield Path(user_cache, install)
    if sys.platform != "win32":
        with contextlib.suppress(FileNotFoundError):
            yield Path(tempfile.gettempdir(), f"{install}-{os.geteuid()}")


def _trusted(status: os.stat_result) -> bool:
    """Whoever owns the package could change its source as well, and so is trusted with its cache."""
    if sys.platform == "win32":
        return True  # no mode bits; the folders lie in the install and in the user's profile
    owners = (0, os.geteuid(), _PACKAGE.stat().st_uid)
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return status.st_uid in owners and not shared and not stat.S_ISLNK(status.st_mode)


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()
