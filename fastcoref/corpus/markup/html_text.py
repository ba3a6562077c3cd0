"""HTML as a browser would show it, for the chapters of an EPUB and the body of a mail."""

import re

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.extraction import UNREAD_END, UNREAD_START, unread
from fastcoref.corpus.markup.html import HtmlReader

_SHOWN_BLOCKS = ("pre", "aside", "section", "div", "p", "li", "ol")  # code and notes
_HEAD = re.compile(rb"<head[\s>].*?</head\s*>", re.DOTALL | re.IGNORECASE)
# XHTML may close any element in its start tag.
_EMPTY_ELEMENT = re.compile(rb"<(?!br\b)([A-Za-z][\w:]*+)((?:[^<>/]|/(?!>))*+)/>")
_SPACES = re.compile(
    b"("
    + UNREAD_START
    + b"[^"
    + UNREAD_END
    + b"]*+)|(?<![ \t\f])[ \t\f]*+(\v|\x01)[ \t\f]*|[ \t\f]{2,}|[\t\f]"
)


class _Reader(HtmlReader):
    def leave_out(self, tag: str, text: bytes) -> None:
        if tag == "pre":
            self.builder.mark(unread(text))
        elif tag in _SHOWN_BLOCKS:
            self.builder.mark(unread(b" ".join(text.split())))
        else:
            self.builder.mark(prose.WORD_BREAK)


def marked_text(html: str) -> bytes:
    """The prose of a page's body with its controls, for `extract`."""
    source = html.replace("\r\n", "\n").encode(errors="replace")
    if (opening := source.find(b"<head")) >= 0 and (head := _HEAD.match(source, opening)):
        source = source[head.end() :]
    reader = _Reader(_EMPTY_ELEMENT.sub(rb"<\1\2></\1>", source))
    reader.feed(reader.source, 0)
    return _SPACES.sub(lambda found: found[1] or found[2] or b" ", bytes(reader.builder.text))
