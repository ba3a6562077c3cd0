"""What the rules of rewriting work with."""

from bisect import bisect_right
from typing import NamedTuple

from fastcoref.analysis.phrases import Tree
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.layout import Layout
from fastcoref.languages.language import Language

_LATELY = 1500  # characters; a lead-in holds more


class Name(NamedTuple):
    """What to call an entity, as it is written in the middle of a sentence."""

    text: str
    plural: bool
    proper: bool
    voice: int | None = None  # "my sister" is a name only where the same person speaks


class Edit(NamedTuple):
    start: int  # offsets into the layout's text
    end: int
    text: str


class Words(Tree):
    """A batch's tree and its running text."""

    def __init__(self, batch: Batch, layout: Layout, language: Language) -> None:
        super().__init__(batch, language)
        self.text, self.start, self.end = layout.text, layout.start.data, layout.end.data
        self.document = range(self.size)  # the rows in view: no rule may look into a neighbouring document

    def form(self, row: int) -> str:
        return self.text[self.start[row] : self.end[row]] if row in self.document else ""

    def lower(self, row: int) -> str:
        return self.form(row).lower().replace("’", "'")

    def touches_next(self, row: int) -> bool:
        return row in self.document and row + 1 in self.document and self.end[row] >= self.start[row + 1]

    def phrase(self, first: int, last: int, instead: dict[int, str]) -> str:
        """The words on one line, with those in `instead` exchanged."""
        pieces, start = [], self.start[first]
        for row in sorted(row for row in instead if first <= row <= last):
            pieces += [self.text[start : self.start[row]], instead[row]]
            start = self.end[row]
        return " ".join("".join([*pieces, self.text[start : self.end[last]]]).split())

    def apostrophe(self, row: int) -> str:
        """The curly one where the text up to the end of this sentence has lately preferred it."""
        start = max(self.start[self.document.start], self.start[row] - _LATELY)
        stop = self.sentence_starts[bisect_right(self.sentence_starts, row)]
        near = self.text[start : min(self.end[stop - 1], self.end[row] + _LATELY)]
        return "’" if "’" in near and near.count("’") > near.count("'") else "'"
