"""The text that stands for a file which is no text itself: an EPUB, a Word file or a mail."""

import re
from typing import NamedTuple

import numpy as np

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.prose import RUN, Prose

# Around text that is extracted and shown, but is no prose: a block of code, or a note.
UNREAD_START, UNREAD_END = b"\x06", b"\x07"

_LAST_MARK = UNREAD_END[0]
_MARKS = bytes(range(_LAST_MARK + 1))
_UNREAD = re.compile(UNREAD_START + b"[^" + UNREAD_END + b"]*" + UNREAD_END)
_WORD_BREAKS = re.compile(rb"(?<=[^\s(\[\x05])\x05++(?=[\w\xc3-\xdf])")  # between two words
_AS_SHOWN = bytes.maketrans(prose.HARD_BREAK + prose.WRAP, b"\n ")


class Extract(NamedTuple):
    text: bytes
    prose: Prose


def extract(marked: bytes) -> Extract:
    """From prose with its controls: the text has none, and a blank line between paragraphs."""
    paragraphs = (each.strip() for each in _WORD_BREAKS.sub(b" ", marked).split(prose.PARAGRAPH))
    marked = prose.PARAGRAPH.join(each for each in paragraphs if each.strip(_MARKS + b" \t\v\f"))
    marked += b"\n" * bool(marked)
    marks = np.flatnonzero(np.frombuffer(marked, np.uint8) <= _LAST_MARK)
    runs = np.ones(len(marks) + 1, RUN)
    runs["start"], runs["end"] = np.append(0, marks + 1), np.append(marks, len(marked))
    marks_before = np.arange(len(runs))
    runs["source_start"], runs["source_end"] = runs["start"] - marks_before, runs["end"] - marks_before
    read = _UNREAD.sub(lambda found: b" " * len(found[0]), marked)
    return Extract(marked.translate(_AS_SHOWN, _MARKS), Prose(read, runs))


def unread(text: bytes) -> bytes:
    """A paragraph that is shown but not resolved."""
    shown = text.translate(bytes.maketrans(prose.WRAP, prose.HARD_BREAK), _MARKS).strip(prose.HARD_BREAK)
    return prose.PARAGRAPH + UNREAD_START + shown + UNREAD_END + prose.PARAGRAPH
