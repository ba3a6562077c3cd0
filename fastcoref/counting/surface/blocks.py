"""Raw text and n-gram files in blocks, which any thread can then scan."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import BinaryIO

from fastcoref.corpus.batch import Place
from fastcoref.corpus.markup.gutenberg import Frame
from fastcoref.corpus.markup.prose import Prose
from fastcoref.corpus.text.pages import OnBad, OnForeign, Page, checked_lines, pages_of, read_pages
from fastcoref.counting.surface.scanner import last_words
from fastcoref.io.formats import EXTRACTED, MARKUP, WHOLE_FILES
from fastcoref.io.sources import Source
from fastcoref.languages.language import Language

BLOCK_SIZE = 1 << 20

_LEAD_IN_WORDS = 3  # the longest pattern has one more: "he is a father"
_MAX_LEAD_IN = 1 << 16


@dataclass(frozen=True, slots=True)
class TextBlock:
    """Whole pages, one piece of a long page, or whole lines of an n-gram file."""

    place: Place
    data: bytes
    pages: Sequence[Page] = ()
    documents: int = 0  # pages that begin in it
    lead_in: int = 0  # bytes at the start of `data` that repeat the piece before
    escaped: bool = False  # the pages' line ends lay inside a JSON or Parquet value, not in the file
    prose: Prose | None = None  # what `data` is of the one page, if that has markup


def source_blocks(
    source: Source,
    *,
    on_bad: OnBad = None,
    first_line: int = 1,
    lang: Language | None = None,
    on_foreign: OnForeign = None,
) -> Iterator[TextBlock]:
    """The blocks of raw text or of n-grams. The keywords are those of `pages_of`."""
    if source.format == "ngrams":
        with source.open() as stream:
            yield from _lines(stream, source.name, first_line)
        return
    if source.format in (*MARKUP, *EXTRACTED):
        yield _document(source)
        return
    pages = pages_of(
        source, on_bad=on_bad, first_line=first_line, lang=lang, on_foreign=on_foreign, carry=False
    )
    yield from _blocks(pages, source.format)


def text_blocks(
    stream: BinaryIO, source: str, format: str, first_line: int = 1, on_bad: OnBad = None
) -> Iterator[TextBlock]:
    if format == "ngrams":
        return _lines(stream, source, first_line)
    return _blocks(read_pages(stream, source, format, on_bad, first_line, carry=False), format)


def _document(source: Source) -> TextBlock:
    from fastcoref.corpus.markup.documents import read_document

    text, prose, _ = read_document(source)
    data = prose.without_marks()
    data = Frame().hide(data, continues=False) or data
    page = Page(text, source.name, 1)
    return TextBlock(Place(source.name), data, [page], 1, escaped=source.format in EXTRACTED, prose=prose)


def _without_frames(pages: Iterator[Page]) -> Iterator[Page]:
    frame = Frame()
    for page in pages:
        story = frame.hide(page.data, page.continues)
        yield page if story is None else replace(page, data=story)


def _blocks(pages: Iterator[Page], format: str) -> Iterator[TextBlock]:
    pages = _without_frames(pages)
    return _pieces(pages) if format in WHOLE_FILES else _whole_pages(pages, format in ("jsonl", "parquet"))


def _pieces(pieces: Iterable[Page]) -> Iterator[TextBlock]:
    lead_in = b""
    for number, piece in enumerate(pieces):
        data = lead_in + piece.data
        place = Place(piece.source, piece.line, continues=piece.continues)
        yield TextBlock(place, data, [piece], int(number == 0), len(lead_in))
        lead_in = data[last_words(data, _LEAD_IN_WORDS) :]
        if len(lead_in) > _MAX_LEAD_IN:
            lead_in = b""


def _whole_pages(pages: Iterator[Page], escaped: bool) -> Iterator[TextBlock]:
    while group := _fill(pages):
        place = Place(group[0].source, group[0].line)
        yield TextBlock(place, b"".join([page.data for page in group]), group, len(group), 0, escaped)


def _fill(pages: Iterator[Page]) -> list[Page]:
    group, size = [], 0
    for page in pages:
        group.append(page)
        size += len(page.data) + 256  # empty pages take memory too
        if size >= BLOCK_SIZE:
            break
    return group


def _lines(stream: BinaryIO, source: str, line: int) -> Iterator[TextBlock]:
    for data in checked_lines(stream, source, line):
        following = line + data.count(b"\n")
        data = data.removeprefix(codecs.BOM_UTF8)
        yield TextBlock(Place(source, line), data if data.endswith(b"\n") else data + b"\n")
        line = following
