"""`resolve`: from files to files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from fastcoref.gender.stated import Genders, read_genders
from fastcoref.io.atomic import is_special
from fastcoref.io.formats import format_of, split_compression
from fastcoref.io.outputs import STDOUT
from fastcoref.io.overwriting import check_distinct, check_names_differ, names_read
from fastcoref.io.sources import Source, find_sources
from fastcoref.io.storage import absolute, as_name, as_names, remove, stamp_of
from fastcoref.languages import get_language
from fastcoref.resolver.entities.aliases import AliasSource, listed_pairs
from fastcoref.resolver.models import model_path
from fastcoref.runs.backends import Backend, open_backend
from fastcoref.runs.destinations import Destination, in_folder, make_folders, names_folder
from fastcoref.runs.monitor import Monitor, warn
from fastcoref.runs.reading import Reading
from fastcoref.runs.resolve_job import ResolveJob
from fastcoref.runs.shards import Shard, cut, in_order
from fastcoref.runs.summary import Summary, total
from fastcoref.runs.survey import survey
from fastcoref.runs.tasks import Task
from fastcoref.runs.threads import MAX_THREADS, core_count, keep_freed_memory
from fastcoref.runs.workspace import Workspace, open_workspace
from fastcoref.writers.formats import (
    OF_ALL_MENTIONS,
    SUFFIXES,
    checked_replace_threshold,
    checked_scope,
    get_writer,
)

Path = str | os.PathLike[str]

_LISTED_ENTRIES = 20
_OTHER_SUFFIXES = (".doc", ".docx", ".pdf", ".tar", ".tgz", ".xls", ".xlsx", ".xml", ".yaml", ".zip")
_NO_LINK = (
    "no pronoun was linked. The input may have no third-person pronouns, or --threshold may be too high; "
    "trees need UD's labels or those of spaCy's English models"
)


def resolve_files(
    inputs: Path | Iterable[Path],
    output: Path | None = None,
    *,
    to: str | None = None,
    lang: str = "en",
    model: Path | None = None,
    lexicons: Path | Iterable[Path] = (),
    threshold: float | None = None,
    genders: Genders | None = None,
    speakers: bool = False,
    mentions: str = "pronouns",
    aliases: AliasSource | None = None,
    replace: str = "every",
    replace_threshold: float | None = None,
    keep_quotes: bool = False,
    title_field: str | None = None,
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
    """Resolve files, folders or URLs into one file, a folder of files, or standard output.

    The arguments are the options of `fastcoref resolve`. `scheduler` is a Dask scheduler's address or a
    `distributed.Client`.
    """
    output = STDOUT if output is None else as_name(output)
    sources = find_sources(inputs, format, encoding=encoding, text_field=text_field)
    to = to or _default_format(output, sources)
    blank_pages = get_writer(to, get_language(lang)).blank_pages
    if names_folder(output, sources):
        output = output.rstrip("/") + "/"
        destinations = in_folder(output, sources, SUFFIXES[to], force=force)
        sources = [destination.sources[0] for destination in destinations]
    else:
        destinations = [Destination(output, tuple(sources))]

    model, lexicon_names = None if model is None else as_name(model), as_names(lexicons)
    model_path(model, lang)  # a language that has no model should hear of that before it hears of parsers
    if genders is not None:  # a job must be hashable
        genders = as_name(genders) if isinstance(genders, str | os.PathLike) else (*dict(genders).items(),)
    if aliases is not None:
        aliases = as_name(aliases) if isinstance(aliases, str | os.PathLike) else listed_pairs(aliases)
    mentions = "all" if to in OF_ALL_MENTIONS else mentions
    knowledge = [name for name in (model, genders, aliases, *lexicon_names) if isinstance(name, str)]
    check = check_names_differ if force or output.endswith("/") else check_distinct
    check((each.name for each in destinations), [*names_read(sources), *knowledge])

    jobs = core_count(jobs)
    texts = [source for source in sources if source.format != "conllu"]
    reading = Reading(lang, skip_bad, blank_pages=blank_pages, whole=mentions == "all").with_parser(
        parser, texts, jobs
    )
    stamps = tuple(stamp_of(name) for name in knowledge if os.path.isfile(name))
    job = ResolveJob(
        reading,
        to,
        model,
        lexicon_names,
        threshold,
        genders,
        speakers,
        mentions,
        aliases,
        checked_scope(replace),
        checked_replace_threshold(replace_threshold),
        keep_quotes,
        title_field,
        stamps,
    )
    job.engine()  # a bad model or lexicon fails before anything is written
    if to == "text" and get_language(lang).grammar is not None:
        warn(f"with --lang {lang} only subject pronouns are replaced, since a name cannot be inflected")
    keep_freed_memory()
    settings = {"job": job.for_workers()}

    with ExitStack() as stack:
        monitor = stack.enter_context(Monitor(lang, sources, progress))
        if output.endswith("/"):
            make_folders(destinations)
        workspace = None
        if resume or scheduler is not None:
            workspace = stack.enter_context(open_workspace(output, sources, settings, resume=resume))
        backend = stack.enter_context(open_backend(scheduler, min(jobs, MAX_THREADS), monitor))
        if workspace is None:
            summary = total(_resolve_whole(job, destinations, backend, monitor))
        else:
            job = job if scheduler is None else job.for_workers()
            summary = total(_resolve_apart(job, destinations, backend, monitor, workspace))
    if genders is not None and (unused := read_genders(genders).unused(summary.used_genders)):
        listed = ", ".join(map(repr, unused[:_LISTED_ENTRIES]))
        more = f" and {len(unused) - _LISTED_ENTRIES:,} more" if len(unused) > _LISTED_ENTRIES else ""
        warn(f"stated genders that matched no noun or name: {listed}{more}")
    return monitor.finish(summary, summary.words if mentions == "all" else summary.links, _NO_LINK)


def _default_format(output: str, sources: Sequence[Source]) -> str:
    """As the output's name says, but CoNLL-U is not turned into bare text unless that is asked for."""
    plain = split_compression(output)[0].lower()
    suffix = os.path.splitext(plain)[1]
    fitting = [name for name, known in SUFFIXES.items() if plain.endswith(known)]
    named = max(fitting, key=lambda name: len(SUFFIXES[name]), default=format_of(output))
    has_trees = any(source.format == "conllu" for source in sources)
    if named in SUFFIXES and not (has_trees and named == "text"):
        return named
    default = "conllu" if has_trees else "jsonl"
    if named or suffix in _OTHER_SUFFIXES:
        warn(f"{output} is written as {default}, whatever its name; --to has {', '.join(SUFFIXES)}")
    return default


def _resolve_whole(
    job: ResolveJob, destinations: Sequence[Destination], backend: Backend, monitor: Monitor
) -> Iterator[Summary]:
    """A task for each output. An external parser's results depend on ranges, so it gets them here too."""
    sources = [source for destination in destinations for source in destination.sources]
    groups = [
        [Shard(source)] if source.format == "conllu" or not job.reading.needs_ranges else cut(source)
        for source in sources
    ]
    placed = iter(survey(groups, job.reading, backend, monitor))
    tasks = []
    for destination in destinations:
        shards = job.reading.packed(chain.from_iterable(islice(placed, len(destination.sources))))
        size = destination.sources[0].size if len(destinations) > 1 else None
        tasks.append(Task(partial(job.write_output, shards, destination.name, None), size))
    return backend.run(tasks)


def _resolve_apart(
    job: ResolveJob,
    destinations: Sequence[Destination],
    backend: Backend,
    monitor: Monitor,
    workspace: Workspace,
) -> Iterator[Summary]:
    """A task for each shard. One that is a whole output writes it; the others' parts are assembled here."""
    groups = [job.reading.packed(chain.from_iterable(map(cut, each.sources))) for each in destinations]
    groups = survey(groups, job.reading, backend, monitor, workspace)
    pending: list[tuple[str, list[Shard], bool]] = []
    tasks = []
    for destination, shards in zip(destinations, groups, strict=True):
        name = destination.name
        is_file = name != STDOUT and not is_special(name)
        name = absolute(name) if is_file else name
        if is_file and len(shards) == 1:
            work = partial(job.write_output, shards, name, workspace.staging)
            tasks.append(workspace.once((name, shards), name, Task(work, shards[0].size)))
            pending.append((name, shards, False))
        elif is_file and (done := workspace.recall((name, shards), name)):
            monitor.advance(sum(shard.size or 0 for shard in shards))
            yield replace(done, reused_shards=len(shards))
        else:
            for shard in shards:
                part = workspace.path(shard, ".part")
                tasks.append(
                    workspace.once(shard, part, Task(partial(job.write_part, shard, part), shard.size))
                )
            pending.append((name, shards, True))

    results = backend.run(tasks)
    for name, shards, in_parts in pending:
        summary = total(in_order(shards, results))
        if in_parts:
            parts = [workspace.path(shard, ".part") for shard in shards]
            job.assemble(shards, parts, name, workspace.staging)
            workspace.record((name, shards), name, summary)
            for part in parts:
                remove(part)
        yield summary
