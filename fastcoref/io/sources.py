"""From the inputs that a user names to streams of decompressed bytes."""

import functools
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

from fastcoref.errors import FastcorefError, InputError, UsageError
from fastcoref.io import storage
from fastcoref.io.folders import Partition, choose_files, partitions
from fastcoref.io.formats import (
    FORMATS,
    RECORDS,
    ZIPPED,
    format_of,
    is_tei,
    split_compression,
    unreadable_kind,
)
from fastcoref.io.storage import Entry, absolute, as_names, describe, list_files, without_query
from fastcoref.io.streams import Pipe, Recoded, XzStreams, codec_name

Path = str | os.PathLike[str]

STDIN = "<stdin>"
_NEVER_RECODED = ("wet", "parquet", *ZIPPED)

_XZ_MAGIC = b"\xfd7zXZ\0"
_COMPRESSED = (_XZ_MAGIC, b"\x1f\x8b", b"BZh", b"\x28\xb5\x2f\xfd")  # xz, gzip, bzip2, Zstandard
_MAGIC_SIZE = 512  # bytes that tell a file which we do not read
_SMALL_SIZE = 64 << 10
_OPENING_SIZE = 64 << 10  # bytes that tell the format where the name cannot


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
    on_lines: Callable[[int], None] | None = field(default=None, repr=False)  # and of the line feeds in them
    encoding: str | None = None  # None for UTF-8
    text_field: str | None = None  # the field or column that holds a record's text, if not `text`
    title_field: str = ""  # for a saved parse to record
    partition: Partition = ()  # fields that its path gives to each of its records
    has_company: bool = field(default=False, repr=False, compare=False)  # it is one input of several

    @property
    def base_name(self) -> str:
        """What the file is called below its input folder, or with no folder."""
        return self.relative or os.path.basename(without_query(self.name))

    @property
    def is_small(self) -> bool:
        """Whether it is a whole file that takes longer to open than to read."""
        is_whole = self.size is not None and not self.start and self.end is None
        return is_whole and (self.size or 0) <= _SMALL_SIZE and not split_compression(self.name)[1]

    @property
    def folder(self) -> str:
        """The input folder in which it was found, with its closing slash; "" for a file named directly."""
        return self.name[: -len(self.relative)] if self.relative else ""

    def open(self) -> BinaryIO:
        """The decompressed bytes, in UTF-8. What is wrong with the file is an InputError.

        That it has changed since it was listed is a FastcorefError, which no run skips.
        """
        if self.is_small and not self.encoding and (data := _read_at_once(self)) is not None:
            return io.BytesIO(data)
        reader = _Reader(self)
        return io.BufferedReader(Recoded(reader, self.encoding, self.name) if self.encoding else reader)

    @contextmanager
    def open_seekable(self) -> Iterator[BinaryIO]:
        """The same bytes, by way of a temporary copy unless this is a plain local file."""
        place = self.location or self.name
        with ExitStack() as stack:
            if self.size and not storage.is_url(place) and not split_compression(self.name)[1]:
                try:
                    stream = stack.enter_context(open(place, "rb"))
                except OSError as error:
                    raise _explained(self, error) from error
            else:
                stream = stack.enter_context(tempfile.TemporaryFile())  # type: ignore[arg-type]
                with replace(self, on_read=None).open() as stored:
                    shutil.copyfileobj(stored, stream)
            yield stream
        self.check_unchanged()

    def check_unchanged(self) -> None:
        place = self.location or self.name
        if self.size is not None and self.stamp and storage.has_changed(place, self.size, self.stamp):
            raise _changed(self)


def _read_at_once(source: Source) -> bytes | None:
    """A small, plain, local file with nothing wrong. Any other is left to `_Reader`, which takes longer."""
    if not source.stamp or not source.location or storage.is_url(source.location) or source.on_lines:
        return None
    try:
        with open(source.location, "rb", buffering=0) as file:
            data = file.read(_SMALL_SIZE + 1)
    except OSError:
        return None
    if len(data) != source.size or data.startswith(_COMPRESSED) or unreadable_kind(data[:_MAGIC_SIZE]):
        return None
    source.check_unchanged()
    if source.on_read is not None:
        source.on_read(len(data))
    return data


def _changed(source: Source) -> FastcorefError:
    return FastcorefError(f"{source.name} changed while it was being read; run the command again")


def _explained(source: Source, error: Exception) -> FastcorefError:
    """Each codec and storage back end has exceptions of its own."""
    with suppress(InputError, OSError):
        source.check_unchanged()
    if isinstance(error, EOFError):
        return InputError(source.name, "the compressed file is truncated")
    if isinstance(error, FileNotFoundError) and os.path.islink(source.location):
        return InputError(source.name, f"a link to {os.readlink(source.location)}, which is not there")
    return InputError(source.name, f"cannot read: {describe(error)}")


class _Stored(io.BufferedReader):
    """Python's bzip2 reader takes a damaged member for trailing junk, and stops without a word.

    At a true end, its last read has come back empty.
    """

    abandoned = False

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self.abandoned = bool(data)
        return data


class _Counted(io.RawIOBase):
    """The stored bytes of a source, up to the end of its range. Fewer than were listed are an error."""

    def __init__(self, source: Source) -> None:
        self._source, self._position = source, source.start
        self._raw: Any = None
        if source.name == STDIN:
            self._raw = Pipe(sys.stdin.buffer, owned=False)
        else:
            self._raw = storage.open_range(source.location or source.name, source.start, source.end)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        source = self._source
        room = buffer if source.end is None else memoryview(buffer)[: source.end - self._position]
        count = self._raw.readinto(room)
        self._position += count
        if not count:
            source.check_unchanged()
            if source.stamp and self._position < min(source.size or 0, source.end or sys.maxsize):
                raise FastcorefError(
                    f"{source.name} ended after {self._position:,} of its {source.size:,} bytes; "
                    "run the command again"
                )
        if source.on_read is not None:
            source.on_read(count)
        if source.on_lines is not None:
            source.on_lines(bytes(buffer[:count]).count(b"\n"))
        return count

    def close(self) -> None:
        if self._raw is not None:
            self._raw.close()
        super().close()


class _Reader(io.RawIOBase):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._compression = split_compression(source.name)[1]
        self._is_checked = source.start > 0 or source.format in ("parquet", *ZIPPED)
        self._stored: Any = None
        with self._explaining():
            # Decompressors ask for little at a time, while plain bytes should pass the buffer by.
            self._stored = _Stored(
                _Counted(source), 256 << 10 if self._compression else io.DEFAULT_BUFFER_SIZE
            )
            self._stream = self._decompressed()

    def _decompressed(self) -> Any:
        if self._source.end is not None:
            return self._stored
        from xopen import xopen

        if self._compression and self._source.size == 0:
            raise EOFError
        if self._compression == "xz" or self._stored.peek(1).startswith(_XZ_MAGIC):
            return XzStreams(self._stored)
        return xopen(self._stored, "rb", threads=0, format=self._compression)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._explaining():
            count = self._stream.readinto(buffer)
            if not count and len(buffer) and self._stored.abandoned:
                raise OSError("the compressed data is damaged, or something else follows it")
        if not self._is_checked:
            self._is_checked, opening = True, bytes(buffer[: min(count, _MAGIC_SIZE)])
            if kind := unreadable_kind(opening):
                raise InputError(self._source.name, f"this is {kind}")
        return count

    def close(self) -> None:
        if self._stored is not None and not self.closed:
            self._stored.close()
        super().close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (FastcorefError, CancelledError):
            raise
        except Exception as error:
            raise _explained(self._source, error) from error


def find_sources(
    inputs: Path | Iterable[Path],
    format: str | None = None,
    *,
    mixed: bool = False,
    encoding: str | None = None,
    text_field: str | None = None,
) -> list[Source]:
    """The files that `inputs` name: files, folders, fsspec URLs, and `-` for standard input.

    Without `format` a file's name tells it, and a name that tells nothing means CoNLL-U. With `mixed`, the
    raw text in a folder is taken even if there is CoNLL-U too.
    """
    if format is not None and format not in FORMATS:
        raise UsageError(f"unknown input format {format!r}; choose from {', '.join(FORMATS)}")
    encoding, found = codec_name(encoding), list[tuple[Entry, Partition]]()
    told = functools.cache(functools.partial(_told_format, encoding=encoding))
    for name in as_names(inputs):
        entries = [Entry(STDIN, "", None, "")] if name == "-" else list_files(name)
        if len(entries) != 1 or entries[0].relative:
            entries = choose_files(name, entries, format, mixed, told)
        found += zip(entries, partitions(entries), strict=True)
    sources = []
    for entry, partition in found:
        its_format = format or told(entry) or "conllu"
        source = Source(
            entry.name,
            its_format,
            entry.size,
            entry.stamp,
            entry.relative,
            absolute(entry.name),
            encoding=None if its_format in _NEVER_RECODED else encoding,
            text_field=text_field,
            partition=partition if its_format in RECORDS else (),
            has_company=len(found) > 1,
        )
        sources.append(source)
    if not sources:
        raise UsageError("no input was given")
    if text_field is not None and not any(source.format in RECORDS for source in sources):
        raise UsageError(
            f"--text-field is for JSON Lines, CSV and Parquet, and {sources[0].name} is read as "
            f"{sources[0].format}; if it is not, give --from"
        )
    return sources


def _told_format(entry: Entry, encoding: str | None) -> str | None:
    """The format by a file's name, or by its first bytes where several formats share an extension."""
    name = split_compression(entry.name)[0].lower()
    if entry.size and name.endswith((".conll", ".xml")):
        with suppress(InputError), Source(entry.name, "text", entry.size, encoding=encoding).open() as stream:
            opening = stream.read(_OPENING_SIZE)  # after an error, its reader will meet that again
            if name.endswith(".xml") and is_tei(opening):
                return "tei"
            if name.endswith(".conll") and b"#begin document" in opening[:64]:
                return "conll2012"
    return format_of(entry.name)
