"""Names that a user says are one entity, in a table like that of `--to entities`."""

import codecs
import csv
import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.text.page import decode
from fastcoref.errors import InputError, UsageError
from fastcoref.gender.stated import gender_named, phrase_key, phrase_of
from fastcoref.io.cells import from_cell
from fastcoref.languages.language import GENDERS
from fastcoref.resolver.cast.labels import TYPES, UNKNOWN, label_mentions

SEPARATOR = "|"  # between the aliases in a cell
NOT_LISTED = -1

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
        merged: dict[str, Listed] = {}
        for row in rows:
            known = merged.setdefault(phrase_of(row.name), row)
            gender, kind = min(known.gender, row.gender), min(known.type, row.type)
            merged[phrase_of(row.name)] = Listed(known.name, known.aliases + row.aliases, gender, kind)
        self.entities = list(merged.values())
        self.keys = np.array([phrase_key(phrase) for phrase in merged], np.uint64)
        owners: dict[str, set[int]] = defaultdict(set)
        for number, entity in enumerate(self.entities):
            for alias in entity.aliases:
                owners[phrase_of(alias)].add(number)
        self._owner = {phrase: number for number, phrase in enumerate(merged)}
        for phrase, numbers in owners.items():
            if len(numbers) == 1:
                self._merge(self._owner.setdefault(phrase, min(numbers)), min(numbers))

    def _merge(self, named: int, owner: int) -> None:
        """A row whose name is another's alias is that entity too."""
        if named != owner:
            self._owner = {
                phrase: owner if number == named else number for phrase, number in self._owner.items()
            }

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

    def link(self, analysis: Analysis, links: np.ndarray) -> None:
        """Link each listed name to its entity's one before, and cut the links between listed entities."""
        mentions = analysis.mentions[:-1]
        nouns = np.flatnonzero((mentions["kind"] == NAME) | (mentions["kind"] == NOUN))
        listed = self.find(analysis.batch, label_mentions(analysis.words, mentions[nouns], analysis.language))
        antecedents, latest, claimed = links["antecedent"], dict[tuple[int, int], int](), set[int]()
        for index, entity in zip(nouns[listed >= 0].tolist(), listed[listed >= 0].tolist(), strict=True):
            key = mentions["opening"][index], entity
            if key in latest:
                links[index] = latest[key], 1
            elif (root := _root(antecedents, index)) in claimed:
                antecedents[index] = -1
                claimed.add(index)
            else:
                claimed.add(root)
            latest[key] = index


def _root(antecedents: NDArray[np.int32], index: int) -> int:
    while 0 <= antecedents[index] < index:
        index = int(antecedents[index])
    return index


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
    try:
        data = Path(source).read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise InputError(source, f"cannot read: {error.strerror}") from error
    reader = csv.reader(
        io.StringIO(decode(data, source, recodable=False), newline=""), "excel-tab", strict=True
    )
    header: list[str] = []
    try:
        for cells in reader:
            cells = [from_cell(cell.strip()) for cell in cells]
            if header and any(cells):
                yield _listed(header, cells)
            elif any(cells):
                header = [cell.lower() for cell in cells]
                if "name" not in header or "aliases" not in header:
                    raise ValueError(
                        "the first line must name the columns `name` and `aliases`, parted by tabs"
                    )
    except (ValueError, csv.Error) as error:
        raise InputError(source, str(error), reader.line_num) from None


def _listed(header: list[str], cells: list[str]) -> Listed:
    row = defaultdict(str, zip(header, cells, strict=False))
    if any(cells[len(header) :]):
        raise ValueError(f"more cells than columns; part a cell's aliases with {SEPARATOR}")
    if not row["name"]:
        raise ValueError("the row has no name")
    gender = gender_named(row["gender"]) if row["gender"] else UNKNOWN
    if gender is None:
        raise ValueError(f"the gender {row['gender']!r} is none of {', '.join(GENDERS)}")
    if row["type"] and row["type"].lower() not in TYPES:
        raise ValueError(f"the type {row['type']!r} is none of {', '.join(TYPES)}")
    aliases = tuple(filter(None, map(str.strip, row["aliases"].split(SEPARATOR))))
    return Listed(row["name"], aliases, gender, TYPES.index(row["type"].lower()) if row["type"] else UNKNOWN)
