"""A treebank's tokens as they were written, with the words that each stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen


@dataclass(frozen=True, slots=True)
class Token:
    form: str
    words: list[str]
    tag: str  # of the first word
    is_spaced: bool


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: list[Token]
    opens_document: bool
    opens_paragraph: bool  # or a turn


def sentences(path: Path) -> Iterator[Sentence]:
    with xopen(path, encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    speaker = None
    for block in blocks:
        rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+(-\d+)?\t", line)]
        named = re.search(r"^# speaker.*", block, re.MULTILINE)
        is_turn = named is not None and named[0] != speaker
        speaker = named[0] if named else speaker
        opens_paragraph = is_turn or re.search(r"^# newpar\s", block, re.MULTILINE) is not None
        yield Sentence(list(_tokens(rows)), "# newdoc" in block, opens_paragraph)


def _tokens(rows: list[list[str]]) -> Iterator[Token]:
    pending = iter(rows)
    for row in pending:
        first, _, last = row[0].partition("-")
        words = [next(pending) for _ in range(int(first), int(last) + 1)] if last else [row]
        yield Token(row[1], [word[1] for word in words], words[0][3], "SpaceAfter=No" not in row[9])
