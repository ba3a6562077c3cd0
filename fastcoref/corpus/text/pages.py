"""Raw text as pages: a .txt file, a line of JSON Lines, or a record of a Common Crawl WET file."""

import codecs
import io
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, BinaryIO

from fastcoref.errors import InputError

PIECE_SIZE = 1 << 20  # a longer .txt file comes in pieces of about this many bytes
MAX_PAGE_SIZE = 64 << 20  # a line or a WET record
_MAX_HEADER_SIZE = 64 << 10

OnBad = Callable[[InputError], object] | None


@dataclass(frozen=True, slots=True)
class Page:
    data: bytes  # valid UTF-8, with its line ends as they were and no byte-order mark
    source: str
    line: int  # the line at which it starts
    fields: Mapping[str, Any] = field(
        default_factory=dict
    )  # a JSON line's other fields; a WET record's URL as `id`
    continues: bool = False  # the next Page is the next piece of this one
    bom: bool = False  # a .txt file's byte-order mark stood before it

    @property
    def text(self) -> str:
        return self.data.decode()


def read_pages(
    stream: BinaryIO, source: str, format: str, on_bad: OnBad = None, first_line: int = 1
) -> Iterator[Page]:
    """The pages of a stream whose format is text, jsonl or wet.

    Given `on_bad`, a JSON line or a WET record that is broken is handed to it and left out.
    """
    if format == "text":
        return _text_pages(stream, source, first_line)
    return {"jsonl": _json_pages, "wet": _wet_pages}[format](stream, source, on_bad, first_line)


def decode(data: bytes, source: str, line: int = 1) -> str:
    """The text of bytes that start at `line`, or an error that names the line where they are not UTF-8."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(source, "the file is UTF-16; save it as UTF-8", line)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        problem = f"byte 0x{data[error.start]:02X} is not UTF-8; save the file as UTF-8"
        raise InputError(source, problem, line + data.count(b"\n", 0, error.start)) from None


def reject(error: InputError, on_bad: OnBad) -> None:
    if on_bad is None:
        raise error
    on_bad(error)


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
            problem = "a NUL byte: the file is binary or UTF-16, not UTF-8 text"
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


def check_length(size: int, what: str, source: str, line: int) -> None:
    if size > MAX_PAGE_SIZE:
        raise InputError(source, f"the {what} is longer than the limit of {MAX_PAGE_SIZE >> 20} MB", line)


def _json_pages(stream: BinaryIO, source: str, on_bad: OnBad, first_line: int) -> Iterator[Page]:
    for line, data in enumerate(chain.from_iterable(map(io.BytesIO, whole_lines(stream))), first_line):
        check_length(len(data), "line", source, line)
        data = data.removeprefix(codecs.BOM_UTF8)
        if not data or data.isspace():
            continue
        try:
            page = _json_page(data, source, line)
        except InputError as error:
            reject(error, on_bad)
        else:
            yield page


def _json_page(data: bytes, source: str, line: int) -> Page:
    try:
        fields = json.loads(decode(data, source, line))
    except json.JSONDecodeError as error:
        problem = f"broken JSON at column {error.pos + 1} ({error.msg}); each line must hold one whole object"
        raise InputError(source, problem, line) from None
    except (RecursionError, ValueError):
        raise InputError(source, "the JSON is nested too deeply, or holds too long a number", line) from None
    if not isinstance(fields, dict):
        raise InputError(source, 'the line is not a JSON object such as {"text": "..."}', line)
    if "text" not in fields:
        raise InputError(source, f'no "text" field among {list(fields)[:10]}', line)
    text = fields.pop("text")
    if not isinstance(text, str):
        raise InputError(source, 'the "text" field is not a string', line)
    try:
        return Page(text.encode(), source, line, fields)
    except UnicodeEncodeError as error:
        problem = f'"text" holds half of a surrogate pair, \\u{ord(text[error.start]):04x}'
        raise InputError(source, problem, line) from None


def _wet_pages(stream: BinaryIO, source: str, on_bad: OnBad, line: int) -> Iterator[Page]:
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
        if headers.get("warc-type") == "conversion":
            try:
                decode(body, source, line)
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
