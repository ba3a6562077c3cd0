"""A page of raw text, and how a record with named fields becomes one."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fastcoref.errors import InputError, UsageError

OnBad = Callable[[InputError], object] | None

TEXT_FIELD = "text"
SHAPES = ("sentences", "turns")  # what a record may give in place of its text


class Turn(NamedTuple):
    speaker: str  # "" if it is not known
    text: str


@dataclass(frozen=True, slots=True)
class Page:
    data: bytes  # valid UTF-8, with its line ends as they were and no byte-order mark
    source: str
    line: int  # the line at which it starts; in Parquet, its row
    fields: Mapping[str, Any] = field(default_factory=dict)  # a record's other fields; in WET its URL as `id`
    continues: bool = False  # the next Page is the next piece of this one
    bom: bool = False  # a whole file's byte-order mark stood before it
    sentences: list[list[str]] | None = None  # `data` then has a line for each, with spaces between tokens
    turns: list[Turn] | None = None  # `data` then has a paragraph for each

    @property
    def text(self) -> str:
        return self.data.decode()


def decode(data: bytes, source: str, line: int = 1, *, recodable: bool = True) -> str:
    """The text of bytes that start at `line`, or an error that names the line where they are not UTF-8."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            wide = "UTF-32" if data.startswith(codecs.BOM_UTF32_LE) else "UTF-16"
            problem, option = f"the file is {wide}", f"--encoding {wide.lower()}"
        else:
            problem, option = f"byte 0x{data[error.start]:02X} is not UTF-8", "--encoding, such as cp1252"
        problem += "; save the file as UTF-8" + (f", or give {option}" if recodable else "")
        raise InputError(source, problem, line + data.count(b"\n", 0, error.start)) from None


def reject(error: InputError, on_bad: OnBad) -> None:
    if on_bad is None:
        raise error
    on_bad(error)


def record_page(fields: dict[str, Any], source: str, line: int, text_field: str | None = None) -> Page:
    """The page of a JSON line or a table's row. What is left of `fields` is carried along."""
    name = text_field or TEXT_FIELD
    if text_field is None and fields.get(name) is None:
        name = next((shape for shape in SHAPES if fields.get(shape) is not None), name)
    if name not in fields:
        raise InputError(source, no_text_field(name, list(fields)), line)
    value, sentences, turns = fields.pop(name), None, None
    if name != TEXT_FIELD and (other := fields.pop(TEXT_FIELD, None)) is not None:
        fields["input_text"] = other  # the output's `text` is the one that was resolved
    try:
        if name == "sentences" and not isinstance(value, str):
            sentences = checked_sentences(value)
            value = "\n".join(map(" ".join, sentences))
        elif name == "turns" and not isinstance(value, str):
            turns = checked_turns(value)
            value = "\n\n".join(turn.text for turn in turns)
        elif not isinstance(value, str):
            raise UsageError(f'the "{name}" field is not a string')
        return Page(_encoded(value, name), source, line, fields, sentences=sentences, turns=turns)
    except UsageError as error:
        raise InputError(source, str(error), line) from None


def no_text_field(name: str, names: list[str]) -> str:
    shown = [each[:40] for each in names[:10]]
    return f'no "{name}" field among {shown}; name the one that holds the text with --text-field'


def checked_sentences(value: object) -> list[list[str]]:
    """Lists of tokens, less the empty lists. Anything else is a UsageError."""
    if not isinstance(value, list | tuple) or not all(isinstance(each, list | tuple) for each in value):
        raise UsageError('"sentences" must be lists of tokens, such as [["Ann", "left", "."]]')
    for number, tokens in enumerate(value, 1):
        for token in tokens:
            if not isinstance(token, str) or not token.strip() or any(mark in token for mark in "\t\n\r"):
                raise UsageError(
                    f"sentence {number} has the token {token!r:.40}; "
                    "a token is a string that is not blank and has no tab or line end"
                )
        _encoded("".join(tokens), "sentences")
    return [list(tokens) for tokens in value if tokens]


def checked_turns(value: object) -> list[Turn]:
    """Turns from `{"speaker", "text"}` mappings. Anything else is a UsageError."""
    if not isinstance(value, list | tuple):
        raise UsageError('"turns" must be a list such as [{"speaker": "Ann", "text": "I left."}]')
    turns = []
    for number, turn in enumerate(value, 1):
        if not isinstance(turn, Mapping) or not isinstance(turn.get("text"), str) or "speaker" not in turn:
            raise UsageError(f'turn {number} is not like {{"speaker": "Ann", "text": "I left."}}')
        if not isinstance(speaker := turn["speaker"], str | int | None):
            raise UsageError(f"the speaker of turn {number} is not a string")
        turns.append(Turn("" if speaker is None else str(speaker), turn["text"]))
        _encoded("".join(turns[-1]), "turns")
    return turns


def _encoded(text: str, name: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise UsageError(
            f'"{name}" holds half of a surrogate pair, \\u{ord(text[error.start]):04x}'
        ) from None
