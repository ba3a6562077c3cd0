"""Output files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fastcoref.errors import FastcorefError


@contextmanager
def atomic_output(path: str | os.PathLike[str], staging: Path | None = None) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` once the block has ended without an error.

    Until then it lies in `staging`, a folder on the same file system, by default that of `path`.
    A device or a pipe cannot be replaced, so it is written directly.
    """
    try:
        with open(path, "wb") if is_special(path) else _replacing(Path(path).resolve(), staging) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.filename is not None and not _is_ours(str(error.filename), path):
            raise
        raise FastcorefError(f"{os.fspath(path)}: cannot write: {error.strerror or error}") from error


def is_special(path: str | os.PathLike[str]) -> bool:
    """Whether `path` exists and is no regular file, or stands for an open descriptor like /dev/stdout."""
    if os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/")):
        return True
    return os.path.exists(path) and not os.path.isfile(path)


def _is_ours(filename: str, path: str | os.PathLike[str]) -> bool:
    return filename == os.fspath(path) or filename.endswith(".partial")


@contextmanager
def _replacing(target: Path, staging: Path | None) -> Iterator[BinaryIO]:
    # Not `tempfile`, whose files only their owner may read. The name is cut to stay within NAME_MAX.
    draft = (staging or target.parent) / f".{target.name[:50]}.{secrets.token_hex(4)}.partial"
    try:
        with open(draft, "x+b") as stream:
            yield stream
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
