"""Which inputs go to which output file, and the checks that keep an output from destroying an input."""

import os
import posixpath
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from fastcoref.errors import FastcorefError, UsageError
from fastcoref.io.outputs import STDOUT
from fastcoref.io.sources import STDIN, Source, format_of, split_compression
from fastcoref.io.storage import absolute, is_folder, is_url
from fastcoref.runs.workspace import workspace_of


@dataclass(frozen=True, slots=True)
class Destination:
    name: str
    sources: tuple[Source, ...]


def names_folder(output: str, sources: Sequence[Source]) -> bool:
    """A name that is not there yet means a folder if it has no extension and there are several inputs."""
    if output == STDOUT:
        return False
    if output.endswith(("/", os.sep)) or is_folder(output):
        return True
    several = len(sources) > 1 or any(source.relative for source in sources)
    return several and not os.path.splitext(output)[1] and not os.path.exists(output)


def in_folder(folder: str, sources: Sequence[Source], suffix: str) -> list[Destination]:
    """A file for each source, below `folder` (which ends with a slash) as it is below its input folder.

    Where names would collide they keep more of the input's path, and then its extensions.
    """
    sources = _outside(folder, sources)
    paths = [source.relative or os.path.basename(source.name).strip("<>") for source in sources]
    if _repeated(paths):
        locations = [
            source.location.replace("://", "/").replace(os.sep, "/").lstrip("/") for source in sources
        ]
        common = posixpath.commonpath([posixpath.dirname(location) for location in locations])
        paths = [location.removeprefix(common).lstrip("/") for location in locations]
    names = [_stem(path) + suffix for path in paths]
    repeated = _repeated(names)
    names = [
        path + suffix if name.casefold() in repeated else name
        for name, path in zip(names, paths, strict=True)
    ]
    if twice := next((name for name, times in Counter(names).items() if times > 1), None):
        raise UsageError(f"{sources[names.index(twice)].name} is given twice")
    return [Destination(folder + name, (source,)) for name, source in zip(names, sources, strict=True)]


def _stem(path: str) -> str:
    plain = split_compression(path)[0]
    return os.path.splitext(plain)[0] if format_of(plain) else plain


def _repeated(names: Iterable[str]) -> set[str]:
    """Some file systems ignore case."""
    return {name for name, times in Counter(map(str.casefold, names)).items() if times > 1}


def _outside(folder: str, sources: Sequence[Source]) -> list[Source]:
    """The sources, less those that are only there because the output folder lies in an input folder."""
    prefix = absolute(folder).replace(os.sep, "/") + "/"

    def is_inside(source: Source) -> bool:
        location = source.location.replace(os.sep, "/")
        return location.startswith(prefix) and 0 < len(location) - len(prefix) < len(source.relative)

    inside = next(filter(is_inside, sources), None)
    if inside is not None and not is_folder(workspace_of(folder)):
        raise UsageError(f"the output folder lies in an input folder and holds {inside.name}: choose another")
    return [source for source in sources if not is_inside(source)]


def make_folders(destinations: Iterable[Destination]) -> None:
    for folder in {os.path.dirname(destination.name) for destination in destinations}:
        if not is_url(folder):
            try:
                os.makedirs(folder, exist_ok=True)
            except OSError as error:
                raise FastcorefError(f"{folder}: cannot make the folder: {error.strerror}") from error


def check_distinct(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    """Refuse an output that is also an input or another output, under whatever name."""
    taken = {_identity(name): f"also an input ({name})" for name in inputs}
    for name in outputs:
        identity = _identity(name)
        if identity is not None and identity in taken:
            shown = "standard output" if name == STDOUT else f"the output {name}"
            raise UsageError(f"{shown} is {taken[identity]}: choose another")
        taken[identity] = "given twice"


def _identity(name: str) -> object:
    """None for a terminal, a pipe or /dev/null, which cannot be overwritten."""
    if is_url(name):
        return name
    stream = {STDIN: sys.stdin, STDOUT: sys.stdout}.get(name)
    with suppress(OSError, ValueError):
        status = os.stat(name if stream is None else stream.fileno())
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return os.path.realpath(name) if stream is None else None
