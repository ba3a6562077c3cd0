"""Local paths and fsspec URLs behind the few operations that inputs and outputs need."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

from fastcoref.errors import FastcorefError, InputError

_URL = re.compile(r"[A-Za-z][\w+.-]+://")


@dataclass(frozen=True, slots=True)
class Entry:
    """A file as a listing shows it."""

    name: str
    relative: str  # below the folder that was listed, with forward slashes; "" for a file named directly
    size: int | None  # None for a pipe or a device
    stamp: str  # changes when the file does


def is_url(name: str) -> bool:
    return _URL.match(name) is not None


def as_name(path: str | os.PathLike[str]) -> str:
    return os.fspath(path).removeprefix("file://")


def absolute(name: str) -> str:
    """A name that means the same to a process in another folder."""
    return name.rstrip("/") if is_url(name) else os.path.abspath(name)


def file_system(name: str) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path in it."""
    try:
        import fsspec
    except ImportError as error:
        raise FastcorefError(f"{name}: URLs need fsspec: pip install fsspec") from error
    try:
        return fsspec.core.url_to_fs(name, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise InputError(name, str(error)) from error


def open_stored(name: str) -> BinaryIO:
    if not is_url(name):
        return open(name, "rb")
    system, path = file_system(name)
    return system.open(path, "rb")


@contextmanager
def local_copy(name: str) -> Iterator[str]:
    """A path to the file, which is downloaded for the time being if it is remote."""
    if not is_url(name):
        yield name
        return
    with tempfile.TemporaryDirectory(prefix="fastcoref-") as folder:
        copy = os.path.join(folder, "download")
        with _explaining(name):
            system, path = file_system(name)
            system.get_file(path, copy)
        yield copy


def is_folder(name: str) -> bool:
    if not is_url(name):
        return os.path.isdir(name)
    with _explaining(name):
        system, path = file_system(name)
        return system.isdir(path)


def stamp_of(name: str) -> str | None:
    """What changes when the file does; None if there is no such file."""
    with _explaining(name), suppress(FileNotFoundError):
        entry = next(_list_url(name) if is_url(name) else _list_path(name))
        return f"{entry.size} {entry.stamp}"
    return None


def remove(name: str) -> None:
    """Remove a file, or a folder with all in it, if it is there."""
    with _explaining(name), suppress(FileNotFoundError):
        if is_url(name):
            system, path = file_system(name)
            system.rm(path, recursive=True)
        elif os.path.isdir(name):
            shutil.rmtree(name, ignore_errors=True)
        else:
            os.unlink(name)


def list_files(name: str) -> list[Entry]:
    """The file `name`, or all files below that folder except the hidden ones, in the order of their names."""
    with _explaining(name):
        entries = _list_url(name) if is_url(name) else _list_path(name)
        return sorted(entries, key=lambda entry: entry.relative.split("/"))


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(error.filename or name, "no such file or folder") from error
    except FastcorefError:
        raise
    except Exception as error:  # each storage back end has exceptions of its own
        raise InputError(getattr(error, "filename", None) or name, describe(error)) from error


def describe(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def _list_path(name: str, relative: str = "", above: tuple[tuple[int, int], ...] = ()) -> Iterator[Entry]:
    status = os.stat(name)
    if not stat.S_ISDIR(status.st_mode):
        size = status.st_size if stat.S_ISREG(status.st_mode) else None
        yield Entry(name, relative, size, f"{status.st_mtime_ns} {status.st_ctime_ns}")
    elif (folder := (status.st_dev, status.st_ino)) not in above:  # a link can lead back up the tree
        for child in os.listdir(name):
            if not child.startswith("."):
                below = f"{relative}/{child}" if relative else child
                yield from _list_path(os.path.join(name, child), below, (*above, folder))


def _list_url(url: str) -> Iterator[Entry]:
    system, root = file_system(url)
    details = system.info(root)
    if details["type"] != "directory":
        yield Entry(url, "", details["size"], _stamp(details))
        return
    for path, details in system.find(root, detail=True).items():
        relative = path[len(root) :].lstrip("/")
        if all(part and not part.startswith(".") for part in relative.split("/")):
            yield Entry(f"{url.rstrip('/')}/{relative}", relative, details["size"], _stamp(details))


def _stamp(details: dict[str, Any]) -> str:
    """Back ends have no common name for a file's version."""
    names = ("ETag", "etag", "generation", "LastModified", "last_modified", "mtime", "created")
    return " ".join(str(details[name]) for name in names if name in details)
