"""JSON Lines: a line for each document."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.shapes import TokenIndex
from fastcoref.languages.language import Language
from fastcoref.writers.document import our_name
from fastcoref.writers.excerpts import (
    Excerpt,
    Laid,
    as_document,
    as_entity,
    by_document,
    excerpts,
    token_index,
)
from fastcoref.writers.rewriting.rewriter import Rewriter
from fastcoref.writers.spool import open_spool

# Some readers, Python's splitlines among them, break lines at these.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_GROWING = ("text", "links", "resolved_text", "replacements")
_LATER = ("quotes", "entities", "token_clusters")
_PIECES = "SELECT json FROM pieces WHERE field = ? ORDER BY rowid"


def write_jsonl(
    batches: Iterable[Laid], language: Language, threshold: float | None, scope: str
) -> Iterator[bytes]:
    for parts in by_document(excerpts(batches, Rewriter(language, threshold, scope))):
        first = next(parts)
        if first.closes:
            yield _encode(as_document([first], language.code).to_dict()) + b"\n"
        else:
            yield from _long_document(first, parts, language.code)


def _encode(value: Any) -> bytes:
    text = exact_json.dumps(value, ensure_ascii=False)
    if not text.isascii():
        for character, escape in _LINE_BREAKS.items():
            text = text.replace(character, escape)
    return text.encode(errors="backslashreplace")  # a lone surrogate gets the escape that JSON has for it


def _long_document(first: Excerpt, rest: Iterator[Excerpt], lang: str) -> Iterator[bytes]:
    """The same line for a document that may not fit in memory: its fields wait in a temporary database."""
    quotes, entities, by_token = (our_name(name, first.origin.fields) for name in _LATER)
    growing, index = {*_GROWING, *([] if first.quotes is None else [quotes])}, token_index(first.origin)
    bare = Origin(dict.fromkeys(first.origin.fields))
    with open_spool(
        "pieces (field, json)", "mentions (start, stop, cluster)", "entities (cluster, json)"
    ) as spool:
        for part in chain([first], rest):
            fields = as_document([replace(part, mentions=[], origin=bare)], lang).to_dict()
            pieces = [(name, _encode(fields[name])[1:-1]) for name in growing if fields[name]]
            spool.executemany("INSERT INTO pieces VALUES (?, ?)", pieces)
            spool.executemany("INSERT INTO mentions VALUES (?, ?, ?)", part.mentions)
            members = [(member.number, _encode(as_entity(member)._asdict())) for member in part.members]
            spool.executemany("INSERT INTO entities VALUES (?, ?)", members)
        opening = b"{"
        for name, value in as_document([first], lang).to_dict().items():
            yield opening + _encode(name) + b": "
            opening = b", "
            if name == "clusters":
                yield from _clusters(spool)
            elif name == entities:
                yield from _pieces(spool.execute("SELECT json FROM entities ORDER BY cluster"), is_list=True)
            elif name == by_token and index:
                yield from _clusters(spool, index)
            elif name in growing:
                yield from _pieces(spool.execute(_PIECES, [name]), is_list=isinstance(value, list))
            else:
                yield _encode(value)
        yield b"}\n"


def _pieces(rows: sqlite3.Cursor, is_list: bool) -> Iterator[bytes]:
    yield b"[" if is_list else b'"'
    for index, (piece,) in enumerate(rows):
        yield b", " + piece if is_list and index else piece
    yield b"]" if is_list else b'"'


def _clusters(spool: sqlite3.Connection, index: TokenIndex | None = None) -> Iterator[bytes]:
    rows = spool.execute("SELECT start, stop, cluster FROM mentions ORDER BY cluster, rowid")
    last = None
    while some := rows.fetchmany(10_000):
        pieces = []
        for start, end, cluster in some:
            start, end = index(start, end) if index else (start, end)
            pieces.append(f"{'[[' if last is None else ', ' if cluster == last else '], ['}[{start}, {end}]")
            last = cluster
        yield "".join(pieces).encode()
    yield b"[]" if last is None else b"]]"
