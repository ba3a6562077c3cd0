"""Names that a user says are one entity, in a table like that of `--to entities`."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.text.table import read_table
from fastcoref.errors import InputError, UsageError
from fastcoref.gender.stated import gender_named, phrase_key, phrase_of
from fastcoref.io.cells import from_cell
from fastcoref.languages.language import GENDERS
from fastcoref.resolver.mentions.labels import TYPES, UNKNOWN
from fastcoref.resolver.mentions.traits import NOT_LISTED

SEPARATOR = "|"  # between the aliases in a cell

Pairs = tuple[tuple[str, tuple[str, ...]], ...]
# A file, or each name with its aliases.
AliasSource = str | os.PathLike[str] | Mapping[str, Iterable[str]] | Pairs


class Listed(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    gender: int = UNKNOWN
    type: int = UNKNOWN


class Aliases:
    """Rows with the same name are one entity. An alias that several entities have is left to the model."""

    def __init__(self, rows: Iterable[Listed]) -> None:
        rows_named: dict[str, list[Listed]] = defaultdict(list)
        for row in rows:
            rows_named[phrase_of(row.name)].append(row)
        self.entities = [_as_one(alike) for alike in rows_named.values()]
        self.keys = np.array([phrase_key(phrase) for phrase in rows_named], np.uint64)
        self._owner = _owners(self.entities)

    def genders(self) -> dict[str, int]:
        """As `--genders` would state them."""
        stated = {phrase: self.entities[number].gender for phrase, number in self._owner.items()}
        return {phrase: gender for phrase, gender in stated.items() if gender != UNKNOWN}

    def find(self, batch: Batch, labels: np.ndarray) -> NDArray[np.intp]:
        """For each LABEL, the listed entity that it names, with its titles or without."""
        keys, firsts, places = np.unique(labels["key"], return_index=True, return_inverse=True)
        found = np.full(len(keys), NOT_LISTED)
        for at, (key, first, last, length, _, gender, _) in enumerate(labels[firsts].tolist()):
            if key:
                found[at] = self._owner.get(phrase_of(batch.phrase(first, last)), NOT_LISTED)
            # "Mr. Marner" is the listed "Marner", but "Mrs. Cass" need not be "Cass".
            if found[at] == NOT_LISTED and 0 < length <= last - first:
                owner = self._owner.get(phrase_of(batch.phrase(last + 1 - length, last)), NOT_LISTED)
                if owner != NOT_LISTED and gender in (UNKNOWN, self.entities[owner].gender):
                    found[at] = owner
        return found[places]


def _as_one(rows: list[Listed]) -> Listed:
    aliases = tuple(alias for row in rows for alias in row.aliases)
    return Listed(rows[0].name, aliases, min(row.gender for row in rows), min(row.type for row in rows))


def _owners(entities: list[Listed]) -> dict[str, int]:
    """The entity that each phrase names. A row whose name is another's alias is that entity too."""
    claims: dict[str, set[int]] = defaultdict(set)
    for number, entity in enumerate(entities):
        for alias in entity.aliases:
            claims[phrase_of(alias)].add(number)
    row_of = {phrase_of(entity.name): number for number, entity in enumerate(entities)}
    parents = list(range(len(entities)))

    def top(number: int) -> int:
        while parents[number] != number:
            parents[number] = parents[parents[number]]  # halving the path keeps a long chain cheap
            number = parents[number]
        return number

    for phrase, (claimant, *rivals) in claims.items():
        if not rivals:
            parents[top(row_of.setdefault(phrase, claimant))] = top(claimant)
    return {phrase: top(number) for phrase, number in row_of.items()}


def read_aliases(source: AliasSource) -> Aliases:
    if isinstance(source, str | os.PathLike):
        return Aliases(_rows(os.fspath(source)))
    return Aliases(Listed(name, others) for name, others in listed_pairs(source))


def listed_pairs(source: Mapping[str, Iterable[str]] | Pairs) -> Pairs:
    pairs = dict[str, Iterable[str]](source)
    if not all(isinstance(name, str) and not isinstance(others, str) for name, others in pairs.items()):
        raise UsageError('aliases: give each name with a list, as in {"Silas Marner": ["Silas", "Marner"]}')
    return tuple((name, tuple(others)) for name, others in pairs.items())


def _rows(source: str) -> Iterator[Listed]:
    for line, cells in read_table(source, required=("name", "aliases")):
        row = defaultdict(str, {column.lower(): from_cell(cell.strip()) for column, cell in cells.items()})
        try:
            yield _listed(row)
        except ValueError as error:
            raise InputError(source, str(error), line) from None


def _listed(row: Mapping[str, str]) -> Listed:
    if not row["name"]:
        raise ValueError("the row has no name")
    gender = gender_named(row["gender"]) if row["gender"] else UNKNOWN
    if gender is None:
        raise ValueError(f"the gender {row['gender']!r} is none of {', '.join(GENDERS)}")
    if row["type"] and row["type"].lower() not in TYPES:
        raise ValueError(f"the type {row['type']!r} is none of {', '.join(TYPES)}")
    aliases = tuple(filter(None, map(str.strip, row["aliases"].split(SEPARATOR))))
    return Listed(row["name"], aliases, gender, TYPES.index(row["type"].lower()) if row["type"] else UNKNOWN)
