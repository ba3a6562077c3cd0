"""The CoNLL-2012 format (OntoNotes, LitBank): words, speakers and coreference, with no dependency trees."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from fastcoref.corpus.text.pages import decode
from fastcoref.errors import InputError

_BEGIN = re.compile(r"#\s?begin document\s*\(?(.*?)\)?(?:;\s*(?:part\s*(\S+))?)?")
_END = re.compile(r"#\s?end document")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_BETWEEN_BRACKETS = re.compile(r"\||(?<=[\d)])(?=\()|(?<=\))(?=\d)")  # the bar may be left out
_NAME_AND_PART = re.compile(r"(.*)#part(\d+)")
_WORD, _SPEAKER, _ALL_COLUMNS = 3, 9, 12
_NOTHING = ("", "-", "_", "*")


@dataclass(slots=True)
class GoldSentence:
    document: str | None  # the id of the document that this sentence opens
    speaker: str = ""
    words: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)  # each word's CorefUD brackets
    begin: str | None = None  # on a document's first sentence, the `#begin document` line as it stood
    line: int = 0  # of its first word

    @property
    def text(self) -> str:
        return " ".join(self.words)


def name_and_part(document: str) -> tuple[str, str]:
    """What `#begin document` said, from the id that the reader made of it."""
    found = _NAME_AND_PART.fullmatch(document)
    return (found[1], found[2]) if found else (document, "000")


def read_conll2012(stream: BinaryIO, source: str) -> Iterator[GoldSentence]:
    sentence = GoldSentence(None)
    documents, inside, number = 0, False, 0
    opened: Counter[str] = Counter()
    for number, data in enumerate(stream, 1):
        line = decode(data, source, number).removeprefix("\ufeff").rstrip("\r\n")
        if "\r" in line:
            raise InputError(source, "lines end with a carriage return alone; use LF or CRLF", number)
        begin, end = _BEGIN.fullmatch(line.strip()), _END.match(line)
        if sentence.words and (begin or end or not line.strip()):
            yield sentence
            sentence = GoldSentence(None)
        if begin:
            if inside:
                raise InputError(source, "the document above has no `#end document`", number)
            sentence = GoldSentence(f"{begin[1]}#part{begin[2] or '000'}", begin=line)
            documents, inside = documents + 1, True
        elif end:
            if unclosed := +opened:
                raise InputError(source, f"a mention of entity {min(unclosed)} is never closed", number)
            inside = False
        elif line.strip() and not line.startswith("#"):
            if not inside:
                raise InputError(source, "expected `#begin document`: is this a CoNLL-2012 file?", number)
            sentence.line = sentence.line or number
            try:
                _add_word(sentence, line, f"d{documents}e", opened)
            except ValueError as error:
                raise InputError(source, str(error), number) from None
    if inside:
        raise InputError(source, "the file ends with no `#end document`: is it cut short?", number)


def _add_word(sentence: GoldSentence, line: str, prefix: str, opened: Counter[str]) -> None:
    columns = [column.strip() for column in line.split("\t")] if "\t" in line.strip() else line.split()
    if len(columns) <= _WORD + 1 or not columns[_WORD]:
        raise ValueError("expected at least five columns: document, part, number, word, coreference")
    if len(columns) >= _ALL_COLUMNS and columns[_SPEAKER] not in _NOTHING:
        sentence.speaker = columns[_SPEAKER]
    # LitBank leaves the last column empty where others write a dash; an editor may add a tab after it.
    last = next(column for column in reversed(columns) if column) if any(columns[_WORD + 1 :]) else ""
    sentence.words.append(columns[_WORD])
    sentence.entities.append("" if last in _NOTHING else _brackets(last, prefix, opened))


def _brackets(column: str, prefix: str, opened: Counter[str]) -> str:
    brackets: list[str] = []
    for item in _BETWEEN_BRACKETS.split(column):
        found = _BRACKET.fullmatch(item)
        if not found or not (found[1] or found[3]):
            raise ValueError(f"the last column, {column!r}, is not coreference such as (3) or (4|7)")
        opening, entity, closing = found.groups()
        opened[entity] += len(opening) - len(closing)
        if opened[entity] < 0:
            raise ValueError(f"a mention of entity {entity} is closed but was never opened")
        if not opening and f"({prefix}{entity}" in brackets:
            brackets[brackets.index(f"({prefix}{entity}")] += ")"
        else:
            brackets.append(f"{opening}{prefix}{entity}{closing}")
    # CorefUD's order: with no opening bracket, one-word mentions come before the closing ones, as they are
    # inside them. Else they come last: a closing bracket would run into the id of an opening one before it.
    opens = any(not bracket.endswith(")") for bracket in brackets)
    single_place = 2 if opens else -1
    return "".join(sorted(brackets, key=lambda b: 0 if b[0] != "(" else single_place if b[-1] == ")" else 1))
