"""Counts from text: our own export, or the list that Bergsma and Lin published."""

import codecs
import itertools
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

import numpy as np

from fastcoref.corpus.keys import fold
from fastcoref.counting.counter import Counter
from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.io.cells import read_cells
from fastcoref.io.sources import Source
from fastcoref.languages.language import GENDERS, Language
from fastcoref.lexicon.exporting import GENDER_HEADER
from fastcoref.lexicon.records import MAX_COLUMNS, MAX_TEXT
from fastcoref.lexicon.schema import LAYOUTS, SOURCES, TableSchema

_MEMORY = 600 << 20
_MAX_LINE = 1 << 16
_ROWS_AT_ONCE = 1 << 14
_PUBLISHED_LINE = re.compile(rb"[^\t]*\t *\d[\d.]*( +\d[\d.]*)+\s*")
_ZERO_DECIMALS = re.compile(r"(?<=\d)\.00?$")  # with three zeros it may be thousands
_HEX_KEY = re.compile(r"0x[0-9a-f]{16}")

Row = tuple[str, int, str, list[int]]  # table, first column, entry, counts


def import_counts(
    sources: Iterable[Source], language: Language, *, table: str = "gender", pattern: str = "possessive"
) -> Counter:
    """Add up exports of `table`, or lists in Bergsma and Lin's layout, whose counts go to `pattern`."""
    counter = Counter(language, memory=_MEMORY)
    if table == "gender":
        del counter.layouts["kinds"]  # an export does not tell names from common nouns
    else:
        counter.layouts.clear()  # or empty tables would hide the bundled ones
    for source in sources:
        with source.open() as stream:
            _import_lines(counter, _lines(stream, source.name), source.name, table, pattern)
    return counter


def _lines(stream: BinaryIO, source: str) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: stream.readline(_MAX_LINE), b""), 1):
        if number == 1 and (line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in line):
            raise InputError(source, "the file is UTF-16 or no text at all; give --encoding", number)
        if len(line) == _MAX_LINE:
            raise InputError(source, f"the line is longer than {_MAX_LINE:,} bytes", number)
        line = line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n")
        if b"\r" in line:
            raise InputError(
                source, "lines end with a carriage return alone; save it with LF or CRLF", number
            )
        if line.strip():
            yield number, line


def _import_lines(
    counter: Counter, lines: Iterator[tuple[int, bytes]], source: str, table: str, pattern: str
) -> None:
    first = next(lines, None)
    if first is None:
        raise InputError(source, "the file is empty")
    if table == "gender" and _PUBLISHED_LINE.fullmatch(first[1]):
        column = 4 * SOURCES.index(pattern)
        rows = _rows(
            lambda line: _published_row(line, column), _utf8(itertools.chain([first], lines), source), source
        )
        _add(counter, rows, back_off=False)  # the list has back-off lines of its own
        return
    try:
        header = [cell.strip().lower() for cell in read_cells(first[1].decode(errors="replace"))]
        read = _gender_reader(header) if table == "gender" else _table_reader(header, table, counter)
    except ValueError as error:
        raise InputError(source, str(error), first[0]) from error
    _add(counter, _rows(read, (line for line in lines if line[1] != first[1]), source), back_off=True)


def _rows(read: Callable[[str], Row], lines: Iterable[tuple[int, bytes]], source: str) -> Iterator[Row]:
    for number, line in lines:
        try:
            yield read(line.decode())
        except UnicodeDecodeError as error:
            raise InputError(
                source, "the line is not UTF-8; give --encoding, such as cp1252", number
            ) from error
        except ValueError as error:
            raise InputError(source, str(error), number) from error


def _utf8(lines: Iterable[tuple[int, bytes]], source: str) -> Iterator[tuple[int, bytes]]:
    """The published list has two lines that are not UTF-8, and so match no text."""
    skipped = first = 0
    for number, line in lines:
        if line.isascii() or line.decode(errors="ignore").encode() == line:
            yield number, line
        else:
            skipped, first = skipped + 1, first or number
    if skipped:
        others = f", and {skipped - 1:,} more like it" if skipped > 1 else ""
        warnings.warn(
            f"{source}:{first}: skipped a line that is not UTF-8{others}", FastcorefWarning, stacklevel=2
        )


def _published_row(line: str, column: int) -> Row:
    """`mary !` counts the phrases that begin with a word, and `! smith` those that end with it."""
    phrase, _, rest = line.partition("\t")
    if len(cells := rest.split()) != len(GENDERS):
        raise ValueError("expected a phrase, a tab and four counts set off by spaces")
    match phrase.split(" "):
        case [word, "!"]:
            return "given-names", 0, _entry(word), _counts(cells)
        case ["!", word]:
            return "last-words", 0, _entry(word), _counts(cells)
    return "gender", column, _entry(phrase), _counts(cells)


def _gender_reader(header: list[str]) -> Callable[[str], Row]:
    if any(header.count(name) != 1 for name in GENDER_HEADER):
        raise ValueError(
            f"expected the header {', '.join(GENDER_HEADER)} with tabs between, or Bergsma and Lin's "
            "phrase, tab and four counts; the export of another table needs --table"
        )
    places = [header.index(name) for name in GENDER_HEADER]

    def read(line: str) -> Row:
        cells = _cells(line, len(header))
        noun, pattern, *counts = (cells[place].strip(" ") for place in places)
        if pattern not in SOURCES:
            raise ValueError(f"unknown pattern {pattern!r}; the patterns are {', '.join(SOURCES)}")
        return "gender", 4 * SOURCES.index(pattern), _entry(noun), _counts(counts)

    return read


def _table_reader(header: list[str], table: str, counter: Counter) -> Callable[[str], Row]:
    layout = TableSchema(tuple(header[1:]), spelled=header[0] != "key")
    expected = counter.layouts.setdefault(table, LAYOUTS.get(table, layout))
    if header[0] not in ("noun", "entry", "key") or not 0 < len(layout.columns) <= MAX_COLUMNS:
        raise ValueError("expected the header that `lexicon export` prints")
    if layout != expected or not "".join([table, *header]).isprintable():
        raise ValueError(f"this is no export of {table!r}, whose columns are {', '.join(expected.columns)}")

    def read(line: str) -> Row:
        entry, *counts = _cells(line, len(header))
        if not layout.spelled and not _HEX_KEY.fullmatch(entry):
            raise ValueError(f"{entry!r} is not a key: expected 0x and 16 hexadecimal digits")
        return table, 0, _entry(entry), _counts(counts)

    return read


def _cells(line: str, expected: int) -> list[str]:
    if len(cells := read_cells(line)) != expected:
        raise ValueError(f"expected {expected} fields with tabs between, found {len(cells)}")
    return cells


def _entry(text: str) -> str:
    if not (text if text.isascii() else fold(text)).strip(" "):
        raise ValueError("the noun is empty")
    if len(text.encode()) > MAX_TEXT:
        raise ValueError(f"the noun is longer than {MAX_TEXT:,} bytes")
    return text


def _counts(cells: list[str]) -> list[int]:
    if not all(map(str.isdecimal, cells)):  # pandas and spreadsheets write 224 as 224.0
        cells = [_ZERO_DECIMALS.sub("", cell) for cell in cells]
    for cell in cells:
        if not cell.isdecimal() or (len(cell) > 19 and (len(cell) > 20 or int(cell) >= 2**64)):
            raise ValueError(f"{cell[:40]!r} is not a count: expected a whole number from 0 to 2^64 - 1")
    return list(map(int, cells))


def _add(counter: Counter, rows: Iterator[Row], *, back_off: bool) -> None:
    while block := list(itertools.islice(rows, _ROWS_AT_ONCE)):
        groups = defaultdict(list)
        for row in block:
            groups[row[:2]].append(row)
        for (table, column), group in groups.items():
            layout = counter.layouts[table]
            entries = [row[2] for row in group]
            counts = np.zeros((len(group), len(layout.columns)), np.uint64)
            counts[:, column : column + len(group[0][3])] = np.array([row[3] for row in group], np.uint64)
            if table == "gender" and back_off:
                counter.nouns.add_rows(entries, counts)
            elif layout.spelled:
                counter.add_counts(table, entries, counts)
            else:
                counter.add_counts(table, np.array([int(key, 16) for key in entries], np.uint64), counts)
        counter.spill_if_full()
