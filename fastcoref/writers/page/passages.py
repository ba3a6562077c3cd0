"""A text as paragraphs of HTML, with its mentions and quotations marked.

Paragraphs are grouped into passages, which the browser styles and lays out only when they come into view.
That is why a novel opens at once. Every character of the text is kept, and none is added.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape

from fastcoref.writers.page.marks import Marked, shortened

_PASSAGE = 4000  # characters
_LONGEST_HEADING = 200
_WRAPPED_WIDTHS = range(55, 101)
_SHORTEST_WRAPPED = 0.7  # line, as a share of the width

_MARKUP = re.compile(r"<[^<>]*>|[#*_]+|[=-]{3,}")
_BLANK_LINES = re.compile(r"\n[^\S\n]*\n(?:[^\S\n]*\n)*")
# Where a paragraph as long as a passage is ended after all, from the best place to the worst.
_BREAKS = re.compile(r"\n"), re.compile(r"[.!?؟][\"'”’»]? +"), re.compile(r"\s+")


class Passages:
    """Takes the stretches of one text in order. Its output does not depend on where they were cut."""

    def __init__(self, anchor: str = "") -> None:
        self.headings: list[str] = []  # of the chapters so far; the id of each is `anchor` and its number
        self._anchor = anchor
        self._filled = 0  # characters in the passage that is open
        # What has been taken and not yet written, from the offset on.
        self._offset = 0
        self._text = ""
        self._spans: list[Marked] = []
        self._chapters: list[int] = []

    def add(self, text: str, spans: Iterable[Marked], chapter_starts: Iterable[int], closes: bool) -> str:
        """The HTML of the paragraphs that are now whole. Offsets count from the start of the whole text."""
        self._text += text
        self._chapters += chapter_starts
        # The next to begin is at the end of the list. Of two that begin together, that is the outer one.
        self._spans.reverse()
        self._spans += sorted(spans, key=lambda each: (each.start, -each.end, each.element != "q"))
        self._spans.reverse()
        self._chapters.sort(reverse=True)
        pieces, done = [], 0
        for start, done, is_heading in self._paragraphs(closes):
            pieces += [] if self._filled else ["<section>"]
            pieces.append(self._paragraph(start, done, is_heading))
            self._filled += done - start
            if self._filled >= _PASSAGE:
                pieces.append("</section>")
                self._filled = 0
        self._text, self._offset = self._text[done:], self._offset + done
        return "".join(pieces) + "</section>" * bool(closes and self._filled)

    def _paragraphs(self, closes: bool) -> Iterator[tuple[int, int, bool]]:
        """The start and end of each in `_text`, and whether it is a chapter's heading."""
        text, start = self._text, 0
        # A paragraph's end is chosen within two passages of its start.
        while start < len(text) - (0 if closes else 2 * _PASSAGE):
            end = _paragraph_end(text, start)
            is_heading = bool(self._chapters) and self._next_chapter(start) == start
            if is_heading:
                words = self._chapters.pop() - self._offset
                if len(text[words:end].strip()) > _LONGEST_HEADING:  # the chapter begins right under it
                    end = text.find("\n", words, end) + 1 or end
            if self._chapters:
                following = self._next_chapter(start)
                end = min(end, following if following > start else self._chapters[-1] - self._offset)
            yield start, end, is_heading
            start = end

    def _next_chapter(self, start: int) -> int:
        """Where the line of its heading begins, with any "##" or "1." before the words."""
        words = self._chapters[-1] - self._offset
        line = max(self._text.rfind("\n", start, words) + 1, start)
        return line if words - line <= _LONGEST_HEADING else words

    def _paragraph(self, start: int, end: int, is_heading: bool) -> str:
        text, marked = self._text[start:end], self._marked(start + self._offset, end + self._offset)
        if is_heading:
            self.headings.append(shortened(" ".join(_MARKUP.sub(" ", text).split())))
            return f'<h3 id="{self._anchor}{len(self.headings)}">{marked}</h3>'
        if _is_prose(text):
            return f"<p>{marked}</p>"
        ends_with_blank_line = text[len(text.rstrip()) :].count("\n") > 1
        return f'<p class="lines{" spaced" * ends_with_blank_line}">{marked}</p>'

    def _marked(self, start: int, end: int) -> str:
        """A span that outlasts the paragraph, or the span round it, is closed there and opened again."""
        spans, text, offset = self._spans, self._text, self._offset
        pieces: list[str] = []
        opened: list[Marked] = []
        cursor = start
        while True:
            opening = spans[-1].start if spans and spans[-1].start < end else end
            closing = min([each.end for each in opened], default=end)
            stop = max(min(opening, closing), cursor)
            pieces.append(escape(text[cursor - offset : stop - offset], quote=False))
            cursor = stop
            if opened and (closing <= cursor or cursor == end):
                inner = opened.pop()
                pieces.append(f"</{inner.element}>")
                if inner.end > cursor:
                    spans.append(inner._replace(start=cursor, first_attributes=""))
            elif cursor < end:
                opened.append(span := spans.pop())
                pieces.append(f"<{span.element}{span.attributes}{span.first_attributes}>")
            else:
                return "".join(pieces)


def _paragraph_end(text: str, start: int) -> int:
    """After its blank lines."""
    limit = start + 2 * _PASSAGE
    if limit >= len(text) and not _BLANK_LINES.search(text, start):
        return len(text)
    found = _BLANK_LINES.search(text, start, limit)
    for pattern in _BREAKS:
        found = found or pattern.search(text, start + _PASSAGE, limit)
    return found.end() if found else limit


def _is_prose(paragraph: str) -> bool:
    """Whether its line breaks, if it has any, only keep it to a width, unlike those of verse or a chat."""
    *lines, last = paragraph.rstrip().split("\n")
    if not lines:
        return True
    lengths = [len(line) for line in lines]
    width = max(*lengths, len(last))
    goes_on = any(line.rstrip()[-1:].isalpha() or line.rstrip().endswith(",") for line in lines)
    return goes_on and width in _WRAPPED_WIDTHS and min(lengths) >= _SHORTEST_WRAPPED * width
