"""Look into lexicons, and combine them."""

import os
from collections.abc import Iterable, Mapping

from fastcoref.corpus.storage import as_name
from fastcoref.lexicon.evidence import Evidence, pattern_evidence
from fastcoref.lexicon.lexicon import find_file, open_lexicon
from fastcoref.lexicon.writer import write_lexicon
from fastcoref.runs.destinations import check_distinct
from fastcoref.runs.outputs import open_plain_output

PathLike = str | os.PathLike[str]


def pattern_counts(noun: str, *, lexicons: Iterable[PathLike] = (), lang: str | None = None) -> Evidence:
    """A noun's `{pattern: {gender: {"count", "mean", "std"}}}`, as `fastcoref lexicon show --json` prints."""
    return pattern_evidence(open_lexicon(lexicons, lang), noun)


def merge_lexicons(
    inputs: Iterable[PathLike], output: PathLike, *, min_count: int | Mapping[str, int] = 1, lang: str | None = None
) -> None:
    """Add lexicons up, and drop entries seen fewer than `min_count` times; a mapping gives that by table."""
    files = [find_file(path, lang) for path in inputs]
    check_distinct([as_name(output)], [file.path for file in files])
    with open_plain_output(as_name(output)) as stream:
        write_lexicon(stream, files, min_count=min_count)
