"""The lexicon file, and the checks that it passes when it is opened. docs/lexicon.md gives the format."""

import json
import mmap
import os
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

import xxhash

from fastcoref.errors import InputError
from fastcoref.lexicon.records import CHUNK_SIZE, MAX_COLUMNS
from fastcoref.lexicon.schema import LAYOUTS, TableSchema
from fastcoref.lexicon.stored import OFFSET_SIZE, StoredTable

VERSION = 1
MAGIC = b"\x89FCLEX\r\n"
END_MARK = b"FCLEXEND"
HEADER = struct.Struct("<8sI")  # magic, version
FOOTER = struct.Struct("<QQ8s")  # size of the contents, checksum of all that precedes the footer, end mark

_MAX_CONTENTS = 1 << 20


def bucket_count(entries: int) -> int:
    """Three records to a bucket fill about a cache line."""
    return entries // 3 + 1


def read_range(stream: BinaryIO, start: int, size: int) -> Iterator[bytes]:
    """Several of these may take turns on one stream."""
    for offset in range(start, start + size, CHUNK_SIZE):
        stream.seek(offset)
        yield stream.read(min(CHUNK_SIZE, start + size - offset))


@dataclass(frozen=True, slots=True)
class Section:
    """Where a table lies in its file, and what it holds."""

    layout: TableSchema
    entries: int
    totals: tuple[int, ...]  # of each column
    start: int
    records_size: int

    @property
    def end(self) -> int:
        return self.start + self.records_size + (bucket_count(self.entries) + 1) * OFFSET_SIZE


@dataclass(frozen=True, slots=True)
class LexiconFile:
    """A file that has passed the checks. It holds no descriptor, so thousands can wait to be merged."""

    path: str
    language: str
    checksum: int
    sections: dict[str, Section]

    @property
    def layouts(self) -> dict[str, TableSchema]:
        return {name: section.layout for name, section in self.sections.items()}

    def section(self, name: str) -> Section:
        if name not in self.sections:
            raise InputError(
                self.path, f"the lexicon has no table {name!r}; it has {', '.join(self.sections)}"
            )
        return self.sections[name]

    def records(self, name: str) -> Iterator[bytes]:
        """A table's records, read and not mapped: mapped pages would count as resident."""
        with open(self.path, "rb") as stream:
            yield from read_range(stream, self.sections[name].start, self.sections[name].records_size)

    def map_tables(self) -> dict[str, StoredTable]:
        with open(self.path, "rb") as stream:
            data = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))
        if len(data) < FOOTER.size or FOOTER.unpack(data[-FOOTER.size :])[1] != self.checksum:
            raise InputError(self.path, "the lexicon was replaced while it was being opened")
        return {
            name: StoredTable(data[section.start : section.end], section.records_size, len(section.totals))
            for name, section in self.sections.items()
        }


def check_file(path: str | os.PathLike[str]) -> LexiconFile:
    """Read a lexicon's table of contents, and refuse the file unless all of it is intact."""
    source = os.fspath(path)
    try:
        with open(source, "rb") as stream:
            _check_header(stream.read(HEADER.size), source)
            return _read_checked(stream, source)
    except OSError as error:
        raise InputError(source, f"cannot read the lexicon: {error.strerror or error}") from error


def _check_header(header: bytes, source: str) -> None:
    if not header:
        raise InputError(source, "the file is empty, so it is no lexicon")
    if not MAGIC.startswith(header[: len(MAGIC)]):
        raise InputError(source, "not a fastcoref lexicon; `fastcoref count` and `lexicon import` make them")
    if len(header) < HEADER.size:
        raise InputError(source, "the lexicon is truncated")
    version = HEADER.unpack(header)[1]
    if version > VERSION:
        raise InputError(
            source,
            f"the lexicon has format version {version}, newer than this fastcoref reads ({VERSION}); "
            "upgrade fastcoref",
        )


def _read_checked(stream: BinaryIO, source: str) -> LexiconFile:
    end = stream.seek(0, os.SEEK_END) - FOOTER.size
    stream.seek(max(end, 0))
    footer = stream.read(FOOTER.size)
    if end < HEADER.size or not footer.endswith(END_MARK):
        raise InputError(source, "the lexicon is truncated or damaged: its end mark is missing")
    contents_size, checksum, _ = FOOTER.unpack(footer)
    digest = xxhash.xxh3_64()
    for chunk in read_range(stream, 0, end):
        digest.update(chunk)
    if digest.intdigest() != checksum:
        raise InputError(source, "the lexicon is damaged: its checksum does not match")
    try:
        _require(contents_size <= min(end, _MAX_CONTENTS))
        tables_end = stream.seek(end - contents_size)
        contents = json.loads(stream.read(contents_size))
        _require(isinstance(contents["language"], str))
        return LexiconFile(source, contents["language"], checksum, _sections(contents["tables"], tables_end))
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(source, "the lexicon is damaged: its table of contents is malformed") from error


def _sections(tables: list[dict[str, Any]], end: int) -> dict[str, Section]:
    sections, start = {}, HEADER.size
    for table in tables:
        name, layout = table["name"], TableSchema(tuple(table["columns"]), bool(table["spelled"]))
        section = Section(layout, table["entries"], tuple(table["totals"]), start, table["records_size"])
        numbers = (section.entries, section.records_size, *section.totals)
        _require(all(isinstance(number, int) and 0 <= number < 2**64 for number in numbers))
        _require(all(isinstance(text, str) and text.isprintable() for text in (name, *layout.columns)))
        _require(0 < len(layout.columns) == len(section.totals) <= MAX_COLUMNS)
        _require(layout == LAYOUTS.get(name, layout))
        sections[name], start = section, section.end
    _require(start == end)
    return sections


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
