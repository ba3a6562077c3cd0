"""From shards to blocks of CoNLL-U, whatever the format of the input."""

import io
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import BinaryIO

from fastcoref.corpus.conllu.block import STANDARD, Block
from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.errors import InputError, UsageError
from fastcoref.io.sources import Source
from fastcoref.io.storage import absolute, stamp_of
from fastcoref.runs.monitor import SAMPLE_SIZE, Monitor
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary
from fastcoref.runs.threads import Threads

# Bytes of raw text that are parsed in the time that it takes to start the parser's processes.
_SHORT_TEXT = 80_000
_OWN_PARSER = threading.Lock()  # the one in this process, which threads would each load for themselves


@dataclass(frozen=True, slots=True)
class Reading:
    """How a run reads its input."""

    lang: str
    skip_bad: bool
    parser: str | None = None
    parser_stamp: str | None = None  # of its model file, if it has one
    processes: int = 1  # for the parser
    blank_pages: bool = False  # a text with no words is a document too

    def with_parser(self, name: str | None, texts: Sequence[Source], processes: int) -> "Reading":
        """Check that the `texts`, which have no trees, can be parsed."""
        if not texts:
            return self
        from fastcoref.parsing.loading import choose_parser

        if ngrams := next((source for source in texts if source.format == "ngrams"), None):
            raise UsageError(f"{ngrams.name} holds n-gram counts, which only `count --surface` reads")
        short = (
            all(source.size is not None for source in texts) and sum(s.size or 0 for s in texts) < _SHORT_TEXT
        )
        name = choose_parser(name, self.lang)
        stamp = stamp_of(name.removeprefix("udpipe:")) if name.startswith("udpipe:") else None
        return replace(self, parser=name, parser_stamp=stamp, processes=1 if short else processes)

    def for_workers(self) -> "Reading":
        """A cluster's workers have another current folder, and are its processes already."""
        kind, _, model = (self.parser or "").partition(":")
        return replace(
            self, parser=f"{kind}:{absolute(model)}" if kind == "udpipe" else self.parser, processes=1
        )

    def blocks(
        self, shards: Sequence[Shard], monitor: Monitor, summary: Summary, *, lead_in: bool = True
    ) -> Generator[Block, None, None]:
        """The blocks of consecutive shards. Their documents and lines are added to `summary`."""
        document = shards[0].first_document
        for shard, stream in zip(shards, self._streams(shards, monitor, summary), strict=True):
            before = summary.documents
            with stream:
                for number, block in enumerate(
                    _blocks(stream, replace(shard, first_document=document), summary, lead_in)
                ):
                    if number == 0:
                        monitor.check_language(
                            shard.source, block.data[:SAMPLE_SIZE].tobytes(), summary, conllu=True
                        )
                    yield block
            document += summary.documents - before

    def _streams(self, shards: Sequence[Shard], monitor: Monitor, summary: Summary) -> Iterator[BinaryIO]:
        with Threads(self.processes if len(shards) > 1 else 1) as threads:
            for stream, skips in threads.map(partial(self._open, monitor), shards):
                yield stream
                summary.add(skips)

    def _open(self, monitor: Monitor, shard: Shard) -> tuple[BinaryIO, Summary]:
        source, skips = monitor.watch(shard.source), Summary()
        if source.format == "conllu":
            return source.open(), skips
        from fastcoref.parsing.stream import open_conllu

        stream = open_conllu(
            source,
            self.parser,
            lang=self.lang,
            jobs=self.processes,
            shared=True,
            blank_pages=self.blank_pages,
            skip_bad=skips.skip if self.skip_bad else None,
            first_line=shard.first_line,
        )
        if shard.size is None or shard.size > _SHORT_TEXT:
            return stream, skips
        # One short text cannot keep the parser's processes busy, so several threads parse theirs ahead.
        with stream, _OWN_PARSER if self.processes == 1 else nullcontext():
            return io.BytesIO(stream.read()), skips

    def survey(self, shard: Shard, jobs: int, monitor: Monitor) -> Summary:
        """Only count a shard's documents and lines, for the sake of the shards after it."""
        source, summary = monitor.watch(shard.source), Summary()
        if source.format == "conllu":
            with source.open() as stream:
                deque(_blocks(stream, shard, summary, lead_in=False), maxlen=0)
            return summary
        if source.end is not None:
            with shard.source.open() as stream:
                summary.lines = sum(chunk.count(b"\n") for chunk in iter(lambda: stream.read(1 << 20), b""))
        if self.parser is not None:
            from fastcoref.parsing.stream import source_parts

            parts = source_parts(source, skip_bad=Summary().skip if self.skip_bad else None)
            summary.documents = sum(
                part.document is not None for part in parts if part.words or self.blank_pages
            )
        return summary


def _blocks(stream: BinaryIO, shard: Shard, summary: Summary, lead_in: bool) -> Iterator[Block]:
    source = shard.source
    is_followed = source.end not in (None, source.size)
    found = blocks(
        stream, source.name, first_document=shard.first_document, first_line=shard.first_line, lead_in=lead_in
    )
    for block in found:
        if is_followed and block.columns != STANDARD:
            problem = (
                "`# global.columns` changes the columns inside a big file; give its parts as separate files"
            )
            raise InputError(source.name, problem, block.place.line)
        summary.documents += block.own.documents
        summary.sentences += block.own.sentences
        summary.words += block.own.words
        summary.lines += block.own.lines
        yield block
