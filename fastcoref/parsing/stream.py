"""Any input as CoNLL-U. Text is parsed as the stream is read, so that memory does not grow with it."""

import io
import os
import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, BinaryIO

from fastcoref.corpus.conllu.origin import Origin
from fastcoref.corpus.gold.conll2012 import GoldSentence, read_conll2012
from fastcoref.corpus.text.pages import OnBad, read_pages
from fastcoref.errors import FastcorefError, InputError
from fastcoref.io.sources import Source
from fastcoref.parsing.loading import choose_parser
from fastcoref.parsing.passages import Passage, is_blank, passages
from fastcoref.parsing.sentences import parse_unparsed

# Characters that are parsed at once. It is the same for any number of jobs, since a neural parser's
# rounding depends on what shares its batch.
_CHUNK = 20_000
_WORTH_WORKERS = 4  # chunks; fewer are parsed in the time that it takes to start a process
_STAND_IN = "1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n\n"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True, slots=True)
class Part:
    """Something to parse, and the comments that go before it."""

    words: Passage | GoldSentence | None  # None stands for a text with no words
    document: str | None = None  # the id of the document that it opens
    comments: str = ""

    @property
    def size(self) -> int:
        return len(self.words.text if self.words else "") + len(self.comments) + 1


def open_conllu(
    source: Source,
    parser: str | None = None,
    *,
    lang: str = "en",
    jobs: int = 1,
    blank_pages: bool = False,
    skip_bad: OnBad = None,
    first_line: int = 1,
    shared: bool = False,
) -> BinaryIO:
    """The source as CoNLL-U, parsed on `jobs` processes if it has no trees.

    CoNLL-U has no empty documents: a text with no words is left out, or with `blank_pages` gets a stand-in
    word that the writers know. With `shared`, other threads use the processes too.
    """
    if source.format == "conllu":
        return source.open()
    parts = source_parts(source, skip_bad=skip_bad, first_line=first_line)
    name = choose_parser(parser, lang)
    return as_stream(parse_parts(parts, name, jobs=jobs, blank_pages=blank_pages, shared=shared))


def source_parts(source: Source, *, skip_bad: OnBad = None, first_line: int = 1) -> Iterator[Part]:
    if source.format not in ("text", "jsonl", "wet", "conll2012"):
        raise InputError(source.name, f"{source.format} input is not text that can be parsed")
    name = source.relative or os.path.basename(source.name)
    with source.open() as stream:
        if source.format == "conll2012":
            for sentence in read_conll2012(stream, source.name):
                yield Part(
                    sentence, sentence.document, "# global.Entity = eid\n" if sentence.document else ""
                )
        elif source.format == "text":
            first = next(pages := read_pages(stream, source.name, "text"))
            pieces = (page.text for page in chain([first], pages))
            yield from text_parts(pieces, name, Origin(whole_file=True, byte_order_mark=first.bom))
        else:
            for page in read_pages(
                stream, source.name, source.format, on_bad=skip_bad, first_line=first_line
            ):
                given = page.fields.get("id")
                document = f"{name}:{page.line}" if given is None else str(given)
                plain = dict(page.fields) == {"id": _one_line(document)} and document
                yield from text_parts([page.text], document, Origin({} if plain else page.fields))


def text_parts(pieces: Iterable[str], document: str, origin: Origin) -> Iterator[Part]:
    """The parts of one text, which may come in pieces."""
    opening: str | None = document
    for text in _with_blanks_joined(pieces):
        if is_blank(text):
            yield Part(None, document, replace(origin, blank=text).comment())
        for passage in passages(text):
            comments = "" if opening is None else origin.comment()
            yield Part(passage, opening, comments + "# newpar\n" * passage.opens_paragraph)
            opening = None


def _with_blanks_joined(pieces: Iterable[str]) -> Iterator[str]:
    held = ""
    for piece in pieces:
        if is_blank(piece) or is_blank(held):
            held += piece
        else:
            yield held
            held = piece
    yield held


def parse_parts(
    parts: Iterable[Part], parser: str, *, jobs: int = 1, blank_pages: bool = False, shared: bool = False
) -> Generator[bytes, None, None]:
    """CoNLL-U, in order."""
    stem, number = "", 0
    chunks = _chunks(part for part in parts if part.words or blank_pages)
    for chunk, parsed in _parsed(chunks, parser, jobs, shared):
        lines, results = [], iter(parsed)
        for part in chunk:
            if part.document is not None:
                name = _one_line(part.document)
                lines.append(f"# newdoc id = {name}\n" if name else "# newdoc\n")
                stem, number = re.sub(r"[\s/]", "_", name), 0
            lines.append(part.comments)
            for sentence in next(results) if part.words else [_STAND_IN]:
                number += 1
                lines.append(f"# sent_id = {stem}-{number}\n{sentence}")
        yield "".join(lines).encode()


def _one_line(name: str) -> str:
    return "".join(c if c.isprintable() or c == "\u200c" else " " for c in name).strip()


def _chunks(parts: Iterable[Part]) -> Iterator[list[Part]]:
    chunk, size = [], 0
    for part in parts:
        chunk.append(part)
        size += part.size
        if size >= _CHUNK:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _parsed(
    chunks: Iterator[list[Part]], parser: str, jobs: int, shared: bool
) -> Iterator[tuple[list[Part], list[list[str]]]]:
    def words(chunk: list[Part]) -> list[Passage | GoldSentence]:
        return [part.words for part in chunk if part.words]

    opening = list(islice(chunks, _WORTH_WORKERS))
    if jobs == 1 or (len(opening) < _WORTH_WORKERS and not shared):
        for chunk in chain(opening, chunks):
            yield chunk, parse_unparsed(parser, words(chunk))
        return

    import loky

    workers = loky.get_reusable_executor(max_workers=jobs, env=_ONE_THREAD)
    pending: deque[tuple[list[Part], Any]] = deque()
    try:
        for chunk in chain(opening, chunks):
            pending.append((chunk, workers.submit(parse_unparsed, parser, words(chunk))))
            if len(pending) > 2 * jobs:
                chunk, future = pending.popleft()
                yield chunk, future.result()
        while pending:
            chunk, future = pending.popleft()
            yield chunk, future.result()
    except loky.BrokenProcessPool as error:
        raise FastcorefError("a parser process died, perhaps for lack of memory; try a smaller -j") from error
    finally:
        for _, future in pending:
            future.cancel()
        if pending and not shared:
            workers.shutdown(kill_workers=True)


def as_stream(chunks: Generator[bytes, None, None]) -> BinaryIO:
    return io.BufferedReader(_ChunkReader(chunks))


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Generator[bytes, None, None]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count

    def close(self) -> None:
        self._chunks.close()
        super().close()
