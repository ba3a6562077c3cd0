"""From shards to blocks, and from a block to a Batch, whatever the format of the input."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.block import STANDARD, Block
from fastcoref.corpus.conllu.blocks import BLOCK_SIZE, blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.errors import InputError, UsageError
from fastcoref.io.formats import WHOLE_FILES, split_compression
from fastcoref.io.sources import Source
from fastcoref.runs.monitor import SAMPLE_SIZE, Monitor
from fastcoref.runs.shards import Shard, packed
from fastcoref.runs.summary import Summary

if TYPE_CHECKING:
    from fastcoref.corpus.choosing import ChooseSentences
    from fastcoref.corpus.text.token_block import TokenBlock
    from fastcoref.parsing.parser import Parser
    from fastcoref.parsing.parts import Part

Item = TypeVar("Item")

_LEAST_SAMPLE = 4 << 10  # bytes of a source's first records that tell its language


@dataclass(frozen=True, slots=True)
class Reading:
    """How a run reads its input."""

    lang: str
    skip_bad: bool
    parser: Parser | None = None
    blank_pages: bool = False  # a text with no words is a document too
    block_size: int = BLOCK_SIZE  # bytes of CoNLL-U in a block
    whole: bool = False  # a long document is cut only past `blocks.WHOLE_WORDS`

    def with_parser(self, name: str | None, texts: Sequence[Source], processes: int) -> Reading:
        """Check that the `texts`, which have no trees, can be parsed."""
        if not texts:
            return self
        from fastcoref.parsing.parser import choose_parser

        if ngrams := next((source for source in texts if source.format == "ngrams"), None):
            raise UsageError(f"{ngrams.name} holds n-gram counts, which only `count --surface` reads")
        return replace(self, parser=choose_parser(name, self.lang, processes))

    @property
    def needs_ranges(self) -> bool:
        """Whether a file must be cut into the same ranges in every run, to give the same result."""
        return self.parser is not None and self.parser.is_external

    def packed(self, shards: Iterable[Shard]) -> list[Shard]:
        """An external parser's rounding depends on what shares its batch, so its files stay apart."""
        return list(shards) if self.needs_ranges else packed(shards)

    def for_workers(self) -> Reading:
        return replace(self, parser=self.parser and self.parser.for_workers())

    def blocks(
        self, shards: Sequence[Shard], monitor: Monitor, summary: Summary, *, lead_in: bool = True
    ) -> Generator[Block | TokenBlock, None, None]:
        """The blocks of consecutive shards. What they hold is added to `summary`."""
        offset = shards[0].first_document - summary.documents
        for is_parsed, alike in groupby(shards, lambda shard: shard.source.format == "conllu"):
            found: Iterator[Block | TokenBlock]
            if is_parsed:
                found = (
                    block
                    for shard in alike
                    for block in self._conllu(shard, offset + summary.documents, monitor, summary, lead_in)
                )
            else:
                assert self.parser is not None
                tokenised = (block for shard in alike for block in self._tokenised(shard, monitor, summary))
                found = self.parser.blocks(
                    tokenised,
                    first_document=offset + summary.documents,
                    lead_in=lead_in,
                    blanks=self.blank_pages,
                    whole=self.whole,
                )
            for block in found:
                summary.add(Summary(*block.own))
                yield block

    def batch(
        self,
        block: Block | TokenBlock,
        triggers: np.ndarray | None = None,
        choose: ChooseSentences | None = None,
    ) -> Batch:
        """For any thread. With `triggers`, sentences of CoNLL-U that hold none may be left out.

        With `choose`, the sentences of raw text that it does not mark may get flat trees.
        """
        if isinstance(block, Block):
            return parse(block, skip_bad=self.skip_bad, triggers=triggers)
        assert self.parser is not None
        return self.parser.batch(block, choose)

    def survey(self, shard: Shard, jobs: int, monitor: Monitor) -> Summary:
        """Only count a shard's documents and lines, for the sake of the shards after it."""
        summary = Summary()
        if shard.source.format == "conllu":
            deque(self.blocks([shard], monitor, summary, lead_in=False), maxlen=0)
        elif self.parser is not None:
            from fastcoref.corpus.text.cutting import recut

            found = recut(self._tokenised(shard, monitor, summary), lead_in=False, blanks=self.blank_pages)
            summary.documents = sum(block.documents for block in found)
        else:
            with watched(shard, monitor, summary).open() as stream:
                deque(iter(lambda: stream.read(1 << 20), b""), maxlen=0)
        return Summary(documents=summary.documents, lines=summary.lines)

    def passing_over(self, source: Source, items: Iterator[Item], summary: Summary) -> Iterator[Item]:
        """The items of a source. With `skip_bad`, one of several that fails before its first is skipped.

        A damaged archive never is, since what it has lost cannot be told.
        """
        may_skip = self.skip_bad and source.has_company and source.end is None
        try:
            if may_skip and source.size is not None and source.format in WHOLE_FILES:
                from fastcoref.corpus.text.pages import pages_of

                # The file is one document, which must not be left half done.
                deque(pages_of(replace(source, on_read=None)), maxlen=0)
            for item in items:
                may_skip = False
                yield item
        except InputError as error:
            if not may_skip or (error.line is None and source.size and split_compression(source.name)[1]):
                raise
            summary.skip(error)

    def _conllu(
        self, shard: Shard, first_document: int, monitor: Monitor, summary: Summary, lead_in: bool
    ) -> Iterator[Block]:
        source = monitor.watch(shard.source)
        found = _conllu_blocks(source, shard.first_line, first_document, lead_in, self.block_size, self.whole)
        for number, block in enumerate(self.passing_over(source, found, summary)):
            if number == 0:
                monitor.check_language(source, block.data[:SAMPLE_SIZE].tobytes(), summary, conllu=True)
            yield block

    def _tokenised(self, shard: Shard, monitor: Monitor, summary: Summary) -> Iterator[TokenBlock]:
        assert self.parser is not None
        sources = chain([watched(shard, monitor, summary)], map(monitor.watch, shard.followers))
        parts = (
            part for source in sources for part in self._parts(source, shard.first_line, monitor, summary)
        )
        return self.parser.tokenise(parts, shard.source.name)

    def _parts(self, source: Source, first_line: int, monitor: Monitor, summary: Summary) -> Iterator[Part]:
        """The parts of a source, whose language is checked by the first of them."""
        from fastcoref.parsing.parts import source_parts

        on_bad = summary.skip if self.skip_bad else None
        parts = source_parts(source, self.lang, first_line, on_bad, summary.leave_out)
        parts, sample = self.passing_over(source, parts, summary), b""
        for part in parts:
            sample += (part.data if part.prose is None else part.prose.text)[:SAMPLE_SIZE] + b" "
            yield part
            if len(sample) > _LEAST_SAMPLE:
                break
        monitor.check_language(source, sample, summary, conllu=False)
        yield from parts


def watched(shard: Shard, monitor: Monitor, summary: Summary) -> Source:
    """The source of raw text. A range's lines are counted as it is read, for the ranges after it."""

    def count_lines(count: int) -> None:
        summary.lines += count

    source = monitor.watch(shard.source)
    return source if source.end is None else replace(source, on_lines=count_lines)


def _conllu_blocks(
    source: Source, first_line: int, first_document: int, lead_in: bool, size: int, whole: bool
) -> Iterator[Block]:
    is_followed = source.end not in (None, source.size)
    with source.open() as stream:
        for block in blocks(
            stream,
            source.name,
            first_document=first_document,
            first_line=first_line,
            lead_in=lead_in,
            size=size,
            whole=whole,
        ):
            if is_followed and block.columns != STANDARD:
                problem = "`# global.columns` changes inside a big file; give its parts as separate files"
                raise InputError(source.name, problem, block.place.line)
            yield block
