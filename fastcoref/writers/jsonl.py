"""JSON Lines: a line for each document."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from fastcoref.corpus.origin import SENTENCES, Origin
from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.shapes import TOKEN_GAP, spans_of
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers import json_fields
from fastcoref.writers.chapters import ChapterCounter
from fastcoref.writers.document import FIRST_FIELDS, carried_fields, our_name
from fastcoref.writers.excerpts import as_entity, laid_out
from fastcoref.writers.json_fields import Spans
from fastcoref.writers.rewriting.rewriter import Edits, Rewriter
from fastcoref.writers.speech import quote_chapters
from fastcoref.writers.spool import open_spool
from fastcoref.writers.strings import Strings, concatenated

# Some readers, Python's splitlines among them, break lines at these.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}
# Our fields after the id, in their order, with the marks around each.
_MARKS = {
    "text": b'""',
    "clusters": b"[]",
    "links": b"[]",
    "resolved_text": b'""',
    "replacements": b"[]",
    "entities": b"[]",
    "quotes": b"[]",
    "token_clusters": b"[]",
}
_CLUSTERS = ("clusters", "token_clusters")
_BYTES_AT_ONCE = 1 << 20


class Cut(NamedTuple):
    """What the pieces of a document so far leave to the next."""

    edits: Edits
    offset: int  # their characters
    growth: int  # how many more they have once rewritten
    counter: ChapterCounter
    token_starts: np.ndarray | None  # of the whole document, if its tokens were given


class Piece(NamedTuple):
    """A batch's part of a document that is cut. By field, it has fragments with their entities' numbers.

    The fragments of a field that is not by entity all have the number 0.
    """

    id: str | None
    origin: Origin
    fragments: dict[str, list[tuple[int, bytes]]]
    closes: bool


def format_jsonl(
    rewriter: Rewriter, resolution: Resolution, cut: Cut | None
) -> tuple[list[bytes | Piece], Cut]:
    """The lines of a batch's whole documents, with a Piece at either end where there is a cut."""
    edits = rewriter.edits(*laid_out(resolution), cut.edits if cut else None)
    batch, layout, summaries = resolution.batch, edits.layout, resolution.cast.summaries
    offset, growth, counter = (cut.offset, cut.growth, cut.counter) if cut else (0, 0, ChapterCounter())
    placed = json_fields.placing(resolution, layout, offset)

    spans = json_fields.spans(placed)
    clusters, entities = json_fields.clusters(spans), json_fields.entities(resolution.cast)
    by_document = {
        "text": json_fields.texts(layout),
        "links": json_fields.links(placed),
        "resolved_text": json_fields.resolved_texts(edits),
    }
    by_document["replacements"], growth = json_fields.replacements(placed, edits, growth)
    if resolution.quotes is not None:
        chapters = quote_chapters(resolution, layout, counter)
        by_document["quotes"] = json_fields.quotes(placed, resolution.quotes, chapters)
    of_whole = by_document | {
        "clusters": placed.by_document(concatenated(b"[", clusters, b"]"), summaries["document"]),
        "entities": placed.by_document(entities, summaries["document"]),
    }

    opening: list[Piece] = []
    closing: list[Piece] = []
    lines: list[bytes] = []
    token_starts = None
    for document, (given, origin) in enumerate(zip(layout.ids, layout.origins, strict=True)):
        token_starts = cut.token_starts if cut and not document else _token_starts(origin)
        by_token = None if token_starts is None else _by_token(resolution, document, spans, token_starts)
        if batch.opens_document(document) and batch.closes_document(document):
            fields = {name: [strings[document]] for name, strings in of_whole.items()}
            if by_token is not None:
                fields["token_clusters"] = [b", ".join(concatenated(b"[", by_token, b"]").tolist())]
            lines += _line(given, origin, fields)
        else:
            fragments = {name: [(0, strings[document])] for name, strings in by_document.items()}
            fragments |= _by_entity(resolution, document, clusters, entities, by_token)
            piece = Piece(given, origin, fragments, batch.closes_document(document))
            (closing if document else opening).append(piece)
    end = layout.bounds[-1] + int(placed.shifts[-1:].sum())
    return [*opening, b"".join(lines), *closing], Cut(edits, end, growth, counter, token_starts)


def _token_starts(origin: Origin) -> np.ndarray | None:
    if origin.shape != SENTENCES:
        return None
    tokens = (token for sentence in origin.fields.get(SENTENCES, ()) for token in sentence)
    return np.array([start for start, _ in spans_of(tokens, TOKEN_GAP)], np.int64)


def _by_token(resolution: Resolution, document: int, spans: Spans, token_starts: np.ndarray) -> Strings:
    """The clusters of one document, with tokens counted in place of characters."""
    summaries = resolution.cast.of_document(document)
    bounds = spans.bounds[summaries.start : summaries.stop + 1]
    own = slice(bounds[0], bounds[-1])
    firsts = token_starts.searchsorted(spans.starts[own], side="right") - 1
    return json_fields.clusters(Spans(firsts, token_starts.searchsorted(spans.ends[own]), bounds - bounds[0]))


def _by_entity(
    resolution: Resolution, document: int, clusters: Strings, entities: Strings, by_token: Strings | None
) -> dict[str, list[tuple[int, bytes]]]:
    """An entity that other pieces have too is written by the piece in which it ends."""
    assert resolution.shared is not None
    own = resolution.cast.of_document(document)
    numbers = resolution.cast.summaries["number"][own].tolist()
    ended = [(each.number, _encode(as_entity(each)._asdict())) for each in resolution.ended.get(document, ())]
    found = {"clusters": clusters.take(own), "entities": entities.take(own).only(~resolution.shared[own])}
    if by_token is not None:
        found["token_clusters"] = by_token
    fragments = {name: list(zip(numbers, each.tolist(), strict=True)) for name, each in found.items()}
    fragments["entities"] += ended
    return fragments


def _line(given: str | None, origin: Origin, fields: Mapping[str, Iterable[bytes]]) -> Iterator[bytes]:
    carried = carried_fields({name: value for name, value in origin.fields.items() if name != "id"})
    yield b'{"id": ' + _encode(origin.fields.get("id", given))
    for name, marks in _MARKS.items():
        if name in fields:
            key = name if name in FIRST_FIELDS else our_name(name, carried)
            yield b', "%b": %c' % (key.encode(), marks[0])
            yield from fields[name]
            yield marks[1:]
    yield b", " + _encode(carried)[1:] + b"\n" if carried else b"}\n"


def _encode(value: Any) -> bytes:
    text = exact_json.dumps(value, ensure_ascii=False)
    if not text.isascii():
        for character, escape in _LINE_BREAKS.items():
            text = text.replace(character, escape)
    return text.encode(errors="backslashreplace")  # a lone surrogate gets the escape that JSON has for it


def joined_lines(batches: Iterable[list[bytes | Piece]]) -> Iterator[bytes]:
    parts = (part for batch in batches for part in batch if part)
    for part in parts:
        if isinstance(part, bytes):
            yield part
        else:
            yield from _long_line(part, parts)


def _long_line(first: Piece, rest: Iterator[bytes | Piece]) -> Iterator[bytes]:
    """The line of a document that may not fit in memory: its fragments wait in a temporary database."""
    with open_spool("fragments (field, number, json)") as spool:
        piece: bytes | Piece | None = first
        while isinstance(piece, Piece):
            for name, fragments in piece.fragments.items():
                rows = [(name, number, json) for number, json in fragments if json]
                spool.executemany("INSERT INTO fragments VALUES (?, ?, ?)", rows)
            piece = None if piece.closes else next(rest, None)
        waiting = bytearray()
        for part in _line(first.id, first.origin, {name: _spooled(spool, name) for name in first.fragments}):
            waiting += part
            if len(waiting) >= _BYTES_AT_ONCE:
                yield bytes(waiting)
                waiting.clear()
        yield bytes(waiting)


def _spooled(spool: sqlite3.Connection, name: str) -> Iterator[bytes]:
    """A field's fragments, with what stands between them."""
    order = "number, rowid" if name in (*_CLUSTERS, "entities") else "rowid"
    separator, last = b", " if _MARKS[name] == b"[]" else b"", None
    for number, json in spool.execute(
        f"SELECT number, json FROM fragments WHERE field = ? ORDER BY {order}", [name]
    ):
        if name in _CLUSTERS and number != last:
            yield (b"[" if last is None else b"], [") + json
        else:
            yield json if last is None else separator + json
        last = number
    if name in _CLUSTERS and last is not None:
        yield b"]"
