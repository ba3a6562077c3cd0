"""A file in any format with markup, read whole. Each format's library is imported when it is needed."""

from dataclasses import replace
from typing import NamedTuple

from fastcoref.corpus.markup.package import MAX_SIZE
from fastcoref.corpus.markup.prose import Prose
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.pages import pages_of
from fastcoref.errors import InputError
from fastcoref.io.formats import EXTRACTED
from fastcoref.io.sources import Source


class MarkedUp(NamedTuple):
    text: bytes  # what offsets index: the file itself, or what was extracted from it
    prose: Prose
    origin: Origin


def read_document(source: Source) -> MarkedUp:
    """For the MARKUP and EXTRACTED formats."""
    if source.format in EXTRACTED:
        return MarkedUp(*_extract(source), Origin(whole_file=True))
    text, has_mark = bytearray(), False
    for page in pages_of(source):
        text += page.data
        has_mark |= page.bom
        _check_size(len(text), source)
    origin = Origin(whole_file=True, byte_order_mark=has_mark, markup=source.format)
    data = bytes(text)
    return MarkedUp(data, read_prose(data, source.format, source.name), origin)


def read_prose(text: bytes, format: str, source: str) -> Prose:
    if format == "markdown":
        from fastcoref.corpus.markup.markdown import read_markdown

        return read_markdown(text)
    if format == "html":
        from fastcoref.corpus.markup.html import read_html

        return read_html(text)
    if format == "tei":
        from fastcoref.corpus.markup.tei import read_tei

        return read_tei(text, source)
    from fastcoref.corpus.markup.subtitles import read_subtitles

    return read_subtitles(text, source)


def _extract(source: Source) -> tuple[bytes, Prose]:
    stored = replace(source, encoding=None)
    if source.format == "eml":
        from fastcoref.corpus.markup.mail import read_mail

        with stored.open() as stream:
            data = stream.read(MAX_SIZE + 1)
        _check_size(len(data), source)
        return read_mail(data, source.name, source.encoding)
    with stored.open_seekable() as stream:
        if source.on_read is not None:
            source.on_read(source.size or 0)
        if source.format == "epub":
            from fastcoref.corpus.markup.epub import read_epub

            return read_epub(stream, source.name)
        from fastcoref.corpus.markup.docx import read_docx

        return read_docx(stream, source.name)


def _check_size(size: int, source: Source) -> None:
    if size > MAX_SIZE:
        problem = f"a file with markup is read whole, and this is over the limit of {MAX_SIZE >> 20} MB"
        raise InputError(source.name, f"{problem}; split it, or give --from text")
