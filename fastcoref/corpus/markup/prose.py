"""What every format's reader gives the tokeniser: a document's prose, and where it stands in the source.

The prose has no markup and no escapes. A few controls stand in it for the document's structure, so

    <h1>Tom</h1><p><b>T</b>he caf&eacute; runs <code>make</code>.

becomes HEADING "Tom" PARAGRAPH "The café runs " CODE_START "`make`" CODE_END ".".
"""

from array import array
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# csrc/text/tokeniser.h has the same controls.
PARAGRAPH = b"\n\n"
HEADING = b"\n\n\x01"  # opens a paragraph that also ends a speaker's turn
CODE_START, CODE_END = b"\x02", b"\x03"  # around one word that is not to be cut or read
SENTENCE_BREAK = b"\x04"
WORD_BREAK = b"\x05"  # where a note or a picture stood: it parts two words, but is no space
HARD_BREAK = b"\v"  # a line break that the writer chose
SOFT_BREAK = b"\n"  # one that may come from wrapping
WRAP = b"\f"  # one that surely does: a space, unless a hyphen stands before it

LONGEST_CODE = 200  # bytes; the tokeniser's longest word

_CONTROLS = bytes(range(9)) + b"\v\f\r\n"
_ON_ONE_LINE = bytes.maketrans(_CONTROLS, b" " * 9 + WRAP * 4)
_MARKS_AS_SPACES = bytes.maketrans(bytes(range(9)), b" " * 9)

# A stretch of the prose, and the bytes of the source that it comes from: a copy, or "é" from "&eacute;".
_FIELDS = ("start", "end", "source_start", "source_end", "is_copy")
RUN = np.dtype([(name, np.int64) for name in _FIELDS])

Offsets = NDArray[np.integer]


class Speech(NamedTuple):
    """Bytes of the prose that the markup gives to a speaker."""

    start: int
    end: int
    speaker: str


@dataclass(frozen=True, slots=True)
class Prose:
    text: bytes
    runs: NDArray[np.void]  # of RUN, in the order of both texts; never empty
    speeches: tuple[Speech, ...] = ()  # in order, and apart
    is_plain: bool = False  # no reader has been over it, so it has no controls and may hold stray markup

    def source_starts(self, offsets: Offsets) -> Offsets:
        """Where in the source the words start that start at these offsets."""
        run = self.runs[self.runs["start"].searchsorted(offsets, side="right").clip(1) - 1]
        inside = run["source_start"] + (offsets - run["start"]).clip(0) * run["is_copy"]
        return np.where(offsets < run["end"], inside, run["source_end"])

    def source_ends(self, offsets: Offsets) -> Offsets:
        """Where in the source the words end that end at these offsets."""
        run = self.runs[self.runs["start"].searchsorted(offsets, side="left").clip(1) - 1]
        return run["source_end"] - (run["end"] - offsets).clip(0) * run["is_copy"]

    def offset_of(self, source_offset: int) -> int:
        """How much of the prose comes from before a place in the source."""
        run = self.runs[self.runs["source_start"].searchsorted(source_offset, side="right") - 1]
        return int(min(run["start"] + source_offset - run["source_start"], run["end"]))

    def piece(self, start: int, end: int, source_start: int) -> "Prose":
        """Some bytes of the prose, for a piece of the source that opens at `source_start`."""
        first, stop = self.runs["start"].searchsorted([start, end], side="right")
        runs = self.runs[max(first - 1, 0) : max(stop, 1)].copy()
        for name in ("start", "end"):
            runs[name] -= start
            runs[f"source_{name}"] -= source_start
        speeches = tuple(
            Speech(each.start - start, each.end - start, each.speaker)
            for each in self.speeches
            if each.end > start and each.start < end
        )
        return Prose(self.text[start:end], runs, speeches, self.is_plain)

    def without_marks(self) -> bytes:
        """The text, with spaces for the controls that are no white space."""
        return self.text.translate(_MARKS_AS_SPACES)


def plain_prose(text: bytes) -> Prose:
    """Plain text that stands where its source does."""
    return Prose(text, np.array([(0, len(text), 0, len(text), True)], RUN), is_plain=True)


def on_one_line(text: bytes) -> bytes:
    """The same number of bytes, with no line break and nothing that could be taken for a mark."""
    return text.translate(_ON_ONE_LINE)


def as_code(code: str) -> bytes:
    """Code as one word. Its backticks keep `it` from being a pronoun. Long code is left out."""
    word = f"`{' '.join(on_one_line(code.encode()).decode().split())}`".encode()
    return CODE_START + word + CODE_END if len("``") < len(word) <= LONGEST_CODE else WORD_BREAK


class ProseBuilder:
    """Takes a document's prose in the order of its source."""

    def __init__(self, source: bytes) -> None:
        self.text = bytearray()
        self._source = source
        self._runs = array("q", [0, 0, 0, 0, True])
        self._speeches: list[Speech] = []
        self._speaker, self._speech_start = "", 0

    def copy(self, start: int, end: int) -> None:
        """Bytes of the source that are prose as they stand."""
        at = len(self.text)
        self.text += self._source[start:end]
        self._runs.extend((at, at + end - start, start, end, True))

    def put(self, text: bytes, start: int, end: int) -> None:
        """A character or a word that the source spells in another way."""
        at = len(self.text)
        self.text += text
        self._runs.extend((at, at + len(text), start, end, False))

    def mark(self, control: bytes) -> None:
        self.text += control

    def take_back(self, ending: bytes) -> None:
        """Remove any of these bytes from the end of the prose."""
        while self.text and self.text[-1] in ending:
            self.text.pop()
        while True:
            start, end, source_start, source_end, is_copy = self._runs[-len(_FIELDS) :]
            del self._runs[-len(_FIELDS) :]
            if start <= len(self.text):
                break
        excess = max(end - len(self.text), 0)
        self._runs.extend((start, end - excess, source_start, source_end - excess * is_copy, is_copy))

    def set_speaker(self, name: str) -> None:
        """Who says what follows; "" for nobody."""
        if self._speaker:
            self._speeches.append(Speech(self._speech_start, len(self.text), self._speaker))
        self._speaker, self._speech_start = name, len(self.text)

    def build(self) -> Prose:
        self.set_speaker("")
        return Prose(bytes(self.text), np.frombuffer(self._runs, RUN), tuple(self._speeches))
