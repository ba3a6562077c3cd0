"""CSV with a header: a page for each row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from fastcoref.corpus.text.page import TEXT_FIELD, OnBad, Page, decode, no_text_field, record_page, reject
from fastcoref.errors import InputError

_DELIMITERS = ",;\t|"
_EXCEL_HINT = re.compile(r"sep=.\s*")


def csv_pages(
    pieces: Iterable[bytes], source: str, on_bad: OnBad, text_field: str | None, max_size: int
) -> Iterator[Page]:
    """`pieces` are whole lines. The delimiter is the one with which the header has the text's column."""
    csv.field_size_limit(max(csv.field_size_limit(), max_size))
    lines, before = _lines(pieces, source), 0
    for header in lines:
        if header.strip(_DELIMITERS + " \r\n") and not _EXCEL_HINT.fullmatch(header):
            break
        before += 1
    else:
        return
    text_field = text_field or TEXT_FIELD
    delimiter = _delimiter(header, text_field, source, before + 1)
    rows = csv.reader(chain([header], lines), delimiter=delimiter, strict=True)
    line = before + 1
    try:
        names = _names(next(rows), source, line)
        line = before + rows.line_num + 1
        for row in rows:
            if len(row) == len(names) and any(row):
                yield record_page(dict(zip(names, row, strict=True)), source, line, text_field)
            elif any(map(str.strip, row)):
                problem = f"the row has {len(row)} fields and the header {len(names)}"
                problem += f"; a text with {delimiter!r} or a line end in it must be in double quotes"
                reject(InputError(source, problem, line), on_bad)
            line = before + rows.line_num + 1
    except csv.Error as error:  # where the next row starts is then unknown, so this one cannot be skipped
        raise InputError(source, f"broken CSV ({error}); is a double quote unpaired?", line) from None


def _lines(pieces: Iterable[bytes], source: str) -> Iterator[str]:
    line = 1
    for piece in pieces:
        text = decode(piece, source, line)
        if (nul := text.find("\0")) >= 0:
            problem = "a NUL byte: the file is binary, or needs --encoding utf-16-le"
            raise InputError(source, problem, line + text.count("\n", 0, nul))
        yield from io.StringIO(text.removeprefix("\ufeff") if line == 1 else text, newline="")
        line += piece.count(b"\n")


def _delimiter(header: str, text_field: str, source: str, line: int) -> str:
    splits = {
        each: [name.strip() for name in next(csv.reader([header], delimiter=each))] for each in _DELIMITERS
    }
    for delimiter, names in splits.items():
        if text_field in names:
            return delimiter
    raise InputError(source, no_text_field(text_field, max(splits.values(), key=len)), line)


def _names(header: list[str], source: str, line: int) -> list[str]:
    names = [name.strip() or f"column {number}" for number, name in enumerate(header, 1)]
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(source, f"the header has {times} columns named {name!r}", line)
    return names
