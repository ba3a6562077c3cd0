"""Delimited text with a header, as spreadsheets, data frames and scripts save it."""

import csv
import io
import re
import warnings
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Self

from fastcoref.corpus.text.page import OnBad, decode, reject
from fastcoref.errors import FastcorefWarning, InputError

DELIMITERS = ",;\t|"
_HEADER_LINES = 100  # in which the header is looked for
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*')


class Row(NamedTuple):
    line: int  # at which it starts
    cells: dict[str, str]  # by the name of their column


class MissingColumns(InputError):
    """No header has the columns that were asked for. The caller knows what to advise."""

    names: Sequence[str] = ()  # those of the first row


class _Header(NamedTuple):
    names: list[str]
    named: int  # columns up to the last that has a name
    delimiter: str
    is_spaced: bool  # a space follows each delimiter, as in a table that was typed
    stop: int  # the lines up to its end


class _Lines:
    """Numbered lines, of which those of the current row can be read again."""

    def __init__(self, lines: Iterator[str], before: int) -> None:
        self._lines, self._again = lines, deque[str]()
        self.before = before  # how many lines precede the current row
        self.of_row: list[str] = []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self.of_row.append(line)
        return line

    def start_row(self) -> int:
        self.before += len(self.of_row)
        self.of_row = []
        return self.before + 1

    def keep_first(self) -> str:
        """End the current row with its first line."""
        self._again.extendleft(reversed(self.of_row[1:]))
        del self.of_row[1:]
        return self.of_row[0]


def read_table(path: str, required: Sequence[str]) -> Iterator[Row]:
    """The rows of a small file that a person edits: empty rows are left out, and so may be the last cells."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot read: {error.strerror}") from error
    lines = io.StringIO(decode(data, path, recodable=False).removeprefix("\ufeff"), newline="")
    rows = table_rows(lines, path, required, short_rows=True)
    return (row for row in rows if any(map(str.strip, row.cells.values())))


def table_rows(
    lines: Iterable[str],
    source: str,
    required: Sequence[str],
    *,
    delimiters: str = DELIMITERS,
    short_rows: bool = False,
    on_bad: OnBad = None,
) -> Iterator[Row]:
    """The rows below the header. The `required` columns may be in any case, and get the given spelling.

    The delimiter is the first of `delimiters` with which the header has those columns.
    """
    lines = iter(lines)
    opening = list(islice(lines, _HEADER_LINES))
    header = _find_header(opening, source, required, delimiters)
    if header is None:
        return
    names, width = header.names, len(header.names)
    numbered = _Lines(chain(opening[header.stop :], lines), header.stop)
    padding = list[range]()  # the lines of rows that hold only delimiters; below the last row they are none
    for line, cells in _cells(numbered, header, source, on_bad):
        if len(cells) == width > 1 and not any(cells):
            start = padding.pop().start if padding and padding[-1].stop == line else line
            padding.append(range(start, line + 1))
            continue
        is_filled = any(map(str.strip, cells))
        if len(cells) != width and not is_filled:
            continue
        yield from (
            Row(empty, dict.fromkeys(names[: header.named], "")) for empty in chain.from_iterable(padding)
        )
        padding.clear()
        if short_rows:
            cells += [""] * (width - len(cells))
        if len(cells) < header.named or any(map(str.strip, cells[width:])):
            problem = f"the row has {len(cells)} fields and the header {width}"
            problem += f"; a cell with {header.delimiter!r} or a line end in it must be in double quotes"
            reject(InputError(source, problem, line), on_bad)
        else:
            while len(cells) > header.named and not cells[-1]:  # a delimiter that ends the line
                cells.pop()
            yield Row(line, dict(zip(names, cells, strict=False)))


def _cells(lines: _Lines, header: _Header, source: str, on_bad: OnBad) -> Iterator[tuple[int, list[str]]]:
    """Each row's first line and cells. After a broken row, reading goes on at its second line."""
    delimiter, width = header.delimiter, len(header.names)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=header.is_spaced, strict=True)
    while True:
        line, problem = lines.start_row(), ""
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            problem = f"broken CSV ({error}); a double quote inside a quoted cell must be doubled"
        if delimiter == "\t" and _is_unquoted(lines.of_row, None if problem else cells, width):
            yield line, lines.keep_first().rstrip("\r\n").split("\t")
        elif problem:
            lines.keep_first()
            reject(InputError(source, problem, line), on_bad)
        else:
            yield line, cells


def _is_unquoted(lines: list[str], cells: list[str] | None, width: int) -> bool:
    """Whether a row's quotation marks are its text's own, as in TSV that a script or a database wrote.

    `cells` is what the `lines` give if the marks quote cells, as a spreadsheet's do, or None if they cannot.
    """
    if lines[0].count("\t") != width - 1:
        return False
    if cells is None or len(cells) != width:
        return True
    return len(lines) > 1 and width > 1 and all(line.count("\t") == width - 1 for line in lines)


def _find_header(lines: list[str], source: str, required: Sequence[str], delimiters: str) -> _Header | None:
    """The first row with the required columns, or None in an empty file. Only titles may stand above it."""
    filled = [at for at, line in enumerate(lines) if line.strip(DELIMITERS + " \r\n")]
    if filled and (hint := _EXCEL_HINT.fullmatch(lines[filled[0]])):
        delimiters, filled = hint[1], filled[1:]
    if not filled:
        return None
    for place, start in enumerate(filled):
        for delimiter in delimiters:
            names, stop = _row_at(lines, start, delimiter)
            spelled = _spelled(names, required)
            if spelled is None:
                continue
            titles = [_row_at(lines, above, delimiter)[0] for above in filled[:place]]
            if any(sum(map(bool, title)) >= len(names) for title in titles):
                continue  # a row as wide as this one is no title
            if titles:
                message = f"{source}: left out the lines above the header, which is line {start + 1}"
                warnings.warn(message, FastcorefWarning, stacklevel=2)
            named = max(number for number, name in enumerate(names, 1) if name)
            is_spaced = delimiter != "\t" and 0 < lines[start].count(f"{delimiter} ") == len(names) - 1
            return _Header(_distinct(spelled, source, start + 1), named, delimiter, is_spaced, stop)
    error = MissingColumns(source, f"the header must name the columns {', '.join(required)}", filled[0] + 1)
    error.names = max((_row_at(lines, filled[0], delimiter)[0] for delimiter in delimiters), key=len)
    raise error


def _row_at(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The trimmed cells of the row that starts at a line, and the line after it."""
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(reader)], start + reader.line_num
    except csv.Error:
        return [], start + 1


def _spelled(names: list[str], required: Sequence[str]) -> list[str] | None:
    """The names with the required ones spelled as given, or None if one of those is missing."""
    names = names.copy()
    for wanted in required:
        if wanted not in names:
            alike = [at for at, name in enumerate(names) if name.casefold() == wanted.casefold()]
            if len(alike) != 1:
                return None
            names[alike[0]] = wanted
    return names


def _distinct(header: list[str], source: str, line: int) -> list[str]:
    names = [name or f"column {number}" for number, name in enumerate(header, 1)]
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(source, f"the header has {times} columns named {name!r}", line)
    return names
