"""Output files that appear whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from fastcoref.errors import FastcorefError

_DESCRIPTORS = "/proc/self/fd"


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
    """Whether `path` names a device, a pipe, a folder, or an open descriptor like /dev/stdout."""
    if os.path.abspath(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/")):
        return True
    return os.fspath(path).endswith(("/", os.sep)) or (os.path.exists(path) and not os.path.isfile(path))


def _is_ours(filename: str, path: str | os.PathLike[str]) -> bool:
    return filename == os.fspath(path) or filename.endswith(".partial") or filename.startswith(_DESCRIPTORS)


@contextmanager
def _replacing(target: Path, staging: Path | None) -> Iterator[BinaryIO]:
    # Not `tempfile`, whose files only their owner may read. The name is cut to stay within NAME_MAX.
    draft = (staging or target.parent) / f".{target.name[:50]}.{secrets.token_hex(4)}.partial"
    try:
        with _drafting(draft) as stream:
            yield stream
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
        _sync_folder(target.parent)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):  # some file systems cannot
            raise


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and one need not be readable
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _drafting(draft: Path) -> Iterator[BinaryIO]:
    """Where the file system allows, the draft has no name until it is whole: SIGKILL leaves no litter."""
    descriptor = None
    if hasattr(os, "O_TMPFILE") and os.path.isdir(_DESCRIPTORS):
        with suppress(OSError):
            descriptor = os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o666)
    with open(draft, "x+b") if descriptor is None else open(descriptor, "r+b") as stream:
        yield stream
        stream.flush()
        _sync(stream.fileno())  # or a power cut could leave an empty file in the old one's place
        if descriptor is not None:
            # Python follows the link in /proc only if it is given a `dir_fd`, which absolute paths ignore.
            os.link(f"{_DESCRIPTORS}/{descriptor}", draft, src_dir_fd=descriptor)
