"""Counting one shard."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from queue import LifoQueue
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from fastcoref.corpus.choosing import ChooseSentences, KeySet
from fastcoref.corpus.conllu.block import Block
from fastcoref.corpus.conllu.scanner import Role
from fastcoref.corpus.text.token_block import TokenBlock
from fastcoref.counting.counter import Counter
from fastcoref.counting.matches import EARLIER, HEADER, document_name, format_matches
from fastcoref.counting.surface import counter as surface
from fastcoref.counting.surface import ngrams
from fastcoref.counting.surface.blocks import TextBlock, source_blocks
from fastcoref.counting.surface.cut_pages import Ends, link_pieces
from fastcoref.counting.surface.matches import format_found
from fastcoref.counting.writer import write_lexicon
from fastcoref.io.cells import to_cell
from fastcoref.io.formats import RAW_TEXT
from fastcoref.io.outputs import open_plain_output
from fastcoref.io.storage import local_copy
from fastcoref.languages import get_language
from fastcoref.runs.monitor import SAMPLE_SIZE, Monitor
from fastcoref.runs.reading import Reading, watched
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary
from fastcoref.runs.threads import Threads

UNPARSED = (*RAW_TEXT, "ngrams")  # what `--surface` reads with no parser

# Where triggers drop most sentences, a block of the usual size is too little work to pay for its Python.
_SPARSE_BLOCK_SIZE = 4 << 20


class _Counted(NamedTuple):
    summary: Summary
    rows: bytes = b""  # of matches
    document: str = ""  # the name of the block's last


class Counters:
    """As many counters as threads. Sums do not depend on which one gets which block."""

    def __init__(self, counters: list[Counter]) -> None:
        self.all = counters
        self.triggers = counters[0].triggers
        self.may_match = None if self.triggers is None else _sentences_with(self.triggers)
        self._idle: LifoQueue[Counter] = LifoQueue()
        for counter in counters:
            self._idle.put(counter)

    @contextmanager
    def borrow(self) -> Iterator[Counter]:
        counter = self._idle.get()
        try:
            yield counter
        finally:
            self._idle.put(counter)


@dataclass(frozen=True, slots=True)
class CountJob:
    """The options that shape the counts."""

    reading: Reading
    surface: bool
    contexts: bool
    matches: bool
    memory: int | None  # for each counter

    def counters(self, number: int) -> Counters:
        language = get_language(self.reading.lang)
        return Counters(
            [Counter(language, contexts=self.contexts, memory=self.memory) for _ in range(number)]
        )

    def count(
        self, shard: Shard, counters: Counters, matches: BinaryIO | None, jobs: int, monitor: Monitor
    ) -> Summary:
        """Add a shard to the counters, and its rows to `matches`."""
        summary = Summary()
        blocks: Generator[Any, None, None]
        work: Callable[[Counters, Any, Ends], _Counted]
        if self.surface and shard.source.format in UNPARSED:
            blocks, work = self._text_blocks(shard, monitor, summary), partial(self._count_text, shard)
        else:
            # Surface patterns can span two sentences in any language.
            lead_in = self.surface or get_language(self.reading.lang).patterns_span_sentences
            reading = self.reading
            if self.memory is None and not self.surface and counters.triggers is not None:
                reading = replace(reading, block_size=_SPARSE_BLOCK_SIZE)
            blocks = reading.blocks([shard], monitor, summary, lead_in=lead_in)
            work = self._count_trees
        pieces: Any = link_pieces(blocks) if self.surface else ((block, Ends()) for block in blocks)
        document = ""
        with closing(blocks), Threads(jobs) as threads:
            for counted in threads.map(lambda piece: work(counters, *piece), pieces):
                summary.add(counted.summary)
                if matches is not None:
                    ending = f"\t{to_cell(document)}\n".encode(errors="replace")
                    matches.write(counted.rows.replace(f"\t{EARLIER}\n".encode(), ending))
                    document = document if counted.document == EARLIER else counted.document
        return summary

    def count_apart(self, shard: Shard, lexicon: str, rows: str, jobs: int, monitor: Monitor) -> Summary:
        """Count a shard into files of its own."""
        counters = self.counters(jobs)
        with ExitStack() as stack:
            matches = stack.enter_context(open_plain_output(rows)) if self.matches else None
            summary = self.count(shard, counters, matches, jobs, monitor)
        with open_plain_output(lexicon) as stream:
            write_lexicon(stream, counters.all)
        return summary

    def _count_trees(self, counters: Counters, block: Block | TokenBlock, ends: Ends) -> _Counted:
        with counters.borrow() as counter:
            if self.surface:
                batch = self.reading.batch(block)
            else:
                batch = self.reading.batch(block, counters.triggers, counters.may_match)
            matches = counter.add(batch)
            found = surface.count_batch(counter, batch, ends) if self.surface else None
        summary = Summary(patterns=len(matches) + len(found or ()))
        for error in batch.skipped:
            summary.skip(error)
        if not self.matches:
            return _Counted(summary)
        rows = format_matches(batch, matches, counter.language)
        rows = rows if found is None else _by_line(rows + format_found(found))
        return _Counted(
            summary,
            rows,
            document_name(batch, len(batch.document_starts) - 2) if batch.place.continues else "",
        )

    def _text_blocks(
        self, shard: Shard, monitor: Monitor, summary: Summary
    ) -> Generator[TextBlock, None, None]:
        source = watched(shard, monitor, summary)
        on_bad = summary.skip if self.reading.skip_bad else None
        language = get_language(self.reading.lang)
        found = source_blocks(
            source, on_bad=on_bad, first_line=shard.first_line, lang=language, on_foreign=summary.leave_out
        )
        for number, block in enumerate(self.reading.passing_over(source, found, summary)):
            if number == 0:
                monitor.check_language(source, block.data[:SAMPLE_SIZE], summary, conllu=False)
            summary.documents += block.documents
            yield block

    def _count_text(self, shard: Shard, counters: Counters, block: TextBlock, ends: Ends) -> _Counted:
        summary = Summary(words=_words(block))
        with counters.borrow() as counter:
            if shard.source.format == "ngrams":
                found = ngrams.count_ngrams(counter, block, summary.skip if self.reading.skip_bad else None)
            else:
                found = surface.count_text(counter, block, ends)
        summary.patterns = len(found)
        return _Counted(summary, format_found(found) if self.matches else b"")


def _sentences_with(triggers: np.ndarray) -> ChooseSentences:
    """Marks the sentences that hold a word at which a pattern can match."""
    return KeySet(triggers["key"][triggers["role"] != Role.NOWHERE]).sentences_in


def _by_line(rows: bytes) -> bytes:
    """Rows of matches in the order of the file, which does not depend on where blocks end."""
    column = HEADER.split(b"\t").index(b"line")
    return b"".join(sorted(io.BytesIO(rows), key=lambda row: int(row.split(b"\t")[column])))


def _words(block: TextBlock) -> int:
    """Runs of characters between spaces. Pages lie end to end, so two words may be taken for one."""
    printed = np.frombuffer(block.data, np.uint8, offset=block.lead_in) > ord(" ")
    return int(np.count_nonzero(printed[1:] > printed[:-1]) + printed[:1].sum())


def merge(parts: Sequence[str], output: str, jobs: int, monitor: Monitor) -> Summary:
    with open_plain_output(output) as stream:
        write_parts(stream, parts)
    return Summary()


def write_parts(stream: BinaryIO, parts: Sequence[str], min_count: int = 1) -> None:
    with ExitStack() as stack:
        write_lexicon(stream, [stack.enter_context(local_copy(part)) for part in parts], min_count=min_count)
