"""Resolving consecutive shards into a stream."""

import functools
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from typing import BinaryIO

import numpy as np

from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.gender.stated import Genders, StatedGenders
from fastcoref.io.outputs import open_output, open_plain_output
from fastcoref.io.storage import absolute, open_stored
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import BUNDLED
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.aliases import AliasSource
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import bundled_names
from fastcoref.resolver.resolution import Resolution
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary, total
from fastcoref.runs.threads import Threads, read_ahead
from fastcoref.writers.formats import Spliced, Writer, get_writer

_WITH_ALL_TAGS = ("conllu", "conll2012")  # the formats for which every sentence must be parsed
_LOADING = threading.Lock()


@dataclass(frozen=True, slots=True)
class ResolveJob:
    """The options that shape the output."""

    reading: Reading
    to: str
    model: str | None
    lexicons: tuple[str, ...]
    threshold: float | None
    genders: Genders | None
    speakers: bool
    mentions: str
    aliases: AliasSource | None
    scope: str  # of replacements
    replace_threshold: float | None
    keep_quotes: bool
    title_field: str | None
    stamps: tuple[str | None, ...]  # of the files above, which may change under the same names

    def for_workers(self) -> "ResolveJob":
        """Workers have another current folder."""
        models = bundled_names(self.reading.lang)
        return replace(
            self,
            reading=self.reading.for_workers(),
            model=self.model if self.model is None or self.model in models else absolute(self.model),
            lexicons=tuple(name if name == BUNDLED else absolute(name) for name in self.lexicons),
            genders=absolute(self.genders) if isinstance(self.genders, str) else self.genders,
            aliases=absolute(self.aliases) if isinstance(self.aliases, str) else self.aliases,
        )

    def engine(self) -> Engine:
        with _LOADING:
            return _engine(self)

    def writer(self) -> Writer:
        from fastcoref.writers.rewriting.titles import Titles

        return get_writer(
            self.to,
            get_language(self.reading.lang),
            threshold=self.replace_threshold,
            scope=self.scope,
            keep_quotes=self.keep_quotes,
            titles=Titles(self.engine(), self.title_field),
        )

    def write_output(
        self, shards: Sequence[Shard], name: str, staging: str | None, jobs: int, monitor: Monitor
    ) -> Summary:
        with self._framed(shards, name, staging) as stream:
            return self._resolve(shards, stream, jobs, monitor)

    def write_part(self, shard: Shard, name: str, jobs: int, monitor: Monitor) -> Summary:
        with open_plain_output(name) as stream:
            return self._resolve([shard], stream, jobs, monitor)

    def assemble(self, shards: Sequence[Shard], parts: Iterable[str], name: str, staging: str | None) -> None:
        with self._framed(shards, name, staging) as stream:
            for part in parts:
                with open_stored(part) as stored:
                    shutil.copyfileobj(stored, stream, 1 << 20)

    @contextmanager
    def _framed(self, shards: Sequence[Shard], name: str, staging: str | None) -> Iterator[BinaryIO]:
        writer = self.writer()
        with open_output(name, staging) as stream:
            if writer.convert is None:
                stream.write(writer.header)
                yield stream
                stream.write(writer.footer)
            else:
                with tempfile.TemporaryFile() as draft:
                    yield draft
                    writer.convert(draft, stream, [shard.source for shard in shards])

    def _resolve(self, shards: Sequence[Shard], stream: BinaryIO, jobs: int, monitor: Monitor) -> Summary:
        """Read, parse and resolve, stitch, render, write: the second and fourth steps run on all threads."""
        engine, writer = self.engine(), self.writer()
        read, found = Summary(), Summary()  # filled by different threads
        with ExitStack() as stack:
            blocks = stack.enter_context(closing(self.reading.blocks(shards, monitor, read)))
            # A thread that waits on a pipe or a parser could not be stopped, so those are read by this one.
            if jobs > 1 and all(
                shard.size is not None and shard.source.format == "conllu" for shard in shards
            ):
                blocks = stack.enter_context(closing(read_ahead(blocks, 1)))
            threads = stack.enter_context(Threads(jobs))
            choose = None if self.to in _WITH_ALL_TAGS else engine.sentences_to_parse
            to_batch = functools.partial(self.reading.batch, choose=choose)
            resolutions = engine.resolve_all(blocks, to_batch, threads.map, monitor.encoded)
            rendered = threads.map(writer.render, tallied(resolutions, found))
            for chunk in writer.join(_counting_old_marks(rendered, found)):
                stream.write(chunk)
        if isinstance(engine.genders, StatedGenders):
            found.used_genders = engine.genders.take_used()
        return total([read, found])


@functools.lru_cache(maxsize=1)
def _engine(job: ResolveJob) -> Engine:
    """One for all the tasks of a process."""
    return load_engine(
        job.model,
        job.reading.lang,
        job.lexicons,
        job.threshold,
        job.genders,
        job.speakers,
        job.mentions,
        job.aliases,
    )


def _counting_old_marks(rendered: Iterable[object], summary: Summary) -> Iterator[object]:
    for batch in rendered:
        if isinstance(batch, Spliced):
            summary.old_marks += batch.old_marks
        yield batch


def tallied(resolutions: Iterable[Resolution], summary: Summary) -> Iterator[Resolution]:
    for resolution in resolutions:
        batch, mentions = resolution.batch, resolution.mentions
        counts = (
            (mentions["kind"] == PRONOUN)
            | (mentions["kind"] == PARTICIPANT)
            | (resolution.quotes is not None)
        )
        own = mentions["head"] >= batch.first_own_row
        summary.links += int(np.count_nonzero(counts & own & (mentions["antecedent"] >= 0)))
        for error in batch.skipped:
            summary.skip(error)
        yield resolution
