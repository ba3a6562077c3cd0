"""Genders that a user states, in a small text file or a dict. They win over the counts."""

import codecs
import os
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold, key_of, keys_of
from fastcoref.corpus.text.page import decode
from fastcoref.corpus.text.table import MissingColumns, read_table
from fastcoref.errors import InputError, UsageError
from fastcoref.languages.language import GENDERS

# A file, or nouns with the names of their genders.
Genders = str | os.PathLike[str] | Mapping[str, str] | tuple[tuple[str, str], ...]

NOT_STATED = -1

_OTHER_NAMES = ("m male he", "f female she", "n neuter it", "p they")
_GENDER_NAMED = {
    name: gender for gender, others in enumerate(_OTHER_NAMES) for name in (GENDERS[gender], *others.split())
}
_SEPARATORS = " \t\u00a0,;:="
_PAIR = re.compile(rf'(.*)[{_SEPARATORS}]"?([^{_SEPARATORS}"]+)"?')
_PLAIN_HEADER = re.compile(r"[^\t,;]+[\t,;]?[ \"]*gender\"?", re.IGNORECASE)
_NOUN_COLUMNS = ("noun", "name", "word")
_APOSTROPHES = "'’ʼ‘´`"
_APOSTROPHE = re.compile(f"[{_APOSTROPHES}]")
_BETWEEN_PIECES = re.compile(rf"[\s.,\-‐‑–{_APOSTROPHES}]+")


def gender_named(name: str) -> int | None:
    return _GENDER_NAMED.get(name.lower())


def pieces_of(text: str) -> list[str]:
    """How entries and text are compared: `Dr. O’Brien` gives dr, o and brien, however it was tokenised."""
    return list(filter(None, _BETWEEN_PIECES.split(unicodedata.normalize("NFC", fold(text)))))


def phrase_of(text: str) -> str:
    return " ".join(pieces_of(text))


def phrase_key(phrase: str) -> int:
    """A key that no word has, for the nouns that an entry names."""
    return key_of(f"\0{phrase}")


def _spellings(text: str) -> set[str]:
    """Those with the same pieces. A word's key is a hash, so it cannot be brought into one form."""
    forms = {text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)}
    return {_APOSTROPHE.sub(mark, form) for form in forms for mark in _APOSTROPHES}


class StatedGenders(dict[str, int]):
    """The gender of each entry, in folded form, and the tables with which text is searched for them."""

    def __init__(self, entries: Mapping[str, int]) -> None:
        super().__init__(entries)
        self.phrases = {phrase_of(entry): gender for entry, gender in entries.items()}
        by_key = {key_of(each): phrase_of(entry) for entry in entries for each in _spellings(entry)}
        self._phrase_of_key = by_key | {phrase_key(phrase): phrase for phrase in self.phrases}
        self.sorted_keys = np.array(sorted(self._phrase_of_key), np.uint64)
        self.genders = np.array(
            [self.phrases[self._phrase_of_key[key]] for key in self.sorted_keys.tolist()], np.int8
        )

        long = {entry: pieces for entry in entries if len(pieces := pieces_of(entry)) > 1}
        self.pieces = {piece for pieces in long.values() for piece in pieces}
        self.longest = max(map(len, long.values()), default=0)
        words = self.pieces | {f"{piece}." for piece in self.pieces} | set(" ".join(long).split())
        self.heads = keys_of({each for word in words for each in _spellings(word)})  # may head a long entry
        self._used: set[str] = set()
        self._lock = threading.Lock()

    def note(self, phrases: Iterable[str]) -> None:
        with self._lock:
            self._used.update(phrases)

    def note_keys(self, keys: NDArray[np.uint64]) -> None:
        self.note(self._phrase_of_key[key] for key in keys[np.isin(keys, self.sorted_keys)].tolist())

    def take_used(self) -> list[str]:
        """The phrases that were found in text since the last call."""
        with self._lock:
            used, self._used = self._used, set()
        return sorted(used)

    def unused(self, used: Iterable[str]) -> list[str]:
        phrases = set(used)
        return [entry for entry in self if phrase_of(entry) not in phrases]


def read_genders(genders: Genders) -> StatedGenders:
    """From a file of lines such as `Captain Ahab<TAB>masculine`, or from such pairs."""
    source = os.fspath(genders) if isinstance(genders, str | os.PathLike) else None
    rows = _pairs(dict(genders)) if source is None else _lines(source)  # type: ignore[arg-type]
    entries: dict[str, int] = {}
    phrases: dict[str, int] = {}
    for line, text, noun, name in rows:
        entry, gender = " ".join(fold(noun).split()), gender_named(name)
        if gender is None or not pieces_of(entry):
            problem = f"expected a noun and one of {', '.join(GENDERS)}: {text[:60]!r}"
        elif phrases.setdefault(phrase_of(entry), gender) != gender:
            problem = f"{entry!r} was given another gender above"
        else:
            entries[entry] = gender
            continue
        raise UsageError(f"genders: {problem}") if source is None else InputError(source, problem, line)
    return StatedGenders(entries)


def _pairs(genders: Mapping[object, object]) -> Iterator[tuple[int, str, str, str]]:
    for noun, name in genders.items():
        yield 0, f"{noun}: {name}", noun if isinstance(noun, str) else "", str(name)


def list_lines(source: str) -> Iterator[tuple[int, str]]:
    """The numbered lines of a small file that a user wrote, but for comments and empty rows."""
    try:
        data = Path(source).read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise InputError(source, f"cannot read: {error.strerror}") from error
    for line, text in enumerate(decode(data, source, recodable=False).splitlines(), 1):
        text = re.split(r"(?:^|\s)#", text)[0].strip(_SEPARATORS)
        if text.strip('"' + _SEPARATORS):
            yield line, text


def _lines(source: str) -> Iterator[tuple[int, str, str, str]]:
    """Each entry's line number and text, its noun, and the name of its gender."""
    lines = list(list_lines(source))
    opening = _PAIR.fullmatch(lines[0][1]) if lines else None
    is_list = opening and (gender_named(opening[2]) is not None or _PLAIN_HEADER.fullmatch(opening[0]))
    if not is_list and (rows := _table(source)) is not None:
        yield from rows
        return
    for place, (line, text) in enumerate(lines):
        pair = _PAIR.fullmatch(text)
        if pair and not place and pair[2].lower() == "gender":
            continue  # a header
        yield line, text, pair[1].strip('"' + _SEPARATORS) if pair else "", pair[2] if pair else ""


def _table(source: str) -> list[tuple[int, str, str, str]] | None:
    """The same from a table with a column `gender` among others, or None if the file is no such table."""
    try:
        rows = list(read_table(source, required=["gender"]))
    except MissingColumns:
        return None
    entries = []
    for line, cells in rows:
        gender = cells.pop("gender").strip()
        named = [cell for column, cell in cells.items() if column.lower() in _NOUN_COLUMNS]
        noun = next(iter(named or cells.values()), "")
        if gender:  # the table of `--to entities` leaves it empty where it is not known
            entries.append((line, f"{noun} {gender}", noun, gender))
    return entries


def stated_genders(genders: Mapping[str, int], keys: NDArray[np.uint64]) -> NDArray[np.int8]:
    """The stated gender, or NOT_STATED, for rows of `names.name_keys`. The first key that has one decides."""
    found = np.full(len(keys), NOT_STATED, np.int8)
    if not genders:
        return found
    table = genders if isinstance(genders, StatedGenders) else StatedGenders(genders)
    for column in keys.T[::-1]:
        at = np.searchsorted(table.sorted_keys, column).clip(max=len(table.genders) - 1)
        found = np.where(table.sorted_keys[at] == column, table.genders[at], found)
    return found
