"""Cut a text into the passages that a parser sees.

A parser gets words with one plain space between them, so that line ends, tabs and runs of spaces cannot
change a parse. What really stood there is kept beside the passage.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# Characters in a passage: spaCy takes memory in proportion to its input.
LONGEST = 10_000
# No one wraps lines at this width, so a break beside such a line ends a paragraph.
_UNWRAPPED_LINE = 140

# White space, controls, the zero-width space, the byte-order mark and lone surrogates.
_BLANKS = r"\s\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff"
_GAP = re.compile(f"[{_BLANKS}]*")
_ODD_GAP = re.compile(f"[{_BLANKS}](?:[{_BLANKS}]+|(?<! ))")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x85\u2028]")
_LAST_SENTENCE = re.compile(r".*[.!?؟][\"'”’»)]* ", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, or a part of a very long one."""

    text: str
    gaps: dict[int, str]  # by offset in `text`: what stood in place of a space, and what follows the end
    before: str  # what precedes the first passage of a text
    opens_paragraph: bool


def is_blank(text: str) -> bool:
    return _GAP.fullmatch(text) is not None


def passages(text: str) -> Iterator[Passage]:
    before = next(_GAP.finditer(text)).group()
    for words, gaps in _paragraphs(text, len(before)):
        start, pending = 0, sorted(gaps, reverse=True)
        while start < len(words):
            end = _cut(words, start)
            spaced = words[end : end + 1] == " "
            own = {end - start: " " if spaced else ""}
            while pending and pending[-1] <= end:
                offset = pending.pop()
                own[offset - start] = gaps[offset]
            yield Passage(words[start:end], own, before, opens_paragraph=start == 0)
            start, before = end + spaced, ""


def _paragraphs(text: str, start: int) -> Iterator[tuple[str, dict[int, str]]]:
    """Each paragraph with plain spaces, and its other gaps."""
    pieces: list[str] = []
    gaps: dict[int, str] = {}
    length = 0
    for gap in _ODD_GAP.finditer(text, start):
        pieces.append(text[start : gap.start()])
        length += gap.start() - start + 1
        gaps[length - 1] = gap.group()
        start = gap.end()
        if start == len(text) or _ends_paragraph(text, gap):
            yield " ".join(pieces), gaps
            pieces, gaps, length = [], {}, 0
    if start < len(text):
        words = " ".join([*pieces, text[start:].removesuffix(" ")])
        yield words, {**gaps, len(words): " " if text.endswith(" ") else ""}


def _ends_paragraph(text: str, gap: re.Match[str]) -> bool:
    breaks = len(_LINE_BREAK.findall(gap.group()))
    if breaks > 1 or "\u2029" in gap.group():
        return True
    if not breaks or text[gap.end()].islower():
        return False
    before = text[max(gap.start() - _UNWRAPPED_LINE, 0) : gap.start()]
    after = text[gap.end() : gap.end() + _UNWRAPPED_LINE]
    return any(len(line) == _UNWRAPPED_LINE and not _LINE_BREAK.search(line) for line in (before, after))


def _cut(words: str, start: int) -> int:
    """Where the passage that opens at `start` ends: after a sentence if possible, else after a word."""
    limit = start + LONGEST
    if len(words) <= limit:
        return len(words)
    if sentence := _LAST_SENTENCE.match(words, start, limit):
        return sentence.end() - 1
    space = words.rfind(" ", start, limit)
    return space if space > start else limit
