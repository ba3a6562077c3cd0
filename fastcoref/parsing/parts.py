"""Every kind of raw input as parts: documents, or pieces of one that is too long to hold at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from fastcoref.corpus.gold.conll2012 import GoldSentence, read_conll2012
from fastcoref.corpus.markup.gutenberg import Frame
from fastcoref.corpus.markup.prose import Prose, plain_prose
from fastcoref.corpus.origin import CONLL2012, SENTENCES, TURNS, Origin
from fastcoref.corpus.text.page import OnBad, Page, Turn
from fastcoref.corpus.text.pages import OnForeign, pages_of
from fastcoref.corpus.text.shapes import TOKEN_GAP
from fastcoref.io.formats import EXTRACTED, MARKUP, WHOLE_FILES
from fastcoref.io.sources import Source
from fastcoref.languages import get_language
from fastcoref.parsing.builtin.tokeniser import find_cut


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    origin: Origin
    data: bytes
    line: int = 1  # of the user's file
    is_verbatim: bool = True  # its line breaks are the file's, and not escaped in a record
    continues: bool = False  # the next part is the next piece of this document
    sentences: Sequence[GoldSentence] = ()  # if it is tokenised
    turns: Sequence[Turn] = ()
    size: int = 0  # about how many bytes its record has, with all its fields
    prose: Prose | None = None  # what there is to read in the data, unless that is all of it

    @property
    def is_plain(self) -> bool:
        return self.prose is None or self.prose.is_plain

    @property
    def has_speeches(self) -> bool:
        """Whether its markup says who speaks."""
        return self.prose is not None and bool(self.prose.speeches)


def source_parts(
    source: Source, lang: str, first_line: int = 1, on_bad: OnBad = None, on_foreign: OnForeign = None
) -> Iterator[Part]:
    if source.format == "conll2012":
        yield from _gold_parts(source)
        return
    name = source.base_name
    if source.format in (*MARKUP, *EXTRACTED):
        from fastcoref.corpus.markup.documents import read_document

        text, prose, origin = read_document(source)
        yield Part(one_line(name), origin, text, is_verbatim=source.format in MARKUP, prose=prose)
        return
    for page in pages_of(
        source, on_bad=on_bad, first_line=first_line, lang=get_language(lang), on_foreign=on_foreign
    ):
        if source.format in WHOLE_FILES:
            origin = Origin(whole_file=True, byte_order_mark=page.bom)
            yield Part(one_line(name), origin, page.data, page.line, continues=page.continues)
        else:
            given = page.fields.get("id")
            document = one_line(f"{name}:{page.line}" if given is None else str(given))
            part = page_part(page, document, is_verbatim=source.format == "wet")
            if source.title_field:
                part = replace(part, origin=replace(part.origin, title_field=source.title_field))
            yield part


def page_part(page: Page, document: str, *, is_verbatim: bool = False) -> Part:
    fields = {} if document and dict(page.fields) == {"id": document} else page.fields
    part = Part(document, Origin(fields), page.data, page.line, is_verbatim, size=page.size)
    if page.sentences is not None:
        return replace(
            part,
            origin=Origin(fields, shape=SENTENCES),
            sentences=[GoldSentence(None, words=list(words)) for words in page.sentences if words],
        )
    if page.turns is not None:
        return replace(part, origin=Origin(fields, shape=TURNS), turns=page.turns)
    return part


def in_pieces(parts: Iterable[Part], size: int) -> Iterator[Part]:
    """Running text in pieces of at least `size` bytes, cut by its content and not by how it was read."""
    held = None
    for part in parts:
        if part.origin.shape:
            yield part
            continue
        if part.prose is not None:
            yield from _prose_pieces(part, part.prose, size)
            continue
        part = part if held is None else replace(held, data=held.data + part.data, continues=part.continues)
        start, line = 0, part.line
        while len(part.data) - start > size and (cut := find_cut(memoryview(part.data)[start:], size)):
            piece = part.data[start : start + cut]
            yield replace(part, data=piece, line=line, continues=True)
            start, line = start + len(piece), line + part.is_verbatim * piece.count(b"\n")
        rest = replace(part, data=part.data[start:], line=line) if start else part
        held = rest if part.continues else None
        if held is None:
            yield rest


def _prose_pieces(part: Part, prose: Prose, size: int) -> Iterator[Part]:
    """The whole document has been read, so an element that straddles a cut is none the worse for it."""
    start, source_start, line = 0, 0, part.line
    while len(prose.text) - start > size and (cut := find_cut(memoryview(prose.text)[start:], size)):
        source_end = max(int(prose.source_starts(np.array([start + cut]))[0]), source_start)
        data, piece = part.data[source_start:source_end], prose.piece(start, start + cut, source_start)
        yield replace(part, data=data, line=line, continues=True, prose=piece)
        start, source_start, line = start + cut, source_end, line + part.is_verbatim * data.count(b"\n")
    rest = prose.piece(start, len(prose.text), source_start) if start else prose
    yield replace(part, data=part.data[source_start:], line=line, prose=rest)


def without_frames(parts: Iterable[Part]) -> Iterator[Part]:
    """The parts, with Project Gutenberg's frame taken out of their prose."""
    frame = Frame()
    for part in parts:
        text = part.data if part.prose is None else part.prose.text
        if part.origin.shape or (story := frame.hide(text, part.continues)) is None:
            yield part
        else:
            yield replace(part, prose=replace(part.prose or plain_prose(text), text=story))


def one_line(name: str) -> str:
    if name.isprintable():
        return name.strip()
    return "".join(c if c.isprintable() or c == "\u200c" else " " for c in name).strip()


def _gold_parts(source: Source) -> Iterator[Part]:
    """A part for each sentence."""
    with source.open() as stream:
        sentences, held, document, origin = read_conll2012(stream, source.name), None, "", Origin()
        for sentence in chain(sentences, [None]):
            if held is not None:
                if held.document is not None:
                    document, origin = (
                        one_line(held.document),
                        Origin(shape=CONLL2012, begin=held.begin or ""),
                    )
                continues = sentence is not None and sentence.document is None
                data = (held.text + TOKEN_GAP * continues).encode()
                yield Part(document, origin, data, held.line, continues=continues, sentences=[held])
            held = sentence
