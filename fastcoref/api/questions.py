"""Rank a lexicon's nouns by gender, and compare two lexicons."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from fastcoref.corpus.keys import fold, keys_of
from fastcoref.errors import InputError, UsageError
from fastcoref.gender.plot import plot_format, plot_intervals
from fastcoref.gender.shares import Matches, NounDifference, NounShare, top_differences, top_shares
from fastcoref.gender.stated import gender_named, list_lines
from fastcoref.io.overwriting import check_distinct
from fastcoref.io.storage import as_name
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.file import LexiconFile
from fastcoref.lexicon.lexicon import find_file
from fastcoref.lexicon.schema import KINDS
from fastcoref.runs.monitor import warn

PathLike = str | os.PathLike[str]
Nouns = PathLike | Iterable[str]
Row = TypeVar("Row")

FEWEST_MATCHES = 5  # about one match in four is wrong, so fewer say little
LIMIT = 20  # where no list of nouns is given
_LISTED = 10  # nouns in a warning
_HEADERS = ("noun", "nouns", "word", "words")


def top_nouns(
    lexicon: PathLike,
    gender: str,
    *,
    limit: int | None = None,
    nouns: Nouns | None = None,
    kind: str | None = None,
    lang: str | None = None,
    plot: PathLike | None = None,
    force: bool = False,
) -> list[NounShare]:
    """The rows of `fastcoref lexicon top`. `nouns` is a file, or the nouns themselves."""
    if (number := gender_named(gender)) is None:
        raise UsageError(f"unknown gender {gender!r}; choose from {', '.join(GENDERS)}")
    (matches,), listed, limit = _prepare([find_file(lexicon, lang)], nouns, kind, limit, plot, force)
    rows = _well_attested(lambda fewest: top_shares(matches.chunks(listed), number, limit, fewest), listed)
    if plot is not None:
        intervals = [(row.noun, row.share, row.low, row.high) for row in rows]
        plot_intervals(as_name(plot), intervals, f"{GENDERS[number]} share of the matches")
    return rows


def compare_lexicons(
    first: PathLike,
    second: PathLike,
    *,
    limit: int | None = None,
    nouns: Nouns | None = None,
    kind: str | None = None,
    lang: str | None = None,
    plot: PathLike | None = None,
    force: bool = False,
) -> list[NounDifference]:
    """The rows of `fastcoref lexicon compare`. `nouns` is a file, or the nouns themselves."""
    files = [find_file(first, lang), find_file(second, lang)]
    if files[0].language != files[1].language:
        raise InputError(
            files[1].path, f"the lexicon's language is not {files[0].language}, as the first's is"
        )
    (one, other), listed, limit = _prepare(files, nouns, kind, limit, plot, force)
    rows = _well_attested(lambda fewest: top_differences(one.chunks(listed), other, limit, fewest), listed)
    if plot is not None:
        intervals = [(f"{row.noun} ({row.gender})", row.difference, row.low, row.high) for row in rows]
        names = [os.path.basename(file.path) for file in files]
        plot_intervals(as_name(plot), intervals, f"share in {names[1]} less share in {names[0]}")
    return rows


def _well_attested(rank: Callable[[int], list[Row]], listed: list[str] | None) -> list[Row]:
    """Nouns with few matches are ranked only if the user lists them, or if there are no others."""
    if listed is None and (rows := rank(FEWEST_MATCHES)):
        return rows
    rows = rank(1)
    if listed is None and rows:
        warn(f"no noun has {FEWEST_MATCHES} matches, so this ranking rests on too few to be trusted")
    return rows


def _prepare(
    files: Sequence[LexiconFile],
    nouns: Nouns | None,
    kind: str | None,
    limit: int | None,
    plot: PathLike | None,
    force: bool,
) -> tuple[list[Matches], list[str] | None, int]:
    if kind not in (None, *KINDS):
        raise UsageError(f"unknown kind {kind!r}; choose from {', '.join(KINDS)}")
    if limit is not None and limit < 1:
        raise UsageError(f"the limit must be at least 1, not {limit}")
    if plot is not None:
        plot_format(as_name(plot))
        lists = [as_name(nouns)] if isinstance(nouns, str | os.PathLike) else []
        check_distinct([as_name(plot)], [*lists, *(file.path for file in files)], force=force)
    matches = [Matches(file, kind) for file in files]
    if nouns is None:
        return matches, None, limit or LIMIT
    listed = _read_nouns(nouns)
    for file, each in zip(files, matches, strict=True):
        counted = each.lookup(keys_of(listed)).sum(axis=1)
        if lacking := [noun for noun, found in zip(listed, counted, strict=True) if not found]:
            more = f" and {len(lacking) - _LISTED:,} more" * (len(lacking) > _LISTED)
            warn(f"{file.path} has no matches for {', '.join(lacking[:_LISTED])}{more}")
    return matches, listed, limit or len(listed)


def _read_nouns(nouns: Nouns) -> list[str]:
    """A file has a noun a line, or in the first column of a table."""
    if isinstance(nouns, str | os.PathLike):
        cells = [re.split("[\t,;]", text)[0].strip('" ') for _, text in list_lines(os.fspath(nouns))]
        nouns = cells[1:] if cells and cells[0].lower() in _HEADERS else cells
    return list(dict.fromkeys(" ".join(fold(noun).split()) for noun in nouns if noun.strip()))
