"""Look into lexicons, and combine them."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import UsageError
from fastcoref.io.outputs import open_plain_output
from fastcoref.io.overwriting import LEXICON, check_distinct
from fastcoref.io.storage import as_name, as_names
from fastcoref.lexicon.lexicon import find_file, open_lexicon

if TYPE_CHECKING:
    from fastcoref.gender.evidence import Evidence

PathLike = str | os.PathLike[str]


def pattern_counts(
    noun: str, *, lexicons: PathLike | Iterable[PathLike] = (), lang: str | None = None
) -> "Evidence":
    """A noun's `{pattern: {gender: {"count", "mean", "std"}}}`, as `fastcoref lexicon show --json` prints."""
    from fastcoref.gender.evidence import pattern_evidence  # loads Numba, which merging does without

    return pattern_evidence(open_lexicon(lexicons, lang), noun)


def merge_lexicons(
    inputs: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    min_count: int | Mapping[str, int] = 1,
    lang: str | None = None,
    force: bool = False,
) -> None:
    """Add lexicons up, and drop entries seen fewer than `min_count` times; a mapping gives that by table."""
    files = [find_file(path, lang) for path in as_names(inputs)]
    if isinstance(min_count, Mapping):
        tables = sorted({name for file in files for name in file.sections})
        if unknown := sorted(min_count.keys() - tables):
            raise UsageError(f"there is no table {unknown[0]!r}; the tables are {', '.join(tables)}")
    check_distinct([as_name(output)], [file.path for file in files], kind=LEXICON, force=force)
    with open_plain_output(as_name(output)) as stream:
        write_lexicon(stream, files, min_count=min_count)
