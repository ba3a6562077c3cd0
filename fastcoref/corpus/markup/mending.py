r"""Makes one word of a word that something splits, in any format.

"moth\xader", "t\u2060he", "\x1b[1mT\x1b[0mhe", "an-\nthem" and "Cliﬀord" become "mother", "the", "The",
"anthem" and "Clifford". In plain text so do "**T**he" and "<b>T</b>he".
"""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple, Protocol

import numpy as np

from fastcoref.corpus.markup.prose import Offsets, Prose, ProseBuilder
from fastcoref.corpus.markup.splits import find_splits

_EVIDENCE_REACH = 20_000  # bytes on either side in which to look for another use of a hyphenated word
_WORD_REACH = 60  # bytes

_LINE_END = rb"[ \t]?(?:\r\n|\f\f|[\n\r\v\f])[ \t\f]{0,40}"
_ESCAPE = re.compile(rb"\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|\(B)")
_SOFT_HYPHEN = re.compile(rb"\xc2\xad(?:" + _LINE_END + rb"(?=[^\s]))?")
_ZERO_WIDTH = re.compile(rb"(?:\xe2\x80[\x8b-\x8f]|\xe2\x81\xa0|\xef\xbb\xbf){1,16}")
_LIGATURE = re.compile(rb"\xef\xac[\x80-\x86]")
_HYPHEN = re.compile(rb"(-|\xe2\x80\x90)" + _LINE_END)
_INLINE_TAGS = re.compile(rb"(?:</?(?:a|b|i|u|em|strong|span|font|small|big|mark|wbr)\b[^<>]{0,200}>){1,8}")
_ASTERISKS = re.compile(rb"\*{1,3}")
_LETTERS = re.compile(r"[^\W\d_]*")
_LABEL = re.compile(r"\w+(?: [A-Z]\w*)*:")  # a speaker's, after a turn that broke off with a dash
_COMPOUND_FOLLOWS = re.compile(r"\w+ \w+-\w")  # "pre-" before "and post-war"


class Spelling(Protocol):
    """`TokenRules`, as far as they are needed here."""

    @property
    def compound_openers(self) -> frozenset[str]: ...
    @property
    def connectives(self) -> frozenset[str]: ...


class Mended(NamedTuple):
    prose: Prose
    bounds: Offsets  # where the texts start and end now


class _Edit(NamedTuple):
    start: int
    end: int
    text: bytes = b""


class _Text(NamedTuple):
    """One of several texts that stand end to end. No rule looks beyond it."""

    data: bytes
    start: int
    end: int

    def before(self, at: int) -> str:
        return self.data[max(at - _WORD_REACH, self.start) : at].decode(errors="ignore")

    def after(self, at: int) -> str:
        return self.data[at : min(at + _WORD_REACH, self.end)].decode(errors="ignore")

    def has_near(self, word: str, at: int) -> bool:
        start, end = max(at - _EVIDENCE_REACH, self.start), min(at + _EVIDENCE_REACH, self.end)
        return self.data.find(word.encode(), start, end) >= 0


def mend(data: bytes, bounds: Offsets, rules: Spelling, *, is_plain: bool) -> Mended | None:
    """The texts between `bounds` with their words whole, or None if they are already."""
    places = find_splits(data)
    if not places:
        return None
    builder, edges, done = ProseBuilder(data), bounds.tolist(), 0
    ends, shrinkage = [0], [0]
    for at in places:
        if at < done:
            continue
        following = bisect_right(edges, at)
        text = _Text(data, edges[following - 1], edges[following])
        if edit := _edit_at(text, at, rules) or (is_plain and _stray_markup_at(text, at)):
            builder.copy(done, edit.start)
            if edit.text:
                builder.put(edit.text, edit.start, edit.end)
            done = edit.end
            ends.append(done)
            shrinkage.append(done - len(builder.text))
    if not done:
        return None
    builder.copy(done, len(data))
    return Mended(builder.build(), bounds - np.array(shrinkage)[np.searchsorted(ends, bounds, "right") - 1])


def _edit_at(text: _Text, at: int, rules: Spelling) -> _Edit | None:
    data, end = text.data, text.end
    if found := _HYPHEN.match(data, at, end):
        return _hyphen_edit(text, found, rules)
    if found := _ESCAPE.match(data, at, end) or _SOFT_HYPHEN.match(data, at, end):
        return _Edit(*found.span())
    if found := _LIGATURE.match(data, at, end):
        return _Edit(*found.span(), unicodedata.normalize("NFKC", found[0].decode()).encode())
    # Scripts with no case use these to part words, or to shape letters.
    if (found := _ZERO_WIDTH.match(data, at, end)) and _is_cased(text.before(at)[-1:]):
        return _Edit(*found.span())
    return None


def _is_cased(letter: str) -> bool:
    return letter.islower() or letter.isupper()


def _opening_letters(text: str) -> str:
    found = _LETTERS.match(text)
    return found[0] if found else ""


def _hyphen_edit(text: _Text, found: re.Match[bytes], rules: Spelling) -> _Edit | None:
    """The line break goes, and so does the hyphen unless the word has one wherever it stands."""
    before, after = text.before(found.start()), text.after(found.end())
    first, second = _opening_letters(before[::-1])[::-1], _opening_letters(after)
    if not (_is_cased(first[-1:]) and _is_cased(second[:1])) or _LABEL.match(after):
        return None
    if second in rules.connectives and _COMPOUND_FOLLOWS.match(after):
        return None
    if second[0].isupper() and not first[0].isupper():
        return None  # a dash before a new sentence
    is_compound = (
        (second[0].isupper() and not (first + second).isupper())  # "Anglo-Saxon"
        or before.removesuffix(first).endswith("-")  # "mother-in-law"
        or after.removeprefix(second).startswith("-")
        or first.lower() in rules.compound_openers
        or text.has_near(f"{first}-{second}", found.start())
    )
    return _Edit(found.end(1) if is_compound else found.start(), found.end())


def _stray_markup_at(text: _Text, at: int) -> _Edit | None:
    """Tags or emphasis between two letters. What is left of them outside the word, the tokeniser passes."""
    found = _INLINE_TAGS.match(text.data, at, text.end) or _ASTERISKS.match(text.data, at, text.end)
    if not found:
        return None
    before, after = text.before(at), text.after(found.end())
    if not (before[-1:].isalpha() and after[:1].isalpha()) or before.count("`") % 2:
        return None
    marks = found[0].decode(errors="ignore")
    if marks[0] == "*":  # emphasis has a second mark in the same word, which "f**k" and "a*b" lack
        closes = before[::-1].removeprefix(_opening_letters(before[::-1])).startswith(marks)
        if not closes and not after.removeprefix(_opening_letters(after)).startswith(marks):
            return None
    return _Edit(*found.span())
