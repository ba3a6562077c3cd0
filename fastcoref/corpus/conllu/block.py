"""A run of whole CoNLL-U sentences that parses on its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place

FIELDS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(FIELDS))


class Columns(NamedTuple):
    """Where a file keeps the ten fields: CoNLL-U Plus may reorder them, add some and leave some out (-1)."""

    width: int = len(FIELDS)
    positions: tuple[int, ...] = tuple(range(len(FIELDS)))

    def split(self, line: str) -> list[str]:
        """The ten fields of a sound token line, in CoNLL-U's order."""
        values = line.removeprefix("\ufeff").rstrip(" \r\n").split("\t")
        return [values[at] if at >= 0 else "_" for at in self.positions]


STANDARD = Columns()


class Size(NamedTuple):
    """Counts that take in broken sentences too."""

    documents: int
    sentences: int
    words: int
    lines: int


@dataclass(frozen=True, slots=True)
class Block:
    padded: NDArray[np.uint8]  # the bytes, then some of any value: the scanner reads past the end
    length: int
    place: Place
    columns: Columns
    own_start: int  # the offset at which the lead-in ends
    own: Size  # what the block adds to the ones before: a document counts where it begins
    token_lines: int

    @property
    def data(self) -> NDArray[np.uint8]:
        return self.padded[: self.length]

    @property
    def documents(self) -> int:
        return self.own.documents

    def line_at(self, offset: int) -> bytes:
        """The line that holds an offset, without its line feed."""
        reach = 256
        while True:
            low, high = max(offset - reach, 0), min(offset + reach, self.length)
            _, opened, before = self.padded[low:offset].tobytes().rpartition(b"\n")
            after, closed, _ = self.padded[offset:high].tobytes().partition(b"\n")
            if (opened or low == 0) and (closed or high == self.length):
                return before + after
            reach *= 8
