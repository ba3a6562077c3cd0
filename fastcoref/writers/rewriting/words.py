"""What the rules of rewriting work with."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag

REACH = 12  # words; no rule looks further, so a very long sentence costs no more for each mention
_LATELY = 1500  # characters; a lead-in holds more
_JOINERS = ("-", "–", "/")
_CODE = "`"
_ODD = re.compile(r"[^\w .'’-]|[_ﬀ-ﬆ]|  ")  # what markup, a line break or a ligature would leave in a phrase

Rows = NDArray[np.integer]


class Name(NamedTuple):
    """What to call an entity, as it is written in the middle of a sentence."""

    text: str
    number: int  # flag.SINGULAR or flag.PLURAL where it is sure, else 0
    proper: bool
    voice: int | None = None  # "my sister" is a name only where the same person speaks,
    impersonal: str | None = None  # but "my order" is "the order" to anybody


class Label(NamedTuple):
    """A record of `labels.LABEL`."""

    key: int
    first: int
    last: int
    length: int
    type: int
    gender: int
    parts: int


class Edit(NamedTuple):
    start: int  # offsets into the layout's text
    end: int
    text: str


class Words:
    """A batch's WORD `records` and its running text. Row -1 is no word, and has blank fields.

    Each field is also a memoryview, for code that reads a few words, which is slow on NumPy's scalars.
    """

    def __init__(self, analysis: Analysis, layout: Layout) -> None:
        self.language, self.records, self.layout = analysis.language, analysis.words, layout
        self.text, self.start, self.end = layout.text, layout.start.data, layout.end.data
        self.key, self.head, self.pos, self.rel, self.ner, self.flags = (
            self.records[field].data for field in ("key", "head", "pos", "rel", "ner", "flags")
        )
        self.sentence, self.classes, self.relations, self.agrees = (
            self.records[field].data for field in ("sentence", "classes", "children", "agrees")
        )
        self._batch = analysis.batch
        self._has_curly = "’" in self.text

    def near(self, rows: Rows, offset: int) -> Rows:
        """For each of some rows, the one so far from it in its sentence, or -1."""
        sentences, others = self.records["sentence"], (rows + offset).clip(-1, len(self.records) - 1)
        return np.where(sentences[others] == sentences[rows], others, -1)

    def beside(self, row: int, offset: int) -> int:
        """`near` for one row."""
        other = row + offset
        return other if 0 <= other < len(self.key) and self.sentence[other] == self.sentence[row] else -1

    def children(self, row: int, before: int = REACH, after: int = REACH) -> list[int]:
        head = self.head
        return [r for r in range(max(row - before, 0), min(row + after + 1, len(head))) if head[r] == row]

    def form(self, row: int) -> str:
        """The word's clean spelling: "The" for `<b>T</b>he`, and "AT&T" for `AT&amp;T`."""
        if row < 0:
            return ""
        written = self.text[self.start[row] : self.end[row]]
        if not _ODD.search(written) or (self.flags[row] | self.flags[row + 1]) & flag.JOINED:
            return written
        return self._batch.form(row)

    def lower(self, row: int) -> str:
        return self.form(row).lower().replace("’", "'")

    def number(self, row: int) -> int:
        return self.flags[row] & (flag.SINGULAR | flag.PLURAL)

    def touches_next(self, row: int) -> bool:
        return self.sentence[row + 1] == self.sentence[row] and (
            self.end[row] >= self.start[row + 1] or bool(self.flags[row] & flag.NO_SPACE)
        )

    def is_half(self, first: int, last: int) -> bool:
        """Whether a mark joins these words to another name, as in "Hale–Bopp" and "Minneapolis/St. Paul"."""
        for mark, other in ((self.beside(first, -1), first - 2), (self.beside(last, 1), last + 2)):
            is_tight = mark > 0 and self.touches_next(mark - 1) and self.touches_next(mark)
            if is_tight and self.form(mark) in _JOINERS and self.flags[other] & flag.CAPITAL:
                return True
        return False

    def phrase(self, first: int, last: int, instead: dict[int, str] | None = None) -> str:
        """The words on one line, without the markup between them and with those in `instead` exchanged."""
        text = self.text[self.start[first] : self.end[last]]
        if not instead and not _ODD.search(text):
            return text
        text = ""
        for row in range(first, last + 1):
            gap = self.text[self.end[row - 1] : self.start[row]] if row > first else ""
            is_code = text.count(_CODE) % 2
            text += gap if is_code else " " * (not self.flags[row - 1] & flag.NO_SPACE and gap != "")
            text += instead[row] if instead and row in instead else self.form(row)
        return text

    def apostrophe(self, row: int) -> str:
        """The curly one where the text up to the end of this sentence has lately preferred it."""
        if not self._has_curly:
            return "'"
        batch, sentence = self._batch, self.sentence[row]
        start = max(self.start[row] - _LATELY, 0)
        stop = min(self.end[batch.sentence_starts.item(sentence + 1) - 1], self.end[row] + _LATELY)
        if self.text.find("’", start, stop) < 0:
            return "'"
        opening = batch.sentence_starts[batch.document_starts[batch.document_of(sentence)]]
        start = max(start, self.start[opening])
        return "’" if self.text.count("’", start, stop) > self.text.count("'", start, stop) else "'"
