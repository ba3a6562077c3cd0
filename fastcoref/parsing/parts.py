"""Every kind of raw input as parts: documents, or pieces of one that is too long to hold at once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from fastcoref.corpus.gold.conll2012 import GoldSentence, read_conll2012
from fastcoref.corpus.origin import CONLL2012, SENTENCES, TURNS, Origin
from fastcoref.corpus.text.page import OnBad, Page, Turn
from fastcoref.corpus.text.pages import OnForeign, pages_of
from fastcoref.corpus.text.shapes import TOKEN_GAP
from fastcoref.io.formats import WHOLE_FILES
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


def source_parts(
    source: Source, lang: str, first_line: int = 1, on_bad: OnBad = None, on_foreign: OnForeign = None
) -> Iterator[Part]:
    if source.format == "conll2012":
        yield from _gold_parts(source)
        return
    name = source.base_name
    for page in pages_of(
        source, on_bad=on_bad, first_line=first_line, lang=get_language(lang), on_foreign=on_foreign
    ):
        if source.format in WHOLE_FILES:
            origin = Origin(whole_file=True, byte_order_mark=page.bom)
            yield Part(one_line(name), origin, page.data, page.line, continues=page.continues)
        else:
            given = page.fields.get("id")
            document = one_line(f"{name}:{page.line}" if given is None else str(given))
            yield page_part(page, document, is_verbatim=source.format == "wet")


def page_part(page: Page, document: str, *, is_verbatim: bool = False) -> Part:
    fields = {} if document and dict(page.fields) == {"id": document} else page.fields
    part = Part(document, Origin(fields), page.data, page.line, is_verbatim)
    if page.sentences is not None:
        return replace(
            part,
            origin=Origin({**fields, SENTENCES: page.sentences}, shape=SENTENCES),
            sentences=[GoldSentence(None, words=list(words)) for words in page.sentences if words],
        )
    if page.turns is not None:
        origin = Origin({**fields, TURNS: [turn._asdict() for turn in page.turns]}, shape=TURNS)
        return replace(part, origin=origin, turns=page.turns)
    return part


def in_pieces(parts: Iterable[Part], size: int) -> Iterator[Part]:
    """Running text in pieces of at least `size` bytes, cut by its content and not by how it was read."""
    held = None
    for part in parts:
        if part.origin.shape:
            yield part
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
