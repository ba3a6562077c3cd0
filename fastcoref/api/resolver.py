"""A resolver for strings, spaCy Docs and files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any, BinaryIO

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.origin import Origin
from fastcoref.corpus.conllu.reader import parse
from fastcoref.errors import UsageError
from fastcoref.io.sources import Source, find_sources
from fastcoref.parsing.loading import choose_parser
from fastcoref.parsing.stream import as_stream, open_conllu, parse_parts, text_parts
from fastcoref.resolver.engine import load_engine
from fastcoref.resolver.stitch import stitch
from fastcoref.runs.monitor import SAMPLE_SIZE, Monitor
from fastcoref.runs.summary import Summary
from fastcoref.writers.document import Document
from fastcoref.writers.excerpts import Laid, as_document, by_document, excerpts, laid_out
from fastcoref.writers.rewriting.rewriter import Rewriter

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from fastcoref.corpus.batch import Batch

PathLike = str | os.PathLike[str]

# How far `resolve_many` reads ahead.
_GROUP_TEXTS = 64
_GROUP_CHARACTERS = 100_000


class Resolver:
    """A model and its lexicon. Threads can share one, and it can be pickled for worker processes.

    The arguments are the options of `fastcoref resolve`. The parser is loaded when a text first needs it.
    """

    def __init__(
        self,
        model: PathLike | None = None,
        *,
        lang: str = "en",
        lexicons: PathLike | Iterable[PathLike] = (),
        threshold: float | None = None,
        genders: PathLike | None = None,
        speakers: bool = False,
        parser: str | None = None,
    ) -> None:
        lexicons = (lexicons,) if isinstance(lexicons, str | os.PathLike) else tuple(lexicons)
        self._engine = load_engine(model, lang, lexicons, threshold, genders, speakers)
        self._lang, self._threshold, self._parser = lang, threshold, parser
        self._again = partial(
            Resolver,
            model,
            lang=lang,
            lexicons=lexicons,
            threshold=threshold,
            genders=genders,
            speakers=speakers,
            parser=parser,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker maps the same files again, and so shares their pages.
        return self._again, ()

    def resolve(self, text: str | Doc) -> Document:
        """Resolve a string, or a spaCy Doc as it is parsed."""
        if isinstance(text, str):
            (document,) = self._resolve_texts([text])
            return document
        if not hasattr(text, "has_annotation"):
            raise UsageError(
                f"resolve() takes a string or a spaCy Doc, not {type(text).__name__}; "
                "see resolve_many() and resolve_file()"
            )
        from fastcoref.parsing.spacy_doc import read_doc

        batch, layout = read_doc(text)
        (document,) = self._documents([(self._engine.resolve(batch), layout)])
        return document

    def resolve_many(self, texts: Iterable[str | Doc]) -> Iterator[Document]:
        """A Document for each text, in order. Texts are taken as they are needed and parsed in batches."""
        if isinstance(texts, str):
            raise UsageError("resolve_many() takes several texts; for one, call resolve()")
        for are_strings, run in groupby(texts, lambda text: isinstance(text, str)):
            if are_strings:
                for group in _groups(map(str, run)):
                    yield from self._resolve_texts(group)
            else:
                yield from map(self.resolve, run)

    def resolve_file(self, path: PathLike, *, format: str | None = None, jobs: int = 1) -> Iterator[Document]:
        """The documents of a file or folder, read as they are needed. Text is parsed on `jobs` processes."""
        for source in find_sources([path], format):
            stream = open_conllu(source, self._parser, lang=self._lang, jobs=jobs, blank_pages=True)
            yield from self._resolve_conllu(stream, source.name)

    def _resolve_texts(self, texts: list[str]) -> Iterator[Document]:
        parts = (part for text in texts for part in text_parts([text], "", Origin()))
        parsed = parse_parts(parts, choose_parser(self._parser, self._lang), blank_pages=True)
        return self._resolve_conllu(as_stream(parsed), "<text>")

    def _resolve_conllu(self, stream: BinaryIO, name: str) -> Iterator[Document]:
        with stream:
            resolutions = map(self._engine.resolve, self._batches(stream, name))
            yield from self._documents(map(laid_out, stitch(resolutions)))

    def _batches(self, stream: BinaryIO, name: str) -> Iterator[Batch]:
        for number, block in enumerate(blocks(stream, name)):
            if number == 0:
                sample = block.data[:SAMPLE_SIZE].tobytes()
                Monitor(self._lang).check_language(Source(name), sample, Summary(), conllu=True)
            yield parse(block)

    def _documents(self, batches: Iterable[Laid]) -> Iterator[Document]:
        for parts in by_document(excerpts(batches, Rewriter(self._engine.language, self._threshold))):
            yield as_document(list(parts), self._lang)


def _groups(texts: Iterable[str]) -> Iterator[list[str]]:
    group, size = [], 0
    for text in texts:
        group.append(text)
        size += len(text)
        if len(group) == _GROUP_TEXTS or size >= _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group
