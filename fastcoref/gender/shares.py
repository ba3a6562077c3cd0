"""Which nouns of a lexicon are most surely of a gender, and where two lexicons most surely differ.

A gender's share of a noun's matches has the posterior Beta(matches + 1, others + 1), as in `beta.py`.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtr, ndtri

from fastcoref.corpus.keys import keys_of
from fastcoref.errors import InputError
from fastcoref.languages.language import GENDERS, NEUTRAL
from fastcoref.lexicon.file import LexiconFile
from fastcoref.lexicon.lexicon import Table
from fastcoref.lexicon.records import Merger, unpack
from fastcoref.lexicon.schema import KINDS, PARSED_COLUMNS, PATTERNS

TAIL = 0.025  # of a posterior, on each side of its interval

Counts = NDArray[np.int64]  # by noun and gender
Chunk = tuple[Sequence[str], NDArray[np.uint64], Counts]  # with the nouns' spellings and keys


class NounShare(NamedTuple):
    """A noun's matches by gender, and the posterior mean and 95% interval of one gender's share."""

    noun: str
    masculine: int
    feminine: int
    neutral: int
    plural: int
    share: float
    low: float
    high: float


class NounDifference(NamedTuple):
    """The gender whose share of a noun most surely differs. `difference` is the second less the first."""

    noun: str
    gender: str
    first_count: int
    first_total: int
    second_count: int
    second_total: int
    first_share: float
    second_share: float
    difference: float
    low: float
    high: float
    probability: float  # that the difference has this sign


class Matches:
    """A lexicon's parsed patterns, added up. One that has none gives its surface patterns."""

    def __init__(self, file: LexiconFile, kind: str | None) -> None:
        self._file, self._name = file, "gender" if kind is None else "kinds"
        if kind is None:
            is_surface = not any(file.section("gender").totals[:PARSED_COLUMNS])
            self._start = PARSED_COLUMNS * is_surface
        elif "kinds" in file.sections and file.sections["kinds"].entries:
            self._start = PARSED_COLUMNS * KINDS.index(kind)
        else:
            raise InputError(
                file.path,
                "the lexicon does not tell names from common nouns, as imported counts, surface patterns "
                "and lexicons of version 0.1 do not: count the corpus again, or leave out --kind",
            )
        tables = {name: Table(name, [(file, stored)]) for name, stored in file.map_tables().items()}
        self._table = tables[self._name]
        self._priors = tables.get("word-gender") if kind == "common" else None

    def lookup(self, keys: NDArray[np.uint64]) -> Counts:
        return self._by_gender(keys, self._table.lookup(keys))

    def chunks(self, nouns: Sequence[str] | None) -> Iterator[Chunk]:
        """These nouns, or all."""
        if nouns is not None:
            yield nouns, keys_of(nouns), self.lookup(keys_of(nouns))
            return
        width = len(self._table.columns)
        for chunk in Merger([(self._file.path, self._file.records(self._name))], width):
            keys, spellings, counts = unpack(chunk, width)
            yield spellings, keys, self._by_gender(keys, counts)

    def _by_gender(self, keys: NDArray[np.uint64], counts: NDArray[np.uint64]) -> Counts:
        own = counts[:, self._start : self._start + PARSED_COLUMNS].astype(np.int64)
        by_gender = own.reshape(len(own), len(PATTERNS), len(GENDERS)).sum(axis=1)
        if self._priors is not None:
            by_gender[_are_mistaken_names(counts, self._priors.lookup(keys)), :NEUTRAL] = 0
        return by_gender


def _are_mistaken_names(kinds: NDArray[np.uint64], priors: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Nouns for things that are also somebody's name. Their matches with "he" and "she" are that person's."""
    by_kind = kinds.reshape(len(kinds), len(KINDS), len(PATTERNS), len(GENDERS))
    names_a_person = by_kind[:, KINDS.index("name"), :, :NEUTRAL].any(axis=(1, 2))
    as_noun = priors[:, : len(GENDERS)]
    return names_a_person & (2 * as_noun[:, NEUTRAL] > as_noun.sum(axis=1))


def top_shares(chunks: Iterable[Chunk], gender: int, limit: int, fewest: int) -> list[NounShare]:
    """Of the nouns with `fewest` matches or more, by the lower end of the interval."""

    def shares() -> Iterator[NounShare]:
        for nouns, _, counts in chunks:
            rows = np.flatnonzero(counts.sum(axis=1) >= fewest)
            alpha, total = counts[rows, gender] + 1, counts[rows].sum(axis=1) + 2
            low = betaincinv(alpha, total - alpha, TAIL)
            best = _leaders(low, limit)
            rows, alpha, total, low = rows[best], alpha[best], total[best], low[best]
            figures = np.column_stack([alpha / total, low, betaincinv(alpha, total - alpha, 1 - TAIL)])
            for row, own in zip(rows.tolist(), figures.tolist(), strict=True):
                yield NounShare(nouns[row], *counts[row].tolist(), *own)

    return heapq.nlargest(limit, shares(), key=attrgetter("low"))


def top_differences(chunks: Iterable[Chunk], other: Matches, limit: int, fewest: int) -> list[NounDifference]:
    """Of the nouns with `fewest` matches in each, by the end nearer to 0 of a normal interval."""

    def differences() -> Iterator[NounDifference]:
        for nouns, keys, own in chunks:
            counts = np.stack([own, other.lookup(keys)])
            rows = np.flatnonzero((counts.sum(axis=2) >= fewest).all(axis=0))
            counts = counts[:, rows]
            totals = counts.sum(axis=2, keepdims=True)
            means = (counts + 1) / (totals + 2)
            gaps = means[1] - means[0]
            deviations = np.sqrt((means * (1 - means) / (totals + 3)).sum(axis=0))
            margins = ndtri(1 - TAIL) * deviations
            least = abs(gaps) - margins
            for at in _leaders(least.max(axis=1), limit).tolist():
                gender = int(least[at].argmax())
                gap, margin = float(gaps[at, gender]), float(margins[at, gender])
                figures = np.column_stack([counts[:, at, gender], totals[:, at, 0]]).ravel().tolist()
                figures += [*means[:, at, gender].tolist(), gap, gap - margin, gap + margin]
                figures.append(float(ndtr(abs(gap) / deviations[at, gender])))
                yield NounDifference(nouns[rows[at]], GENDERS[gender], *figures)

    return heapq.nlargest(limit, differences(), key=lambda row: max(row.low, -row.high))


def _leaders(scores: np.ndarray, limit: int) -> np.ndarray:
    return np.argsort(-scores, kind="stable")[:limit]
