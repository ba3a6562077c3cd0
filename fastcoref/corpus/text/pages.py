"""Raw text as pages: a whole file, a line of JSON Lines, a table's row, or a record of a WET file."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO, Protocol

from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.csv_rows import csv_pages
from fastcoref.corpus.text.page import OnBad, Page, decode, record_page, reject
from fastcoref.corpus.text.parquet_rows import parquet_pages
from fastcoref.errors import InputError
from fastcoref.io.formats import RAW_TEXT, WHOLE_FILES, split_compression
from fastcoref.io.sources import Source

PIECE_SIZE = 1 << 20  # a longer .txt file comes in pieces of about this many bytes
MAX_PAGE_SIZE = 64 << 20  # a line, a row or a WET record
_MAX_HEADER_SIZE = 64 << 10
_ARRAY = "a JSON array, where an object on each line is needed; convert it with jq -c '.[]'"

OnForeign = Callable[[], object] | None


class Labelled(Protocol):
    """A `Language`, as far as a reader needs it."""

    @property
    def iso3(self) -> tuple[str, ...]: ...


def pages_of(
    source: Source,
    *,
    on_bad: OnBad = None,
    first_line: int = 1,
    lang: Labelled | None = None,
    on_foreign: OnForeign = None,
    carry: bool = True,
) -> Iterator[Page]:
    """The pages of a source in any of the RAW_TEXT formats.

    Given `on_bad`, a line, row or record that is broken is handed to it and left out. Given `lang`, so is a
    WET record that is marked as mostly in another language, and `on_foreign` is called. A caller that has no
    use for the fields other than `id` saves time with `carry=False`.
    """
    if source.format not in RAW_TEXT:
        raise InputError(source.name, f"{source.format} input is not raw text")
    if source.partition:
        pages = pages_of(replace(source, partition=()), on_bad=on_bad, first_line=first_line, carry=carry)
        for page in pages:
            columns = {name: value for name, value in source.partition if name not in page.fields}
            yield replace(page, fields={**page.fields, **columns})
        return
    if source.format == "parquet":
        yield from parquet_pages(source, on_bad, carry)
        return
    with source.open() as stream:
        if source.format == "wet":
            iso3 = () if lang is None else lang.iso3
            yield from _wet_pages(stream, source.name, on_bad, first_line, iso3, on_foreign)
        else:
            yield from read_pages(
                stream, source.name, source.format, on_bad, first_line, source.text_field, carry
            )


def read_pages(
    stream: BinaryIO,
    source: str,
    format: str,
    on_bad: OnBad = None,
    first_line: int = 1,
    text_field: str | None = None,
    carry: bool = True,
) -> Iterator[Page]:
    """As `pages_of`, for a stream of UTF-8, in every language."""
    if format in WHOLE_FILES:
        return _text_pages(stream, source, first_line)
    if format == "csv":
        return csv_pages(checked_lines(stream, source), source, on_bad, text_field, MAX_PAGE_SIZE)
    if format == "wet":
        return _wet_pages(stream, source, on_bad, first_line)
    return _json_pages(stream, source, on_bad, first_line, text_field, carry)


def _text_pages(stream: BinaryIO, source: str, line: int) -> Iterator[Page]:
    data = stream.read(len(codecs.BOM_UTF8))
    if bom := data == codecs.BOM_UTF8:
        data = b""
    while True:
        while len(data) <= PIECE_SIZE and (more := stream.read(PIECE_SIZE)):
            data += more
        cut = _cut(data) if len(data) > PIECE_SIZE else len(data)
        piece, data = data[:cut], data[cut:]
        decode(piece, source, line)
        if (nul := piece.find(0)) >= 0:
            problem = "a NUL byte: the file is binary, or needs --encoding utf-16-le"
            raise InputError(source, problem, line + piece.count(b"\n", 0, nul))
        yield Page(piece, source, line, continues=bool(data), bom=bom)
        if not data:
            return
        line, bom = line + piece.count(b"\n"), False


def _cut(data: bytes) -> int:
    """Where a piece ends: after a paragraph if one is near, else a line, sentence, word or character."""
    for marks in ((b"\n\n", b"\n\r\n"), (b"\n",), (b". ",), (b" ", b"\t", b"\r")):
        for mark in marks:
            if (found := data.rfind(mark, PIECE_SIZE // 2, PIECE_SIZE)) >= 0:
                return found + len(mark)
    cut = PIECE_SIZE
    while cut > PIECE_SIZE - 3 and data[cut] & 0xC0 == 0x80:
        cut -= 1
    return cut


def whole_lines(stream: BinaryIO) -> Iterator[bytes]:
    """About a piece of whole lines at a time. A line is cut only where it has passed MAX_PAGE_SIZE."""
    while data := stream.read(PIECE_SIZE):
        yield data + stream.readline(MAX_PAGE_SIZE + 1)


def checked_lines(stream: BinaryIO, source: str, line: int = 1) -> Iterator[bytes]:
    """The same pieces, but a line that is too long is an error."""
    for data in whole_lines(stream):
        line += data.count(b"\n")
        check_length(len(data) - data.rfind(b"\n") - 1, "line", source, line)
        yield data


def check_length(size: int, what: str, source: str, line: int) -> None:
    if size > MAX_PAGE_SIZE:
        raise InputError(source, f"the {what} is longer than the limit of {MAX_PAGE_SIZE >> 20} MB", line)


def _json_pages(
    stream: BinaryIO, source: str, on_bad: OnBad, first_line: int, text_field: str | None, carry: bool
) -> Iterator[Page]:
    loads = exact_json.loads if carry else json.loads
    is_first = first_line == 1
    for line, data in enumerate(chain.from_iterable(map(io.BytesIO, whole_lines(stream))), first_line):
        data = data.removeprefix(codecs.BOM_UTF8)
        if not data or data.isspace():
            continue
        if is_first:
            _check_opening(data, source, line)
            is_first = False
        check_length(len(data), "line", source, line)
        try:
            page = record_page(
                _json_object(data, source, line, loads), source, line, text_field, size=len(data)
            )
        except InputError as error:
            reject(error, on_bad)
        else:
            yield page


def _check_opening(data: bytes, source: str, line: int) -> None:
    """Some faults are the whole file's, and skipping them line by line would hide that."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        decode(data, source, line)
    if b"\0" in data[:2]:
        raise InputError(source, "a NUL byte: the file is binary, or needs --encoding utf-16-le", line)
    data, is_json = data.strip(), split_compression(source)[0].lower().endswith(".json")
    if data.startswith(b"[") and (is_json or data == b"["):
        raise InputError(source, f"the file is {_ARRAY}", line)
    if data == b"{" and is_json:
        raise InputError(source, "an object must stand on one line; convert the file with jq -c .", line)


def _json_object(data: bytes, source: str, line: int, loads: Callable[[str], object]) -> dict[str, object]:
    try:
        fields = loads(decode(data, source, line))
    except (json.JSONDecodeError, exact_json.JSONDecodeError) as error:
        problem = f"broken JSON at column {error.pos + 1} ({error.msg}); each line must hold one whole object"
        raise InputError(source, problem, line) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise InputError(source, "the JSON is nested too deeply, or holds too long a number", line) from None
    if not isinstance(fields, dict):
        problem = 'the line is not a JSON object such as {"text": "..."}'
        raise InputError(source, f"{problem}, but {_ARRAY}" if isinstance(fields, list) else problem, line)
    return fields


def _wet_pages(
    stream: BinaryIO,
    source: str,
    on_bad: OnBad,
    line: int,
    iso3: tuple[str, ...] = (),
    on_foreign: OnForeign = None,
) -> Iterator[Page]:
    while opening := stream.readline(_MAX_HEADER_SIZE):
        if opening.isspace():
            line += 1
            continue
        if not opening.removeprefix(codecs.BOM_UTF8).startswith(b"WARC/"):
            problem = (
                "expected a record that opens with WARC/1.0: not a WET file, or a wrong Content-Length above"
            )
            raise InputError(source, problem, line)
        headers, header_lines = _wet_headers(stream, source, line)
        body = _wet_body(stream, headers.get("content-length", ""), source, line)
        if headers.get("warc-type") == "response":
            raise InputError(
                source, "a WARC file of raw responses; use the crawl's WET files of plain text", line
            )
        line += header_lines
        # Up to three languages, by their share of the page.
        language = headers.get("warc-identified-content-language", "").partition(",")[0].strip().lower()
        if headers.get("warc-type") == "conversion" and iso3 and language not in ("", *iso3):
            if on_foreign is not None:
                on_foreign()
        elif headers.get("warc-type") == "conversion":
            try:
                decode(body, source, line, recodable=False)
            except InputError as error:
                reject(error, on_bad)
            else:
                url = headers.get("warc-target-uri")
                yield Page(body, source, line, {"id": url} if url else {})
        line += body.count(b"\n") + 1


def _wet_headers(stream: BinaryIO, source: str, line: int) -> tuple[dict[str, str], int]:
    """A record's headers, and how many lines stand before its body."""
    headers, lines, room = {}, 2, _MAX_HEADER_SIZE
    while not (header := stream.readline(room)).isspace():
        room -= len(header)
        if not header:
            raise InputError(source, "the record's headers are cut short, or longer than 64 KB", line)
        name, _, value = header.decode(errors="replace").partition(":")
        headers[name.lower()] = value.strip()
        lines += 1
    return headers, lines


def _wet_body(stream: BinaryIO, length: str, source: str, line: int) -> bytes:
    if not length.isdecimal() or len(length) > 20:
        raise InputError(source, "the record has no valid Content-Length", line)
    check_length(int(length), "record", source, line)
    body = stream.read(int(length))
    if len(body) < int(length) or stream.readline(_MAX_HEADER_SIZE).strip():  # a line end follows the text
        raise InputError(source, "the record's text is not as long as its Content-Length says", line)
    return body
