"""A resolver for strings, spaCy Docs and files."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import cached_property, partial
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from fastcoref.api.texts import as_page, as_texts, as_turns
from fastcoref.corpus.text.page import Page
from fastcoref.gender.stated import Genders
from fastcoref.io.sources import Source, find_sources
from fastcoref.parsing.parser import Parser, choose_parser
from fastcoref.parsing.parts import one_line, page_part
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.aliases import AliasSource
from fastcoref.resolver.linkers.follow_ups import REPLACE_THRESHOLD
from fastcoref.resolver.loading import load_engine
from fastcoref.runs.monitor import SAMPLE_SIZE, Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.resolve_job import tallied
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary
from fastcoref.runs.threads import Threads, core_count
from fastcoref.writers.document import Document
from fastcoref.writers.excerpts import Laid, as_document, by_document, excerpts, laid_out
from fastcoref.writers.formats import checked_replace_threshold, checked_scope
from fastcoref.writers.rewriting.rewriter import Proposal, Rewriter
from fastcoref.writers.rewriting.titles import Titles

if TYPE_CHECKING:
    from spacy.tokens import Doc

    Text = str | Mapping[str, Any] | list[Any] | Doc | None

PathLike = str | os.PathLike[str]

# How far `resolve_many` reads ahead.
_GROUP_TEXTS = 64
_GROUP_BYTES = 100_000


class Resolver:
    """A model and its lexicon. Threads can share one, and it can be pickled for worker processes.

    The arguments are the options of `fastcoref resolve`. The parser is loaded when a text first needs it.
    `replace_if` is asked about each `Proposal`, and only those for which it is true are carried out.
    """

    def __init__(
        self,
        model: PathLike | None = None,
        *,
        lang: str = "en",
        lexicons: PathLike | Iterable[PathLike] = (),
        threshold: float | None = None,
        genders: Genders | None = None,
        speakers: bool = False,
        parser: str | None = None,
        mentions: str = "pronouns",
        aliases: AliasSource | None = None,
        replace: str = "every",
        replace_threshold: float | None = None,
        keep_quotes: bool = False,
        title_field: str | None = None,
        replace_if: Callable[[Proposal], object] | None = None,
    ) -> None:
        lexicons = (lexicons,) if isinstance(lexicons, str | os.PathLike) else tuple(lexicons)
        self._engine = load_engine(model, lang, lexicons, threshold, genders, speakers, mentions, aliases)
        self._lang, self._parser = lang, parser
        self._follow_up_threshold = REPLACE_THRESHOLD if replace_threshold is None else replace_threshold
        self._rewriter = partial(
            Rewriter,
            self._engine.language,
            threshold=checked_replace_threshold(replace_threshold),
            scope=checked_scope(replace),
            accept=replace_if,
            keep_quotes=keep_quotes,
            titles=Titles(self._engine, title_field),
        )
        self._again = partial(
            Resolver,
            model,
            lang=lang,
            lexicons=lexicons,
            threshold=threshold,
            genders=genders,
            speakers=speakers,
            parser=parser,
            mentions=mentions,
            aliases=aliases,
            replace=replace,
            replace_threshold=replace_threshold,
            keep_quotes=keep_quotes,
            title_field=title_field,
            replace_if=replace_if,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker maps the same files again, and so shares their pages.
        return self._again, ()

    def resolve(self, text: Text, *, text_field: str | None = None) -> Document:
        """Resolve a string, `{"sentences": [[token, ...], ...]}`, `{"turns": [...]}` or a spaCy Doc."""
        (document,) = self.resolve_many([text], text_field=text_field)
        return document

    def rewrite_last(self, turns: Iterable[str | Mapping[str, Any]]) -> str:
        """The last turn of a conversation, rewritten so that it needs none of the earlier ones.

        A turn is `{"speaker", "text"}`, `{"role", "content"}`, or a string. Strings are taken to alternate
        between two speakers.
        """
        page = as_page(as_turns(turns))
        batches = self._laid_out([page], self._engine.for_conversations())
        (document,) = self._documents(batches, threshold=self._follow_up_threshold)
        assert page.turns
        start = len(document.text) - len(page.turns[-1].text)
        shifts = (new[1] - old[1] for old, new in reversed(document.replacements) if old[0] < start)
        return document.resolved_text[start + next(shifts, 0) :]

    def resolve_many(self, texts: Iterable[Text], *, text_field: str | None = None) -> Iterator[Document]:
        """A Document for each text, or for each row of a table, in order.

        Texts are taken as they are needed and parsed in batches. `text_field` names the field of a mapping,
        or the column of a table, that holds the text.
        """
        for are_docs, run in groupby(as_texts(texts), lambda text: hasattr(text, "has_annotation")):
            if are_docs:
                documents: Iterator[Document] = map(self._resolve_doc, run)
            else:
                groups = _groups(as_page(text, text_field) for text in run)
                documents = chain.from_iterable(map(self._resolve_pages, groups))
            for document in documents:
                yield dataclasses.replace(document, is_from_file=False)

    def resolve_file(
        self,
        path: PathLike,
        *,
        format: str | None = None,
        jobs: int = 1,
        encoding: str | None = None,
        text_field: str | None = None,
        skip_bad: bool = False,
    ) -> Iterator[Document]:
        """The documents of a file or folder, read as they are needed and resolved on `jobs` cores."""
        sources, jobs = (
            find_sources([path], format, encoding=encoding, text_field=text_field),
            core_count(jobs),
        )
        texts = [source for source in sources if source.format != "conllu"]
        reading = Reading(
            self._lang, skip_bad, blank_pages=True, whole=self._engine.all_mentions
        ).with_parser(self._parser, texts, jobs)
        monitor, summary = Monitor(self._lang), Summary()
        with (
            closing(reading.blocks(reading.packed(map(Shard, sources)), monitor, summary)) as blocks,
            Threads(jobs) as threads,
        ):
            to_batch = partial(reading.batch, choose=self._engine.sentences_to_parse)
            resolutions = self._engine.resolve_all(blocks, to_batch, threads.map)
            yield from self._documents(map(laid_out, tallied(resolutions, summary)))
        monitor.finish(summary, found=True, nothing_found="")

    def _resolve_doc(self, doc: Any) -> Document:
        from fastcoref.parsing.external.spacy_doc import read_doc

        batch, layout = read_doc(doc, with_feats=self._engine.language.grammar is not None)
        (document,) = self._documents([(self._engine.resolve(batch), layout)])
        return document

    @cached_property
    def _text_parser(self) -> Parser:
        return choose_parser(self._parser, self._lang)

    def _resolve_pages(self, pages: list[Page]) -> Iterator[Document]:
        return self._documents(self._laid_out(pages, self._engine))

    def _laid_out(self, pages: list[Page], engine: Engine) -> Iterator[Laid]:
        parser = self._text_parser
        sample = b" ".join(page.data[:SAMPLE_SIZE] for page in pages)[:SAMPLE_SIZE]
        Monitor(self._lang).check_language(Source(pages[0].source), sample, Summary(), conllu=False)
        parts = (page_part(page, one_line(str(page.fields.get("id", "")))) for page in pages)
        blocks = parser.blocks(parser.tokenise(parts), blanks=True, whole=engine.all_mentions)
        to_batch = partial(parser.batch, choose=engine.sentences_to_parse)
        return map(laid_out, engine.resolve_all(blocks, to_batch))

    def _documents(self, batches: Iterable[Laid], **rewriting: Any) -> Iterator[Document]:
        for parts in by_document(excerpts(batches, self._rewriter(**rewriting))):
            yield as_document(list(parts), self._lang)


def _groups(pages: Iterable[Page]) -> Iterator[list[Page]]:
    group, size = [], 0
    for page in pages:
        group.append(page)
        size += len(page.data)
        if len(group) == _GROUP_TEXTS or size >= _GROUP_BYTES:
            yield group
            group, size = [], 0
    if group:
        yield group
