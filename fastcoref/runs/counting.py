"""`count`: from corpora to a lexicon file."""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO

from fastcoref.counting.counter import memory_per_counter
from fastcoref.counting.matches import HEADER
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import UsageError
from fastcoref.io.formats import split_compression
from fastcoref.io.outputs import open_output, open_plain_output
from fastcoref.io.overwriting import LEXICON, check_distinct, check_names_differ, names_read
from fastcoref.io.sources import Source, find_sources
from fastcoref.io.storage import as_name, open_stored
from fastcoref.languages import get_language
from fastcoref.runs.backends import Backend, open_backend
from fastcoref.runs.count_job import UNPARSED, CountJob, merge, write_parts
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.shards import Shard, cut, in_order
from fastcoref.runs.summary import Summary, total
from fastcoref.runs.survey import survey
from fastcoref.runs.tasks import Task
from fastcoref.runs.threads import MAX_THREADS, core_count, keep_freed_memory
from fastcoref.runs.workspace import Workspace, open_workspace

Path = str | os.PathLike[str]

FAN_IN = 16  # lexicons that one task merges
_MEMORY_FOR_A_THREAD = 100 << 20
_NO_PATTERN = (
    "no pattern occurs. The input may be too short, or have few third-person pronouns; "
    "trees need UD's labels or those of spaCy's English models"
)


def count(
    inputs: Path | Iterable[Path],
    output: Path,
    *,
    lang: str = "en",
    surface: bool = False,
    contexts: bool = False,
    min_count: int = 1,
    memory: int | None = None,
    matches: Path | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    parser: str | None = None,
    jobs: int | None = None,
    skip_bad: bool = False,
    resume: bool = False,
    scheduler: Any = None,
    force: bool = False,
    progress: bool = False,
) -> Summary:
    """Count the patterns in files, folders or URLs into the lexicon file `output`.

    The arguments are the options of `fastcoref count`. `memory` is in bytes, and `scheduler` is a Dask
    scheduler's address or a `distributed.Client`.
    """
    output, listing = as_name(output), None if matches is None else as_name(matches)
    language = get_language(lang)
    if surface and not language.has_surface_patterns:
        raise UsageError(f"{language.name} has no surface patterns: --surface cannot go with this --lang")
    if split_compression(output)[1]:
        raise UsageError(f"{output}: a lexicon is used straight from its file, so it cannot be compressed")
    sources = find_sources(inputs, format, mixed=surface, encoding=encoding, text_field=text_field)
    check_distinct([output], names_read(sources), kind=LEXICON, force=force)
    if listing is not None:
        check_names_differ([output, listing], [])
        check_distinct([listing], names_read(sources), force=force)

    jobs = core_count(jobs)
    texts = [s for s in sources if s.format != "conllu" and not (surface and s.format in UNPARSED)]
    reading = Reading(lang, skip_bad).with_parser(parser, texts, jobs)
    jobs = min(jobs, MAX_THREADS if memory is None else max(memory // _MEMORY_FOR_A_THREAD, 1))
    if memory is None:
        keep_freed_memory()
    if scheduler is not None:
        reading, jobs = reading.for_workers(), 1
    job = CountJob(reading, surface, contexts, listing is not None, memory_per_counter(memory, jobs))

    with ExitStack() as stack:
        monitor = stack.enter_context(Monitor(lang, sources, progress))
        workspace = None
        if resume or scheduler is not None:
            settings = {"job": replace(job, reading=reading.for_workers(), memory=None)}
            workspace = stack.enter_context(open_workspace(output, sources, settings, resume=resume))
        lexicon = stack.enter_context(open_plain_output(output, workspace.staging if workspace else None))
        rows = None if listing is None else stack.enter_context(open_output(listing))
        if rows is not None:
            rows.write(HEADER)
        backend = stack.enter_context(open_backend(scheduler, jobs, monitor))
        shards = _shards(job, sources, backend, monitor, workspace, jobs)
        if workspace is None:
            summary = _count_together(job, shards, backend, jobs, lexicon, rows, min_count)
        else:
            summary = _count_apart(job, shards, backend, workspace, lexicon, rows, min_count)
    return monitor.finish(summary, summary.patterns, _NO_PATTERN)


def _shards(
    job: CountJob,
    sources: Sequence[Source],
    backend: Backend,
    monitor: Monitor,
    workspace: Workspace | None,
    jobs: int,
) -> list[Shard]:
    groups = []
    for source in sources:
        # Ranges let threads read side by side. An external parser's results depend on them.
        parsed = source.format != "conllu" and job.reading.needs_ranges
        spread = source.format == "conllu" and jobs > 1 and not job.matches
        shards = cut(source) if workspace is not None or parsed or spread else [Shard(source)]
        # Errors get their lines afterwards, but the rows of matches need theirs now.
        groups += [shards] if job.matches else [[shard] for shard in shards]
    shards = [shard for group in survey(groups, job.reading, backend, monitor, workspace) for shard in group]
    # The rows of matches name their file, and surface patterns are counted in no batch.
    return shards if job.matches or job.surface else job.reading.packed(shards)


def _count_together(
    job: CountJob,
    shards: Sequence[Shard],
    backend: Backend,
    jobs: int,
    lexicon: BinaryIO,
    rows: BinaryIO | None,
    min_count: int,
) -> Summary:
    counters = job.counters(jobs)
    # Shards that write to one stream take turns, as a stream that can be read only once does.
    tasks = [
        Task(partial(job.count, shard, counters, rows), None if job.matches else shard.size)
        for shard in shards
    ]
    summary = total(in_order(shards, backend.run(tasks)))
    write_lexicon(lexicon, counters.all, min_count=min_count)
    return summary


def _count_apart(
    job: CountJob,
    shards: Sequence[Shard],
    backend: Backend,
    workspace: Workspace,
    lexicon: BinaryIO,
    rows: BinaryIO | None,
    min_count: int,
) -> Summary:
    parts = [workspace.path(shard, ".lex") for shard in shards]
    tasks = [
        workspace.once(shard, part, Task(partial(job.count_apart, shard, part, f"{part}.tsv"), shard.size))
        for shard, part in zip(shards, parts, strict=True)
    ]
    summary = total(in_order(shards, backend.run(tasks)))
    if rows is not None:
        for part in parts:
            with open_stored(f"{part}.tsv") as stream:
                shutil.copyfileobj(stream, rows)
    while len(parts) > FAN_IN:
        groups = [parts[start : start + FAN_IN] for start in range(0, len(parts), FAN_IN)]
        parts = [workspace.path(group, ".lex") for group in groups]
        pairs = zip(groups, parts, strict=True)
        total(
            backend.run(
                [workspace.once(group, part, Task(partial(merge, group, part))) for group, part in pairs]
            )
        )
    write_parts(lexicon, parts, min_count)
    return summary
