"""Save the parse of raw text, so that the slow step is paid once."""

import os
from collections.abc import Iterable

from fastcoref.errors import UsageError
from fastcoref.io.outputs import STDOUT, open_output
from fastcoref.io.sources import find_sources
from fastcoref.io.storage import as_name
from fastcoref.parsing.loading import choose_parser
from fastcoref.parsing.stream import parse_parts, source_parts
from fastcoref.runs.destinations import check_distinct
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.threads import cores


def parse_files(
    inputs: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    lang: str = "en",
    parser: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> None:
    """Parse text, JSON Lines, WET or CoNLL-2012 into one CoNLL-U file, or to standard output."""
    sources = find_sources(inputs, format)
    for source in sources:
        if source.format == "conllu":
            raise UsageError(
                f"{source.name} is taken for CoNLL-U, which is parsed already; "
                "if it is not, give --from text or --from jsonl"
            )
    name = choose_parser(parser, lang)
    check_distinct([STDOUT if output is None else as_name(output)], [source.name for source in sources])
    with Monitor(lang, sources, progress) as monitor, open_output(output) as stream:
        parts = (part for source in sources for part in source_parts(monitor.watch(source)))
        for chunk in parse_parts(parts, name, jobs=jobs or cores()):
            stream.write(chunk)
