"""Reads one line as a heading: which kind it is, and its number."""

import re
from typing import NamedTuple

from fastcoref.languages.chapter_rules import ChapterRules

# Kinds of heading.
CHAPTER = 0  # "CHAPTER IV. The Rabbit Sends in a Little Bill"
NUMERAL = 1  # "IV", "4. The Flight"
PART = 2  # "BOOK THE SECOND"
CAPITALS = 3  # "THE FLIGHT"

_MOST_NUMBER_WORDS = 3  # "the twenty first"
_LONGEST_TITLE = 120  # characters of a line that only its numeral or its capitals make a heading
_WORD = re.compile(r"\d+|[^\W\d_]+")
_ROMAN = re.compile(r"c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_MOST_DIGITS = 3  # a longer number is a year
_BEFORE_TITLE = " \t.:-–—"
_GOES_ON = re.compile(r"[,;'’/%]|[.:]\d")  # "Chapter 3, which", "I'll", "1.5"
_UNFINISHED = re.compile(r"[,:;?—]['’\"”]?$")  # "DEAR SIR,"


class Heading(NamedTuple):
    kind: int
    number: int  # 0 for none


def read_heading(line: str, rules: ChapterRules) -> Heading | None:
    """`line` has no markup, and no space at its ends."""
    first = _WORD.match(line)
    if first is None:
        return _in_capitals(line)
    word = first[0].lower()
    if word in rules.chapters or word in rules.parts:
        number, title = _numbered(line[first.end() :].lstrip(_BEFORE_TITLE), rules)
        if number and _is_title(title):
            return Heading(CHAPTER if word in rules.chapters else PART, number)
    if len(line) > _LONGEST_TITLE:
        return None
    number, title = _numbered(line, rules)
    if number and _is_title(title):
        # With no mark between them, "I Promise" and "Two Sisters" are no numbers with titles.
        is_set_off = not title or not title.lstrip()[0].isalpha()
        if is_set_off or word.isdecimal() or (title.isupper() and word not in rules.numbers):
            return Heading(NUMERAL, number)
    return _in_capitals(line)


def _in_capitals(line: str) -> Heading | None:
    is_title = line.isupper() and len(line) <= _LONGEST_TITLE and not _UNFINISHED.search(line)
    return Heading(CAPITALS, 0) if is_title else None


def _numbered(text: str, rules: ChapterRules) -> tuple[int, str]:
    """The number that opens a text, or 0, and the rest: "Twenty-One. Home" gives 21 and ". Home"."""
    found, spelt, at = (0, text), "", 0
    for _ in range(_MOST_NUMBER_WORDS):
        word = _WORD.match(text, at)
        if word is None:
            break
        spelt = f"{spelt} {word[0].lower()}".lstrip()
        if number := rules.numbers.get(spelt) or _numeral(spelt):
            found = number, text[word.end() :]
        at = word.end() + (text[word.end() : word.end() + 1] in (" ", "-", "\u200c"))
    return found


def _numeral(word: str) -> int:
    if word.isdecimal():
        return int(word) if len(word) <= _MOST_DIGITS else 0
    if not _ROMAN.fullmatch(word):
        return 0
    digits = [_ROMAN_DIGITS[letter] for letter in word]
    return sum(
        -digit if digit < after else digit for digit, after in zip(digits, [*digits[1:], 0], strict=True)
    )


def _is_title(rest: str) -> bool:
    """Whether what follows a number may be a title, unlike the rest of "Chapter 3 describes a method"."""
    return not _GOES_ON.match(rest) and not rest.lstrip()[:1].islower()
