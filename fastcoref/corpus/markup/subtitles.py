"""The prose and the speakers of SubRip (.srt) and WebVTT (.vtt).

No library for these gives positions in the file. Both are cues: a line of times, and text up to a blank line.
"""

import html
import re
from typing import NamedTuple

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.prose import Prose, ProseBuilder, on_one_line
from fastcoref.errors import InputError

_PAUSE = 2  # seconds of silence after which a finished sentence ends its paragraph

_TIME = rb"(\d{1,6}(?::\d{1,2}){1,2})(?:[.,]\d+)?"
_TIMES = re.compile(rb"[ \t]*" + _TIME + rb"[ \t]*-->[ \t]*" + _TIME)
_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n|\Z)")
_MARKUP = re.compile(
    rb"<v(?:\.[^ \t<>]*)?[ \t](?P<voice>[^<>]*)>"
    rb"|(?P<reference>&#?\w{1,32};)"
    rb"|<rt>[^<]*|</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}"  # tags, times within a cue, and positions: {\an8}
    rb"|(?P<sound>\[[^\[\]]*\])"
)
_TAGS = rb"(?:<[^<>]*>|\{\\[^{}]*\}|[ \t])*+"
# A dash or ">>" shows that the speaker changes.
_OPENING = re.compile(
    _TAGS + rb"(?P<change>(?:-(?!-)|\xe2\x80[\x93\x94]|>>|&gt;&gt;)" + _TAGS + rb")?"
    rb"(?:(?P<name>[^\s:<>\[\]?!\"][^:<>\[\]?!\"]{0,60}):(?=[ \t<]|$))?"
)
_LONGEST_NAME = 6  # words
_SENTENCE_ENDS = tuple(mark.encode() for mark in '.?!؟"”»')


class _Cue(NamedTuple):
    start: int  # seconds
    end: int
    lines: list[tuple[int, int]]  # bytes of the source


def _seconds(time: bytes) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(b":"))))


def _cues(source: bytes) -> list[_Cue]:
    cues: list[_Cue] = []
    is_open = False
    for line in _LINE.finditer(source):
        if times := _TIMES.match(line[1]):
            if is_open and cues[-1].lines and source[slice(*cues[-1].lines[-1])].strip().isdigit():
                cues[-1].lines.pop()  # this cue's number, with no blank line before it
            cues.append(_Cue(_seconds(times[1]), _seconds(times[2]), []))
            is_open = True
        elif is_open and line[1].strip():
            cues[-1].lines.append(line.span(1))
        elif not line[1]:
            is_open = False
    return cues


def _label(opening: re.Match[bytes]) -> str:
    """The name before a colon, if it has the shape of one."""
    name = (opening["name"] or b"").decode().strip()
    words = name.partition("(")[0].split()
    is_name = 0 < len(words) <= _LONGEST_NAME and not name[0].isdigit()
    return html.unescape(name) if is_name and (len(words) == 1 or not words[-1].islower()) else ""


class _Reader:
    def __init__(self, source: bytes, cues: list[_Cue]) -> None:
        self._source, self._builder = source, ProseBuilder(on_one_line(source))
        self._speaker = ""
        # Zoom labels every cue. In a film only capitals tell "JOHN:" from "Remember:".
        labelled = sum(bool(_label(self._opening(*cue.lines[0]))) for cue in cues)
        self._is_transcript = 2 * labelled > len(cues) > 1

    def _opening(self, start: int, end: int) -> re.Match[bytes]:
        opening = _OPENING.match(self._source, start, end)
        assert opening  # all its parts are optional
        return opening

    def _change_speaker(self, name: str) -> None:
        self._builder.mark(prose.PARAGRAPH)
        self._builder.set_speaker(name)
        self._speaker = name

    def read_cue(self, cue: _Cue, pause: int) -> None:
        is_finished = self._builder.text[-8:].rstrip().endswith(_SENTENCE_ENDS)
        if is_finished and (pause >= _PAUSE or self._speaker):
            self._change_speaker("")
        for number, (start, end) in enumerate(cue.lines):
            opening = self._opening(start, end)
            name = _label(opening)
            if name and b"<v" not in opening[0] and (name.isupper() or (self._is_transcript and not number)):
                if name != self._speaker:
                    self._change_speaker(name)
                start = opening.end()
            elif opening["change"] and b"<v" not in opening[0]:
                self._change_speaker("")
                start = opening.end("change")
            self._read_line(start, end)
            self._builder.mark(prose.WRAP)

    def _read_line(self, start: int, end: int) -> None:
        for found in _MARKUP.finditer(self._source, start, end):
            self._builder.copy(start, found.start())
            start = found.end()
            if found["voice"] and (name := html.unescape(found["voice"].decode()).strip()) != self._speaker:
                self._change_speaker(name)
            elif found["sound"]:
                self._builder.mark(prose.WORD_BREAK)
            elif found["reference"] and len(text := html.unescape(found[0].decode())) == 1:
                self._builder.put(on_one_line(text.encode()), *found.span())
            elif found["reference"]:
                start = found.start()
        self._builder.copy(start, end)

    def build(self) -> Prose:
        return self._builder.build()


def read_subtitles(source: bytes, name: str) -> Prose:
    """A sentence goes on from cue to cue until the speaker changes."""
    cues = _cues(source)
    if not cues and source.strip() and not source.startswith(b"WEBVTT"):
        problem = "no line has a subtitle's times, such as 00:00:01,000 --> 00:00:03,000"
        raise InputError(name, f"{problem}; for plain text give --from text", 1)
    cues = [cue for cue in cues if cue.lines]
    reader, last_end = _Reader(source, cues), 0
    for cue in cues:
        reader.read_cue(cue, cue.start - last_end)
        last_end = cue.end
    return reader.build()
