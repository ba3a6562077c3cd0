"""The body of a Word file (ECMA-376), as it reads with all tracked changes accepted."""

import re
from typing import BinaryIO

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.extraction import Extract, extract
from fastcoref.corpus.markup.package import Package
from fastcoref.corpus.markup.prose import on_one_line
from fastcoref.corpus.markup.xml import Attributes, local_name, new_parser, parse

_RELATIONSHIPS, _USUAL_BODY, _STYLES = "_rels/.rels", "word/document.xml", "word/styles.xml"
_HEADING_STYLE = re.compile(r"heading ?\d|title|subtitle", re.IGNORECASE)
# Deleted text, a second copy of a text box for older readers, formulas, ruby, and former formatting.
_HIDDEN = ("del", "moveFrom", "Fallback", "oMath", "rt", "pPrChange", "rPrChange")
_CHARACTERS = {
    "tab": b"\t",
    "ptab": b"\t",
    "br": prose.HARD_BREAK,
    "cr": prose.HARD_BREAK,
    "noBreakHyphen": b"-",
    "footnoteReference": prose.WORD_BREAK,
    "endnoteReference": prose.WORD_BREAK,
}


def _value(attributes: Attributes, wanted: str = "val") -> str:
    return next((value for name, value in attributes.items() if local_name(name) == wanted), "")


class _Body:
    def __init__(self, headings: set[str]) -> None:
        self.text = bytearray()
        self._headings = headings
        self._open = [""]
        self._hidden = 0  # how many such elements are open
        self._is_invisible = False  # the run is formatted as hidden text
        self._paragraphs: list[bytearray] = []  # a text box has paragraphs inside another
        self._boxes = bytearray()  # those come after the one that holds them

    def start(self, tag: str, attributes: Attributes) -> None:
        name, parent = local_name(tag), self._open[-1]
        self._open.append(name)
        self._hidden += name in _HIDDEN
        if self._hidden:
            return
        if name == "p":
            self._paragraphs.append(bytearray())
        elif name == "r":
            self._is_invisible = False
        elif name == "vanish":
            self._is_invisible = _value(attributes) not in ("0", "false", "off")
        elif name == "pStyle" and self._paragraphs:
            if (style := _value(attributes)) in self._headings or _HEADING_STYLE.fullmatch(style):
                self._paragraphs[-1] += prose.HEADING
        elif parent == "r" and name in _CHARACTERS:
            self._add(_CHARACTERS[name])

    def end(self, tag: str) -> None:
        name = self._open.pop()
        if name == "p" and not self._hidden:
            paragraph = self._paragraphs.pop() + prose.PARAGRAPH
            if self._paragraphs:
                self._boxes += paragraph
            else:
                self.text += paragraph + self._boxes
                self._boxes.clear()
        self._hidden -= name in _HIDDEN

    def characters(self, text: str) -> None:
        if self._open[-1] == "t" and not self._hidden:
            self._add(on_one_line(text.encode()))

    def _add(self, text: bytes) -> None:
        if self._paragraphs and not self._is_invisible:
            self._paragraphs[-1] += text


def read_docx(stream: BinaryIO, source: str) -> Extract:
    package = Package(stream, source, "a Word file")
    member, body, parser = _body_name(package), _Body(_heading_styles(package)), new_parser()
    parser.StartElementHandler, parser.EndElementHandler = body.start, body.end
    parser.CharacterDataHandler = body.characters
    parse(parser, package.read(member), source, member)
    return extract(bytes(body.text))


def _body_name(package: Package) -> str:
    """Word for the web calls it document2.xml."""
    for _, attributes in package.elements(_RELATIONSHIPS) if _RELATIONSHIPS in package else ():
        target = attributes.get("Target", "").lstrip("/")
        if attributes.get("Type", "").endswith("/officeDocument") and target.startswith("word/"):
            return target
    return _USUAL_BODY


def _heading_styles(package: Package) -> set[str]:
    """A style's id is in the writer's language, but the name of a built-in one is in English."""
    style, headings = "", set()
    for name, attributes in package.elements(_STYLES) if _STYLES in package else ():
        if name == "style":
            style = _value(attributes, "styleId")
        elif name == "name" and _HEADING_STYLE.fullmatch(_value(attributes)):
            headings.add(style)
    return headings
