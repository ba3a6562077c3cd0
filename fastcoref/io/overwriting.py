"""The checks that keep an output from destroying a file that it was not meant for."""

import os
import re
import stat
import sys
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress

from fastcoref.errors import InputError, UsageError
from fastcoref.io.atomic import is_special
from fastcoref.io.formats import format_of, split_compression
from fastcoref.io.outputs import STDOUT
from fastcoref.io.sources import STDIN, Source
from fastcoref.io.storage import absolute, as_name, is_folder, is_url, list_files, local_copy, open_range

LEXICON, MODEL = "lexicon", "model"

_LEXICON_MAGIC = b"\x89FCLEX"
_ZIP_MAGIC = b"PK\x03\x04"
_OUR_RESULTS = re.compile(rb'Entity=\(d\d+e\d+--|"clusters": ')
_SAMPLE_SIZE = 1 << 20
_ADVICE = "choose another name, or remove it first"


def check_distinct(
    outputs: Iterable[str], inputs: Iterable[str], *, kind: str | None = None, table: bool = False
) -> None:
    """Refuse an output that is also an input or another output, under whatever name, or that would replace
    a file of another kind. `kind` is LEXICON, MODEL, or None for text.

    Text does not replace a file in a folder among the `inputs` either, whether or not the run reads it.
    A `table` does not replace a file that is named like a corpus.
    """
    outputs, inputs = list(outputs), list(inputs)
    check_names_differ(outputs, inputs)
    folders = [name for name in inputs if name.endswith(("/", os.sep)) or os.path.isdir(name)]
    for name in filter(holds_data, outputs):
        if (found := _kind_of(name)) != kind:
            what = f"is not a {kind}" if kind else f"is a {found}"
            raise UsageError(f"the output {name} exists and {what}: {_ADVICE}")
        if table and format_of(name) not in (None, "text", "csv"):
            raise UsageError(f"the output {name} exists and is not a table: {_ADVICE}")
        if kind is None:
            _check_not_among(name, folders, inputs)


def check_names_differ(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    taken = {_identity(name): f"also an input ({name})" for name in inputs}
    for name in outputs:
        identity = _identity(name)
        if identity is not None and identity in taken:
            shown = "standard output" if name == STDOUT else f"the output {name}"
            raise UsageError(f"{shown} is {taken[identity]}: choose another")
        taken[identity] = "given twice"


def names_read(sources: Iterable[Source]) -> list[str]:
    """The files, and the input folders in which they were found, each with a slash at its end."""
    return list(dict.fromkeys(name for source in sources for name in (source.name, source.folder) if name))


def holds_data(name: str) -> bool:
    """Whether replacing the file would lose something."""
    if name == STDOUT or (not is_url(name) and is_special(name)):
        return False
    if not is_url(name):
        return os.path.isfile(name) and os.path.getsize(name) > 0
    with suppress(InputError):
        return not is_folder(name) and bool(list_files(name)[0].size)
    return False


def lies_in(name: str, folder: str) -> bool:
    return real_name(name).startswith(real_name(folder).rstrip("/") + "/")


def real_name(name: str | os.PathLike[str]) -> str:
    name = as_name(name)
    return absolute(name) if is_url(name) else os.path.realpath(name).replace(os.sep, "/")


def _kind_of(name: str) -> str | None:
    with open_range(name, 0, len(_LEXICON_MAGIC)) as stream:
        opening = stream.read(len(_LEXICON_MAGIC))
    if opening.startswith(_ZIP_MAGIC):
        with local_copy(name) as path, suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
            return MODEL if "header.json" in archive.namelist() else None
    return LEXICON if opening == _LEXICON_MAGIC else None


def _check_not_among(name: str, folders: Sequence[str], inputs: Sequence[str]) -> None:
    if folder := next((folder for folder in folders if lies_in(name, folder)), None):
        raise UsageError(f"the output {name} exists in the input folder {folder}: {_ADVICE}")
    # With the output's name forgotten, the shell makes `-o *.txt` into `-o a.txt b.txt c.txt`.
    alike = [other for other in inputs if _family(other) == _family(name)]
    if format_of(name) and len(alike) > 1 and name < min(alike) and not _is_our_result(name):
        raise UsageError(
            f"the output {name} exists and looks like one of the inputs, as if its name was left out: "
            + _ADVICE
        )


def _family(name: str) -> tuple[str, str]:
    return os.path.dirname(name), os.path.splitext(split_compression(name)[0])[1]


def _is_our_result(name: str) -> bool:
    with suppress(InputError), Source(name).open() as stream:
        return _OUR_RESULTS.search(stream.read(_SAMPLE_SIZE)) is not None
    return False


def _identity(name: str) -> object:
    """None for a terminal, a pipe or /dev/null, which cannot be overwritten."""
    if is_url(name):
        return name
    stream = {STDIN: sys.stdin, STDOUT: sys.stdout}.get(name)
    with suppress(OSError, ValueError):
        status = os.stat(name if stream is None else stream.fileno())
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return os.path.realpath(name) if stream is None else None
