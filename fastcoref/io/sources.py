"""From the inputs that a user names to streams of decompressed bytes."""

import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

from fastcoref.errors import FastcorefWarning, InputError, UsageError
from fastcoref.io.storage import Entry, absolute, as_name, describe, list_files, open_stored

Path = str | os.PathLike[str]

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
    location: str = ""  # where to open it, if not at `name`
    start: int = 0
    end: int | None = None
    on_read: Callable[[int], None] | None = field(default=None, repr=False)  # hears of stored bytes consumed

    def open(self) -> BinaryIO:
        """The decompressed bytes. Whatever goes wrong in reading them is an InputError."""
        return io.BufferedReader(_Reader(self))


class _Stored(io.BufferedReader):
    """Python's xz and bzip2 readers take a damaged member for trailing junk, and stop without a word.

    At a true end, their last read has come back empty.
    """

    abandoned = False

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.abandoned = bool(data)
        return data


class _StandardInput(io.RawIOBase):
    """One read at a time. A loop of them in C would sleep on a quiet pipe with Ctrl-C still unhandled."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return sys.stdin.buffer.readinto1(buffer)  # type: ignore[union-attr]


class _Reader(io.RawIOBase):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._position = source.start
        self._compression = split_compression(source.name)[1]
        self._stored: Any = None
        try:
            raw: Any = (
                _StandardInput() if source.name == STDIN else open_stored(source.location or source.name)
            )
            # Decompressors ask for little at a time, while plain bytes should pass the buffer by.
            self._stored = _Stored(raw, 256 << 10 if self._compression else io.DEFAULT_BUFFER_SIZE)
            self._stream = self._decompressed()
        except Exception as error:
            raise self._explained(error) from error

    def _decompressed(self) -> Any:
        if self._source.end is not None:
            self._stored.seek(self._source.start)
            return self._stored
        from xopen import xopen

        if self._compression and self._source.size == 0:
            raise EOFError
        return xopen(self._stored, "rb", threads=0, format=self._compression)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        source, before = self._source, self._position
        room = buffer if source.end is None else memoryview(buffer)[: source.end - before]
        try:
            count = self._stream.readinto(room)
            if not count and len(room) and self._stored.abandoned:
                raise OSError("the compressed data is damaged, or something else follows it")
            is_plain = self._stream is self._stored or source.size is None
            self._position = before + count if is_plain else self._stored.tell()
        except Exception as error:
            raise self._explained(error) from error
        if source.on_read is not None:
            source.on_read(self._position - before)
        return count

    def close(self) -> None:
        if self._stored is not None and not self.closed:
            self._stored.close()
        super().close()

    def _explained(self, error: Exception) -> InputError:
        """Each codec and storage back end has exceptions of its own."""
        if isinstance(error, EOFError):
            return InputError(self._source.name, "the compressed file is truncated")
        return InputError(self._source.name, f"cannot read: {describe(error)}")


def find_sources(
    inputs: Path | Iterable[Path], format: str | None = None, *, mixed: bool = False
) -> list[Source]:
    """The files that `inputs` name: files, folders, fsspec URLs, and `-` for standard input.

    Without `format` a file's name tells it, and a name that tells nothing means CoNLL-U. Of a folder that
    holds CoNLL-U only that is taken, unless `mixed`: treebanks come with their raw text and a licence.
    """
    if format is not None and format not in FORMATS:
        raise UsageError(f"unknown input format {format!r}; choose from {', '.join(FORMATS)}")
    sources = []
    for name in map(as_name, [inputs] if isinstance(inputs, str | os.PathLike) else inputs):
        entries = [Entry(STDIN, "", None, "")] if name == "-" else list_files(name)
        if len(entries) != 1 or entries[0].relative:
            entries = _choose(name, entries, format, mixed)
        sources += [_source(entry, format) for entry in entries]
    if not sources:
        raise UsageError("no input was given")
    return sources


def split_compression(name: str) -> tuple[str, str | None]:
    """`a.conllu.GZ` gives `("a.conllu", "gz")`."""
    stem, _, extension = name.rpartition(".")
    return (stem, extension.lower()) if stem and extension.lower() in COMPRESSIONS else (name, None)


def format_of(name: str) -> str | None:
    base = split_compression(os.path.basename(name))[0].lower()
    return next((format for format, pattern in _NAMES.items() if re.fullmatch(pattern, base)), None)


def _source(entry: Entry, format: str | None) -> Source:
    source = Source(entry.name, "conllu", entry.size, entry.stamp, entry.relative, absolute(entry.name))
    # Files of both CoNLL-X and CoNLL-2012 are named .conll.
    if not format and entry.size and split_compression(entry.name)[0].lower().endswith(".conll"):
        with source.open() as stream:
            format = "conll2012" if b"#begin document" in stream.read(64) else None
    return replace(source, format=format or format_of(entry.name) or "conllu")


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
