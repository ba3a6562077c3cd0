"""The prose of HTML, by turbohtml's tokeniser, which follows the WHATWG standard."""

import re
from collections import Counter
from dataclasses import dataclass, field

from turbohtml import Token, TokenType, tokenize

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.prose import Prose, ProseBuilder, as_code, on_one_line


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HEADINGS = _names("title h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _names("""
    address article aside blockquote body button caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form head header hgroup hr html legend li main menu nav ol optgroup option p pre
    search section summary table tbody td tfoot th thead tr ul
""")
_CODE = _names("code kbd samp tt")
_HIDDEN_BLOCKS = _names("""
    script style template pre listing xmp plaintext svg math textarea iframe noscript noembed noframes
""")
_HIDDEN = _HIDDEN_BLOCKS | _CODE | _names("sup rt rp")
_VOID = _names("area base br col embed hr img input link meta source track wbr")
_CLOSED_BY_THE_NEXT = _names("li dd dt td th tr option rt rp")  # their end tags may be left out

# Notes and page numbers, as EPUB, ARIA and Project Gutenberg mark them.
_NOTE_ATTRIBUTES = {
    "epub:type": _names("footnote footnotes endnote endnotes rearnote rearnotes noteref pagebreak"),
    "role": _names("doc-footnote doc-endnote doc-endnotes doc-noteref doc-pagebreak"),
    "class": _names("pagenum pageno fnanchor footnote"),
}
_MAY_HIDE = re.compile("hidden|note|page|fnanchor", re.IGNORECASE)

_TEXT, _REFERENCE = TokenType.TEXT, TokenType.CHARACTER_REFERENCE
_START_TAG, _END_TAG = TokenType.START_TAG, TokenType.END_TAG


@dataclass(slots=True)
class _Hidden:
    """An open element whose text is no prose."""

    tag: str
    start: int
    ends_with_block: bool  # if its end tag is missing
    inner: Counter[str] = field(default_factory=Counter)  # the elements that are open inside it
    text: bytearray = field(default_factory=bytearray)


class HtmlReader:
    """Takes a document at once, or the bits of HTML in a Markdown file with the text between them."""

    def __init__(self, source: bytes) -> None:
        self.source = on_one_line(source)
        self.builder = ProseBuilder(self.source)
        self._hidden: _Hidden | None = None

    def feed(self, html: bytes, offset: int, *, is_inline: bool = False) -> None:
        """`html` is on one line and stands at `offset` of the source."""
        # Read as Latin-1, a token's column is its offset in bytes. The tokeniser drops "</>" without a trace.
        text = html.replace(b"</>", b"<!>").decode("latin-1")
        for token in tokenize(text, resolve_references=False, capture_source=True):
            kind, start = token.type, offset + token.col
            if kind is _TEXT:
                self.copy(start, start + len(token.data or ""))
            elif kind is _START_TAG:
                self._open(token, start, is_inline)
            elif kind is _END_TAG:
                self._close(token.tag or "", start, start + len(token.source or ""))
            elif kind is _REFERENCE:
                self.put(on_one_line((token.data or "").encode()), start, start + len(token.source or ""))

    def copy(self, start: int, end: int) -> None:
        if self._hidden is None:
            self.builder.copy(start, end)
        else:
            self._hidden.text += self.source[start:end]

    def put(self, text: bytes, start: int, end: int) -> None:
        if self._hidden is None:
            self.builder.put(text, start, end)
        else:
            self._hidden.text += text

    def block_break(self, control: bytes) -> None:
        if self._hidden is not None and self._hidden.ends_with_block:
            self._hidden = None
        self.builder.mark(control)

    def leave_out(self, tag: str, text: bytes) -> None:
        """Called with the text of each element that is no prose."""
        self.builder.mark(prose.PARAGRAPH if tag in _BLOCKS else prose.WORD_BREAK)

    def _open(self, token: Token, start: int, is_inline: bool) -> None:
        tag, source = token.tag or "", token.source or ""
        is_empty = tag in _VOID or (token.self_closing and tag in ("svg", "math"))
        if (hidden := self._hidden) is not None:
            is_next = tag == hidden.tag and tag in _CLOSED_BY_THE_NEXT
            is_nested = any(hidden.inner[name] for name in ("ul", "ol", "dl", "table"))
            if not ((is_next and not is_nested) or (hidden.ends_with_block and tag in _BLOCKS)):
                hidden.inner[tag] += not is_empty
                return
            self._hidden = None
        if tag in _BLOCKS:
            self.builder.mark(prose.HEADING if tag in _HEADINGS else prose.PARAGRAPH)
        if not is_empty and (tag in _HIDDEN or (_MAY_HIDE.search(source) and _is_hidden(token))):
            is_phrase = tag not in _BLOCKS and tag not in _HIDDEN_BLOCKS
            self._hidden = _Hidden(tag, start, ends_with_block=is_inline or is_phrase or tag == "p")
        elif tag == "br":
            self.builder.mark(prose.HARD_BREAK)
        elif tag == "q":
            self.builder.put("“".encode(), start, start + len(source))
        elif tag == "img" and re.fullmatch("[A-Z]", letter := token.attr("alt") or ""):  # a drop cap
            self.builder.put(letter.encode(), start, start + len(source))
        elif tag in ("img", "input"):
            self.builder.mark(prose.WORD_BREAK)

    def _close(self, tag: str, start: int, end: int) -> None:
        if (hidden := self._hidden) is not None:
            if hidden.inner[tag]:
                hidden.inner[tag] -= 1
                return
            # A stray end tag does not close a block that waits for its own.
            closes_parent = tag in _BLOCKS and (hidden.ends_with_block or tag != "p")
            if tag != hidden.tag and not closes_parent and not (tag == "ruby" and hidden.tag in ("rt", "rp")):
                return
            self._hidden = None
            if tag == hidden.tag and tag in _CODE:
                self.builder.put(as_code(hidden.text.decode()), hidden.start, end)
            else:
                self.leave_out(hidden.tag, bytes(hidden.text))
        if tag in _BLOCKS:
            self.builder.mark(prose.PARAGRAPH)
        elif tag == "q":
            self.builder.put("”".encode(), start, end)


def _is_hidden(token: Token) -> bool:
    return any(
        name == "hidden" or not _NOTE_ATTRIBUTES.get(name, frozenset()).isdisjoint(value.split())
        for name, value in token.attrs or ()
    )


def read_html(source: bytes) -> Prose:
    reader = HtmlReader(source)
    reader.feed(reader.source, 0)
    return reader.builder.build()
