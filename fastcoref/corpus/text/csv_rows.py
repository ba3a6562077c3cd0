"""CSV and TSV with a header: a page for each row."""

import csv
import io
from collections.abc import Iterable, Iterator

from fastcoref.corpus.text.page import TEXT_FIELD, OnBad, Page, decode, no_text_field, record_page
from fastcoref.corpus.text.table import DELIMITERS, MissingColumns, table_rows
from fastcoref.errors import InputError
from fastcoref.io.formats import split_compression


def csv_pages(
    pieces: Iterable[bytes], source: str, on_bad: OnBad, text_field: str | None, max_size: int
) -> Iterator[Page]:
    """`pieces` are whole lines."""
    csv.field_size_limit(max(csv.field_size_limit(), max_size))
    text_field = text_field or TEXT_FIELD
    # Any delimiter fits a header of one column. The file's name then decides.
    delimiters = "\t" + DELIMITERS if split_compression(source)[0].lower().endswith(".tsv") else DELIMITERS
    rows = table_rows(_lines(pieces, source), source, [text_field], delimiters=delimiters, on_bad=on_bad)
    try:
        for line, cells in rows:
            yield record_page(cells, source, line, text_field, size=sum(map(len, cells.values())))
    except MissingColumns as error:
        raise InputError(source, no_text_field(text_field, error.names), error.line) from None


def _lines(pieces: Iterable[bytes], source: str) -> Iterator[str]:
    line = 1
    for piece in pieces:
        text = decode(piece, source, line)
        if (nul := text.find("\0")) >= 0:
            problem = "a NUL byte: the file is binary, or needs --encoding utf-16-le"
            raise InputError(source, problem, line + text.count("\n", 0, nul))
        yield from io.StringIO(text.removeprefix("\ufeff") if line == 1 else text, newline="")
        line += piece.count(b"\n")
