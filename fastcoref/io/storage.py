"""Local paths and fsspec URLs behind the few operations that inputs and outputs need."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from fastcoref.errors import FastcorefError, InputError
from fastcoref.io.streams import Layer, Pipe, Ranges

_URL = re.compile(r"[A-Za-z][\w+.-]+://")
_SILENT_SECONDS = 300  # after which a web server is given up


@dataclass(frozen=True, slots=True)
class Entry:
    """A file as a listing shows it."""

    name: str
    relative: str  # below the folder that was listed, with forward slashes; "" for a file named directly
    size: int | None  # None for a pipe or a device
    stamp: str  # changes when the file does


def is_url(name: str) -> bool:
    return _URL.match(name) is not None


def is_web(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def without_query(name: str) -> str:
    """`https://host/a.jsonl?download=true` names a file `a.jsonl`."""
    return unquote(urlsplit(name).path) if is_web(name) else name


def as_name(path: str | os.PathLike[str]) -> str:
    return os.fspath(path).removeprefix("file://")


def as_names(paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    """One path may stand for a list of one."""
    return tuple(map(as_name, [paths] if isinstance(paths, str | os.PathLike) else paths))


def cache_folder() -> Path:
    """For files that can be made again."""
    from platformdirs import user_cache_path

    return user_cache_path("fastcoref", appauthor=False)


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
        if is_web(name):
            from aiohttp import ClientTimeout  # by default it allows five minutes for a whole download

            patient = {"timeout": ClientTimeout(sock_connect=_SILENT_SECONDS, sock_read=_SILENT_SECONDS)}
            return fsspec.core.url_to_fs(name, use_listings_cache=False, client_kwargs=patient)
        return fsspec.core.url_to_fs(name, use_listings_cache=False)
    except (ImportError, ValueError) as error:
        raise InputError(name, str(error)) from error


def open_stored(name: str, **options: Any) -> BinaryIO:
    if not is_url(name):
        return open(name, "rb")
    system, path = file_system(name)
    return system.open(path, "rb", **options)


def open_range(name: str, start: int, end: int | None) -> Any:
    """An unbuffered stream from `start`. Of a remote file, nothing past `end` is fetched."""
    if not is_url(name):
        file = open(name, "rb", buffering=0)  # noqa: SIM115
        if not file.seekable():
            return Pipe(file, owned=True)
        file.seek(start)
        return file
    if is_web(name) and not start and not has_ranges(name):
        return Layer(open_stored(name, block_size=0))
    remote: Any = open_stored(name, cache_type="none")
    return Ranges(remote, start, remote.size if end is None else end)


def has_ranges(name: str) -> bool:
    """Whether a file can be read from its middle. Web servers need not allow that, or say so."""
    if not is_web(name):
        return True
    with _explaining(name), open_stored(name, cache_type="none") as file:
        try:
            file.seek(1)
            return len(file.read(1)) == 1
        except ValueError:
            return False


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


def has_changed(name: str, size: int, stamp: str) -> bool:
    """Whether the content may differ from what was listed. A new link or mode is no change."""
    if is_url(name):
        return stamp_of(name) != f"{size} {stamp}"
    try:
        status = os.stat(name)
    except FileNotFoundError:
        return True
    return (status.st_size, str(status.st_mtime_ns)) != (size, stamp.split()[0])


def remove(name: str) -> None:
    """Remove a file, or a folder with all in it, if it is there."""
    with _explaining(name), suppress(FileNotFoundError):
        if is_url(name):
            system, path = file_system(name)
            for file in system.find(path):  # `rm` would take brackets and stars in a name for a pattern
                system.rm_file(file)
            with suppress(OSError):  # object stores have no folders
                if system.isdir(path):
                    system.rmdir(path)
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
    try:
        status = os.stat(name)
    except OSError:
        if not relative or not os.path.islink(name):
            raise
        yield Entry(name, relative, 0, "")  # a dangling link fails when it is opened, and can be skipped then
        return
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
    names = (
        "ETag",
        "etag",
        "generation",
        "LastModified",
        "Last-Modified",
        "last_modified",
        "mtime",
        "created",
    )
    return " ".join(str(details[name]) for name in names if name in details)
