"""Which inputs go to which output file, and which output folders are safe."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fastcoref.errors import FastcorefError, UsageError
from fastcoref.io.formats import format_of, split_compression
from fastcoref.io.outputs import STDOUT
from fastcoref.io.overwriting import holds_data, real_name
from fastcoref.io.sources import Source
from fastcoref.io.storage import is_folder, is_url, without_query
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


def in_folder(
    folder: str, sources: Sequence[Source], suffix: str, *, force: bool = False
) -> list[Destination]:
    """A file for each source, below `folder` (which ends with a slash) as it is below its input folder.

    Where names would collide they keep more of the input's path, and then its extensions.
    """
    sources = _outside(folder, sources)
    paths = [source.relative or source.base_name.strip("<>") for source in sources]
    if _repeated(paths):
        locations = [
            without_query(source.location).replace("://", "/").replace(os.sep, "/").lstrip("/")
            for source in sources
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
    destinations = [
        Destination(folder + name, (source,)) for name, source in zip(names, sources, strict=True)
    ]
    is_resumed = is_folder(workspace_of(folder))  # the files there are then those of the interrupted run
    if not force and not is_resumed:
        _check_not_among_inputs(destinations)
    return destinations


def _check_not_among_inputs(destinations: Sequence[Destination]) -> None:
    """`story.txt` beside `story.conllu` is more likely its raw text than an earlier result."""
    sources = [destination.sources[0] for destination in destinations]
    folders = tuple({real_name(each.folder).rstrip("/") + "/" for each in sources if each.folder})
    beside = {real_name(os.path.dirname(each.location)) for each in sources if not each.folder and each.size}
    for destination in destinations:
        name = real_name(destination.name)
        if (name.startswith(folders) or posixpath.dirname(name) in beside) and holds_data(name):
            raise UsageError(
                f"{destination.name} exists among the inputs: choose another output folder, or pass --force"
            )


def _stem(path: str) -> str:
    plain = split_compression(path)[0]
    return os.path.splitext(plain)[0] if format_of(plain) else plain


def _repeated(names: Iterable[str]) -> set[str]:
    """Some file systems ignore case."""
    return {name for name, times in Counter(map(str.casefold, names)).items() if times > 1}


def _outside(folder: str, sources: Sequence[Source]) -> list[Source]:
    """The sources, less those that are only there because the output folder lies in an input folder."""
    roots = {source.folder: real_name(source.folder).rstrip("/") + "/" for source in sources if source.folder}
    prefix = real_name(folder).rstrip("/") + "/"
    if prefix in roots.values():
        raise UsageError(f"the output folder {folder} is also an input: choose another")

    def is_inside(source: Source) -> bool:
        root = roots.get(source.folder)
        return root is not None and prefix.startswith(root) and (root + source.relative).startswith(prefix)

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
