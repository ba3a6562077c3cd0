"""From the inputs that a user names to streams of decompressed bytes."""

import io
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

from fastcoref.corpus.storage import Entry, describe, list_files, open_stored
from fastcoref.errors import FastcorefWarning, InputError, UsageError

STDIN = "<stdin>"
COMPRESSIONS = ("gz", "zst", "xz", "bz2")

# How the files of each format are named, in lower case and without the compression's extension.
_NAMES = {
    "conllu": r".*\.conll(u|up|x|-u)?",
    "text": r".*\.te?xt",
    "jsonl": r".*\.(jsonl|ndjson|json)",
    "wet": r".*\.wet",
    "ngrams": r"\dgm-\d+|googlebooks-.*\dgram.*|\d-\d+-of-\d+|.*\.ngrams",
    "conll2012": r".*(_conll|\.conll2012)",
}
FORMATS = tuple(_NAMES)


@dataclass(frozen=True, slots=True)
class Source:
    """An input file, or a range of a plain one."""

    name: str  # a path, a URL or STDIN
    format: str = "conllu"
    size: int | None = None  # bytes as stored; None for what can be read only once
    stamp: str = ""  # changes when the file does
    relative: str = ""  # the path below the folder in which it was found
    start: int = 0
    end: int | None = None

    def open(self) -> BinaryIO:
        """The decompressed bytes. Whatever goes wrong in reading them is an InputError."""
        return io.BufferedReader(SourceReader(self))


class SourceReader(io.RawIOBase):
    def __init__(self, source: Source) -> None:
        from xopen import xopen

        self._source = source
        self._stored: Any = io.BytesIO()
        self._left = sys.maxsize if source.end is None else source.end - source.start
        with self._explaining():
            self._stored = sys.stdin.buffer if source.name == STDIN else open_stored(source.name)
            if source.start or source.end:
                self._stored.seek(source.start)
                self._stream = self._stored
            else:
                self._stream = xopen(self._stored, "rb", threads=0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._explaining():
            count = self._stream.readinto(memoryview(buffer).cast("B")[: self._left])
        self._left -= count
        return count

    def close(self) -> None:
        if self._source.name != STDIN:
            self._stored.close()
        super().close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except EOFError as error:
            raise InputError(self._source.name, "the compressed file is truncated") from error
        except Exception as error:  # each codec and storage back end has exceptions of its own
            raise InputError(self._source.name, f"cannot read: {describe(error)}") from error


def find_sources(
    inputs: Iterable[str | os.PathLike[str]], format: str | None = None, *, mixed: bool = False
) -> list[Source]:
    """The files that `inputs` name: files, folders, fsspec URLs, and `-` for standard input.

    Without `format` a file's name tells it, and a name that tells nothing means CoNLL-U. Of a folder that
    holds CoNLL-U only that is taken, unless `mixed`: treebanks come with their raw text and a licence.
    """
    if format is not None and format not in FORMATS:
        raise UsageError(f"unknown input format {format!r}; choose from {', '.join(FORMATS)}")
    sources = []
    for name in map(os.fspath, inputs):
        entries = [Entry(STDIN, "", None, "")] if name == "-" else list_files(name)
        if len(entries) != 1 or entries[0].relative:
            entries = _choose(name, entries, format, mixed)
        sources += [
            Source(e.name, format or format_of(e.name) or "conllu", e.size, e.stamp, e.relative)
            for e in entries
        ]
    return sources


def split_compression(name: str) -> tuple[str, str | None]:
    """`a.conllu.GZ` gives `("a.conllu", "gz")`."""
    stem, _, extension = name.rpartition(".")
    return (stem, extension.lower()) if stem and extension.lower() in COMPRESSIONS else (name, None)


def format_of(name: str) -> str | None:
    base = split_compression(os.path.basename(name))[0].lower()
    return next((format for format, pattern in _NAMES.items() if re.fullmatch(pattern, base)), None)


def _choose(folder: str, entries: list[Entry], format: str | None, mixed: bool) -> list[Entry]:
    formats = [format_of(entry.name) for entry in entries]
    wanted: set[str | None] = set(FORMATS)
    if format is not None:
        wanted = {format} if format in formats else set(formats)
    elif "conllu" in formats and not mixed:
        wanted = {"conllu"}
    chosen = [entry for entry, found in zip(entries, formats, strict=True) if found in wanted]
    left = [entry.relative for entry, found in zip(entries, formats, strict=True) if found not in wanted]
    if not chosen:
        hint = "no file's name tells its format (.conllu, .txt, .jsonl): give --from"
        raise InputError(folder, hint if entries else "the folder holds no files")
    if left:
        names = ", ".join(left[:3]) + (f" and {len(left) - 3:,} more" if len(left) > 3 else "")
        warnings.warn(f"{folder}: left out files of other formats: {names}", FastcorefWarning, stacklevel=3)
    return chosen
