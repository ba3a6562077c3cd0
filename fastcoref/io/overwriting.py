"""The checks that keep an output from destroying a file that it was not meant for."""

import os
import stat
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress

from fastcoref.errors import InputError, UsageError
from fastcoref.io.atomic import is_special
from fastcoref.io.outputs import STDOUT
from fastcoref.io.sources import STDIN, Source
from fastcoref.io.storage import absolute, as_name, is_folder, is_url, list_files, local_copy, open_range

LEXICON, MODEL = "lexicon", "model"

_LEXICON_MAGIC = b"\x89FCLEX"
_ZIP_MAGIC = b"PK\x03\x04"
_ADVICE = "choose another name, or pass --force"


def check_distinct(
    outputs: Iterable[str],
    inputs: Iterable[str],
    *,
    kind: str | None = None,
    force: bool = False,
) -> None:
    """Refuse an output that is also an input or another output, under whatever name.

    Without `force`, also refuse to replace a file of another `kind`, which is LEXICON, MODEL or None for
    text, and to replace a file in a folder among the `inputs` with text, whether or not the run reads it.
    """
    outputs, inputs = list(outputs), list(inputs)
    check_names_differ(outputs, inputs)
    for name in () if force else filter(holds_data, outputs):
        if (found := _kind_of(name)) != kind:
            what = f"is not a {kind}" if kind else f"is a {found}"
            raise UsageError(f"the output {name} exists and {what}: {_ADVICE}")
        folders = (each for each in inputs if each.endswith(("/", os.sep)) or os.path.isdir(each))
        if kind is None and (folder := next((each for each in folders if lies_in(name, each)), None)):
            raise UsageError(f"the output {name} exists in the input folder {folder}: {_ADVICE}")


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


def _identity(name: str) -> object:
    """None for a terminal, a pipe or /dev/null, which cannot be overwritten."""
    if is_url(name):
        return name
    stream = {STDIN: sys.stdin, STDOUT: sys.stdout}.get(name)
    with suppress(OSError, ValueError):
        status = os.stat(name if stream is None else stream.fileno())
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
    return os.path.realpath(name) if stream is None else None
