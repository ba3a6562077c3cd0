"""The prose and the speakers of TEI: the text of a work, without its header and its editors' notes."""

import html
import re
from dataclasses import dataclass, replace

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.prose import Prose, ProseBuilder, as_code, on_one_line
from fastcoref.corpus.markup.xml import Attributes, local_name, new_parser, parse
from fastcoref.errors import InputError


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROOTS = _names("TEI TEI.2 teiCorpus teiCorpus.2")
_BLOCKS = _names("""
    text body front back group div div0 div1 div2 div3 div4 div5 div6 div7 p ab lg sp u head list item label
    table row cell opener closer salute signed dateline byline epigraph argument trailer postscript
    floatingText stage
""")
_HIDDEN = _names("""
    teiHeader standOff facsimile sourceDoc titlePage castList listPerson listBibl note noteGrp fw figDesc desc
    del rdg speaker formula eg egXML index interp interpGrp fs incident kinesic vocal
""")
_HIDDEN_DIVISIONS = _names("notes footnotes endnotes titlepage contents colophon imprint")
_PASSED_OVER = _names("sic orig abbr")  # in a <choice>, for the corrected, regular or full form beside them
_NO_TEXT_OF_THEIR_OWN = _names("choice subst app")  # white space in them only lays out the XML
_RUNNING_TEXT = _names("p l ab s seg said")
_CODE = _names("code gi att ident")
_TOKENS = _names("w pc")
_LINE_BEGINNINGS = _names("lb pb cb")
_PEOPLE = _names("person personGrp role castItem item")
_PEOPLES_NAMES = _names("persName name role")
_REFERENCE = re.compile(rb"&#?\w+;")
_QUOTATION_MARKS = tuple(mark.encode() for mark in "\"'“‘„«‹—–")
_OPENING_MARKS = tuple(mark.encode() for mark in "\"'“‘„«‹")


@dataclass(slots=True)
class _Element:
    name: str
    start: int
    is_hidden: bool
    speaker: str  # a name, or the value of a `who` attribute
    person: str = ""  # the id of the person whom it describes
    collected: list[str] | None = None  # its text, where that is a name or code
    has_our_marks: bool = False  # it is a quotation for which we have put in an opening mark


class _Reader:
    def __init__(self, source: bytes, name: str) -> None:
        self._source, self._name = source, name
        self._builder = ProseBuilder(on_one_line(source))
        self._open: list[_Element] = []
        self._entities: dict[str, str] = {}
        self._people: dict[str, str] = {}  # names by id
        self._labels: dict[str, str] = {}  # the text of a <speaker>, by the `who` of its speech
        self._quotation: _Element | None = None  # one that has no text yet
        self._joins_lines = False  # the word before a line break goes on
        self._parser = parser = new_parser("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.SkippedEntityHandler = self._text, self._entity
        parser.EntityDeclHandler = lambda name, _, value, *rest: self._entities.setdefault(name, value or "")

    def read(self) -> Prose:
        parse(self._parser, self._source, self._name)
        found = self._builder.build()
        named = tuple(each._replace(speaker=self._name_of(each.speaker)) for each in found.speeches)
        return replace(found, speeches=named)

    def _name_of(self, who: str) -> str:
        """`who` has pointers such as "#tom #ann", or older files' bare ids, or simply a name."""
        ids = [each.removeprefix("#") for each in who.split()]
        if "#" not in who and not all(each in self._people for each in ids):
            ids = [who]
        if who in self._labels and not all(each in self._people for each in ids):
            return self._labels[who]
        return " and ".join(self._people.get(each, each.replace("_", " ")) for each in ids)

    def _start(self, tag: str, attributes: Attributes) -> None:
        name, at = local_name(tag), self._parser.CurrentByteIndex
        if not self._open and name not in _ROOTS:
            problem = f"the XML is not TEI, but has the root <{tag}>; to read its text, give --from html"
            raise InputError(self._name, problem, self._parser.CurrentLineNumber)
        parent = self._open[-1] if self._open else _Element("", 0, False, "")
        if name == "label" and parent.name == "said":
            name = "speaker"
        is_hidden = (
            parent.is_hidden
            or name in _HIDDEN
            or (name == "stage" and parent.name in _RUNNING_TEXT)  # it would break up a sentence
            or name in _CODE
            or (parent.name == "choice" and name in _PASSED_OVER)
            or (name.startswith("div") and attributes.get("type", "").lower() in _HIDDEN_DIVISIONS)
        )
        element = _Element(name, at, is_hidden, parent.speaker, parent.person, parent.collected)
        self._open.append(element)
        if name in _PEOPLE:
            element.person = attributes.get("xml:id") or attributes.get("id") or parent.person
        if name == "note":
            element.collected = None
        elif element.collected is not None:
            element.collected.append(" " * (name in ("forename", "surname", "lb")))
        elif name in _CODE or name == "speaker" or (element.person and name in _PEOPLES_NAMES):
            element.collected = []
        if not is_hidden:
            self._start_prose(element, attributes)

    def _start_prose(self, element: _Element, attributes: Attributes) -> None:
        name, builder, who = element.name, self._builder, attributes.get("who", "").strip()
        if name in _BLOCKS:
            builder.mark(prose.HEADING if name == "head" else prose.PARAGRAPH)
        elif name in _LINE_BEGINNINGS and attributes.get("break") == "no":
            self._join_lines()
        elif name in ("lb", "l"):
            builder.mark(prose.WRAP)
        elif name in _TOKENS or name in ("gap", "space"):
            builder.mark(prose.WORD_BREAK)
        if name == "stage":
            element.speaker = ""
            builder.set_speaker("")
        elif name == "sp" or (who and name in ("u", "said", "q")):
            element.speaker = who
            builder.mark(prose.SENTENCE_BREAK * (name not in _BLOCKS))
            builder.set_speaker(who)
        elif name in ("said", "q") and attributes.get("direct") != "false":
            self._quotation = None if builder.text.endswith(_OPENING_MARKS) else element

    def _join_lines(self) -> None:
        """Take back the white space and the hyphen before `<lb break="no"/>`."""
        self._builder.take_back(b" \t\f")
        self._builder.take_back(b"-")
        self._joins_lines = True

    def _end(self, tag: str) -> None:
        element, builder = self._open.pop(), self._builder
        if not self._open:
            return
        parent, at = self._open[-1], self._parser.CurrentByteIndex
        if element.collected is not None and parent.collected is None:
            self._end_collected(element, parent, " ".join("".join(element.collected).split()))
        if element.is_hidden:
            if not parent.is_hidden and element.name not in _PASSED_OVER | {"del", "rdg", "fw"}:
                builder.mark(prose.WORD_BREAK)
            return
        if element.has_our_marks:
            builder.put("”".encode(), at, self._source.index(b">", at) + 1)
        if element is self._quotation:
            self._quotation = None
        if element.name in _BLOCKS:
            builder.mark(prose.PARAGRAPH)
        if element.speaker != parent.speaker:
            builder.mark(prose.SENTENCE_BREAK)
            builder.set_speaker(parent.speaker)

    def _end_collected(self, element: _Element, parent: _Element, text: str) -> None:
        if element.name in _CODE:
            if not parent.is_hidden and text:
                end = self._source.index(b">", self._parser.CurrentByteIndex) + 1
                self._mark_quotation(text)
                self._builder.put(as_code(text), element.start, end)
        elif element.name != "speaker":
            if text:
                self._people.setdefault(element.person, text.rstrip(","))
        elif not parent.is_hidden and (label := text.rstrip(".: ")):
            parent.speaker = parent.speaker or label
            self._labels.setdefault(parent.speaker, label)
            self._builder.set_speaker(parent.speaker)

    def _text(self, text: str) -> None:
        """Expat gives each line, line break and reference on its own."""
        data, start = text.encode(), self._parser.CurrentByteIndex
        if len(text) == 1 and (reference := _REFERENCE.match(self._source, start)):
            self._add(text, on_one_line(data), start, reference.end())
        else:
            self._add(text, None, start, start + len(data))

    def _entity(self, name: str, is_parameter: bool) -> None:
        """One that the file does not declare is taken to be HTML's. One inside another is not expanded."""
        if is_parameter or not self._open:
            return
        reference, start = f"&{name};", self._parser.CurrentByteIndex
        text = html.unescape(self._entities.get(name, reference)[: prose.LONGEST_CODE])
        word = b" ".join(on_one_line(text.encode()).split())
        if len(text) > 1 and not text.isalpha():
            is_known = text != reference and not any(mark in text for mark in "<;")
            word = prose.CODE_START + word + prose.CODE_END if is_known else prose.WORD_BREAK
        self._add(text, word or b" ", start, start + len(reference.encode()))

    def _add(self, text: str, spelling: bytes | None, start: int, end: int) -> None:
        element = self._open[-1]
        if element.collected is not None:
            element.collected.append(text)
        if element.is_hidden:
            return
        if text.isspace():
            if self._joins_lines or self._quotation or element.name in _NO_TEXT_OF_THEIR_OWN:
                return
        else:
            if self._joins_lines and spelling is None:
                start += len(text) - len(text.lstrip(" \t"))
            self._joins_lines = False
            self._mark_quotation(text)
        if spelling is None:
            self._builder.copy(start, end)
        else:
            self._builder.put(spelling, start, end)

    def _mark_quotation(self, text: str) -> None:
        """The tags of a <said> or <q> stand for its quotation marks, unless the text has them."""
        element, self._quotation = self._quotation, None
        if element is not None and not text.lstrip().encode().startswith(_QUOTATION_MARKS):
            element.has_our_marks = True
            self._builder.put("“".encode(), element.start, self._source.index(b">", element.start) + 1)


def read_tei(source: bytes, name: str) -> Prose:
    return _Reader(source, name).read()
