"""Save the parse of raw text, so that the slow step is paid once."""

import os
from collections.abc import Iterable

from fastcoref.corpus.sources import find_sources
from fastcoref.errors import UsageError
from fastcoref.parsers.loading import choose_parser
from fastcoref.parsers.stream import parse_parts, source_parts
from fastcoref.runs.outputs import open_output
from fastcoref.runs.threads import cores


def parse_files(
    inputs: Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] | None = None,
    *,
    format: str | None = None,
    lang: str = "en",
    parser: str | None = None,
    jobs: int | None = None,
) -> None:
    """Parse text, JSON Lines, WET or CoNLL-2012 into one CoNLL-U file, or to standard output."""
    sources = find_sources(inputs, format)
    for source in sources:
        if source.format == "conllu":
            raise UsageError(
                f"{source.name} is taken for CoNLL-U, which is parsed already; "
                "if it is not, give --from text or --from jsonl"
            )
    parts = (part for source in sources for part in source_parts(source))
    parsed = parse_parts(parts, choose_parser(parser, lang), jobs=jobs or cores())
    with open_output(None if output is None else os.fspath(output)) as stream:
        for chunk in parsed:
            stream.write(chunk)
