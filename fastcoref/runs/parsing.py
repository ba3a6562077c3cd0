"""Save the parse of raw text, so that it is paid for once."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import cast

from fastcoref.corpus.text.batch import TextBatch
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.errors import UsageError
from fastcoref.io.outputs import STDOUT, open_output
from fastcoref.io.overwriting import check_distinct, names_read
from fastcoref.io.sources import find_sources
from fastcoref.io.storage import as_name
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary
from fastcoref.runs.threads import MAX_THREADS, Threads, core_count


def parse_files(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_field: str | None = None,
    title_field: str | None = None,
    lang: str = "en",
    parser: str | None = None,
    jobs: int | None = None,
    skip_bad: bool = False,
    force: bool = False,
    progress: bool = False,
) -> None:
    """Parse raw text or CoNLL-2012 into one CoNLL-U file, or to standard output."""
    sources = find_sources(inputs, format, encoding=encoding, text_field=text_field)
    for source in sources:
        if source.format == "conllu":
            raise UsageError(
                f"{source.name} is taken for CoNLL-U, which is parsed already; "
                "if it is not, give --from text or --from jsonl"
            )
    if title_field:
        sources = [replace(source, title_field=title_field) for source in sources]
    jobs, summary = core_count(jobs), Summary()
    reading = Reading(lang, skip_bad, blank_pages=True).with_parser(parser, sources, jobs)
    check_distinct([STDOUT if output is None else as_name(output)], names_read(sources), force=force)
    with ExitStack() as stack:
        monitor = stack.enter_context(Monitor(lang, sources, progress))
        stream = stack.enter_context(open_output(output))
        blocks = stack.enter_context(
            closing(reading.blocks(reading.packed(map(Shard, sources)), monitor, summary, lead_in=False))
        )
        threads = stack.enter_context(Threads(min(jobs, MAX_THREADS)))
        for chunk in threads.map(lambda block: print_conllu(cast(TextBatch, reading.batch(block))), blocks):
            stream.write(chunk)
    monitor.finish(summary, summary.words, "")
