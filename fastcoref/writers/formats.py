"""The output formats. A writer's module is imported only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from fastcoref.errors import UsageError

if TYPE_CHECKING:
    from fastcoref.io.sources import Source
    from fastcoref.languages.language import Language
    from fastcoref.resolver.resolution import Resolution

SUFFIXES = {
    "conllu": ".conllu",
    "jsonl": ".jsonl",
    "parquet": ".parquet",
    "tsv": ".tsv",
    "text": ".txt",
    "html": ".html",
    "conll2012": ".conll2012",
    "entities": ".entities.tsv",
    "quotes": ".quotes.tsv",
    "characters": ".characters.tsv",
    "graphml": ".graphml",
}
FORMATS = tuple(SUFFIXES)
OF_ALL_MENTIONS = ("entities", "quotes", "characters", "graphml")
SCOPES = ("every", "sentence", "paragraph")  # of `--replace`


@dataclass(frozen=True, slots=True)
class Writer:
    """An output is `header`, then the `join` of each input or shard, then `footer`."""

    render: Callable[[Resolution], Any]  # for any thread, in any order
    join: Callable[[Iterable[Any]], Iterator[bytes | bytearray]]  # takes what `render` gave, in order
    header: bytes = b""
    footer: bytes = b""
    blank_pages: bool = False  # whether a text with no words has a place in the output
    # If what is joined is only a draft: reads that, given the inputs, and writes the output.
    convert: Callable[[BinaryIO, BinaryIO, Sequence[Source]], None] | None = None


class Spliced(NamedTuple):
    """A batch as CoNLL-U."""

    data: bytearray
    old_marks: int  # items of coreference annotation that the input had, and the output has not


def checked_scope(scope: str) -> str:
    if scope not in SCOPES:
        raise UsageError(f"unknown replace {scope!r}; choose from {', '.join(SCOPES)}")
    return scope


def checked_replace_threshold(threshold: float | None) -> float | None:
    if threshold is not None and not 0 <= threshold <= 1:
        raise UsageError(f"the replace threshold is a probability, from 0 to 1, not {threshold}")
    return threshold


def get_writer(name: str, language: Language, **rewriting: Any) -> Writer:
    """`rewriting` has the keywords of a `Rewriter`, for the formats that hold rewritten text."""
    if name not in FORMATS:
        raise UsageError(f"unknown output format {name!r}; choose from {', '.join(FORMATS)}")
    if name == "conllu":
        return Writer(_as_conllu, lambda batches: (each.data for each in batches), blank_pages=True)
    if name == "parquet":
        return _parquet_writer(language, rewriting)
    if name in ("jsonl", "text", "tsv", "conll2012"):
        return _columnar_writer(name, language, rewriting)
    if name in ("characters", "graphml"):
        return _characters_writer(name, language)
    from fastcoref.writers import html, tables
    from fastcoref.writers.excerpts import laid_out

    if name == "entities":
        return Writer(laid_out, tables.write_entities, tables.ENTITIES_HEADER)
    if name == "quotes":
        return Writer(laid_out, tables.write_quotes, tables.QUOTES_HEADER)
    join = partial(html.write_html, lang=language.code)
    return Writer(laid_out, join, html.header(language.code), html.FOOTER, blank_pages=True)


def _columnar_writer(name: str, language: Language, rewriting: dict[str, Any]) -> Writer:
    """These run no Python for a mention, and do their work on the threads."""
    from fastcoref.writers import conll2012, jsonl, text, tsv
    from fastcoref.writers.cuts import Formatter
    from fastcoref.writers.rewriting.rewriter import Rewriter

    if name == "conll2012":
        lines = Formatter(conll2012.format_conll2012)
        return Writer(lines.render, lines.join)
    if name == "tsv":
        rows = Formatter(tsv.format_tsv)
        return Writer(rows.render, rows.join, tsv.HEADER)
    rewriter = Rewriter(language, **rewriting)
    if name == "text":
        texts = Formatter(partial(text.format_text, rewriter))
        return Writer(texts.render, texts.join, blank_pages=True)
    records = Formatter(partial(jsonl.format_jsonl, rewriter))
    return Writer(records.render, lambda batches: jsonl.joined_lines(records.join(batches)), blank_pages=True)


def _parquet_writer(language: Language, rewriting: dict[str, Any]) -> Writer:
    from fastcoref.corpus.text.parquet_rows import require_pyarrow

    require_pyarrow("--to parquet")
    from fastcoref.writers.excerpts import Laid, as_document, by_document, excerpts, laid_out
    from fastcoref.writers.parquet import convert_draft, draft_rows
    from fastcoref.writers.rewriting.rewriter import Rewriter

    def join(batches: Iterable[Laid]) -> Iterator[bytes]:
        found = by_document(excerpts(batches, Rewriter(language, **rewriting)))
        return draft_rows(as_document(list(parts), language.code) for parts in found)

    return Writer(laid_out, join, blank_pages=True, convert=convert_draft)


def _characters_writer(name: str, language: Language) -> Writer:
    from fastcoref.writers.characters import graphml, table
    from fastcoref.writers.excerpts import laid_out

    if name == "graphml":
        return Writer(laid_out, graphml.write_graphml, graphml.HEADER, graphml.FOOTER)
    return Writer(laid_out, partial(table.write_characters, language=language), table.HEADER)


def _as_conllu(resolution: Resolution) -> Spliced:
    """The entities are spliced into the lines that were read. Raw text has none, and is printed first."""
    from fastcoref.corpus.conllu.reader import ConlluBatch
    from fastcoref.writers.conllu import splice

    batch = resolution.batch
    if isinstance(batch, ConlluBatch):
        return Spliced(*splice(resolution, batch.lines()))
    from fastcoref.corpus.text.batch import TextBatch
    from fastcoref.corpus.text.printer import printed_lines

    assert isinstance(batch, TextBatch)
    return Spliced(*splice(resolution, printed_lines(batch)))
