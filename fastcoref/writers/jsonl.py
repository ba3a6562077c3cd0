"""JSON Lines: a line for each document."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Any

from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.shapes import TokenIndex
from fastcoref.errors import FastcorefError
from fastcoref.languages.language import Language
from fastcoref.writers.excerpts import Excerpt, Laid, as_document, by_document, excerpts, token_index
from fastcoref.writers.rewriting.rewriter import Rewriter

# Some readers, Python's splitlines among them, break lines at these.
_LINE_BREAKS = {"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_GROWING = ("text", "links", "resolved_text", "replacements")


def write_jsonl(batches: Iterable[Laid], language: Language, threshold: float | None) -> Iterator[bytes]:
    for parts in by_document(excerpts(batches, Rewriter(language, threshold))):
        first = next(parts)
        if first.closes:
            yield _encode(as_document([first], language.code).to_dict()) + b"\n"
            continue
        try:
            yield from _long_document(first, parts, language.code)
        except sqlite3.Error as error:
            raise FastcorefError(f"cannot keep a long document in the temporary folder: {error}") from error


def _encode(value: Any) -> bytes:
    text = exact_json.dumps(value, ensure_ascii=False)
    if not text.isascii():
        for character, escape in _LINE_BREAKS.items():
            text = text.replace(character, escape)
    return text.encode(errors="backslashreplace")  # a lone surrogate gets the escape that JSON has for it


def _long_document(first: Excerpt, rest: Iterator[Excerpt], lang: str) -> Iterator[bytes]:
    """The same line for a document that may not fit in memory: its fields wait in a temporary database."""
    # The steps of a generator may run on different threads, though never at once.
    with closing(sqlite3.connect("", check_same_thread=False)) as spool:
        spool.execute("CREATE TABLE pieces (field, json)")
        spool.execute("CREATE TABLE mentions (start, stop, cluster)")
        for part in chain([first], rest):
            fields = as_document([part], lang).to_dict()
            pieces = [(name, _encode(fields[name])[1:-1]) for name in _GROWING if fields[name]]
            spool.executemany("INSERT INTO pieces VALUES (?, ?)", pieces)
            spool.executemany("INSERT INTO mentions VALUES (?, ?, ?)", part.mentions)
        opening = b"{"
        for name, value in as_document([first], lang).to_dict().items():
            yield opening + _encode(name) + b": "
            opening = b", "
            if name == "clusters":
                yield from _clusters(spool)
            elif name == "token_clusters" and (index := token_index(first.origin)):
                yield from _clusters(spool, index)
            elif name in _GROWING:
                yield from _pieces(spool, name, is_list=isinstance(value, list))
            else:
                yield _encode(value)
        yield b"}\n"


def _pieces(spool: sqlite3.Connection, name: str, is_list: bool) -> Iterator[bytes]:
    yield b"[" if is_list else b'"'
    for index, (piece,) in enumerate(
        spool.execute("SELECT json FROM pieces WHERE field = ? ORDER BY rowid", [name])
    ):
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
