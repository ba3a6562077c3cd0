"""A page of raw text, and how a record with named fields becomes one."""

import codecs
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fastcoref.errors import InputError, UsageError

OnBad = Callable[[InputError], object] | None

TEXT_FIELD = "text"
SENTENCES_FIELD = "sentences"
TEXT_FIELDS = (TEXT_FIELD, SENTENCES_FIELD, "turns", "messages")  # the first that is filled holds the text
INPUT_PREFIX = "input_"  # of a record's field that has the name of one of ours

# Our own names for the two parts of a turn, and those of chat models.
_SPEAKER_KEYS, _TEXT_KEYS = ("speaker", "role"), ("text", "content")
_TURN_EXAMPLES = '{"speaker": "Ann", "text": "I left."} or {"role": "user", "content": "I left."}'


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
    size: int = 0  # about how many bytes a record has with all its fields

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


def record_page(
    fields: dict[str, Any], source: str, line: int, text_field: str | None = None, *, size: int = 0
) -> Page:
    """The page of a JSON line or a table's row. `fields` is carried along, less a text that is a string."""
    name = _field_with_text(fields, text_field)
    if name is None:
        raise InputError(source, no_text_field(text_field or TEXT_FIELD, list(fields)), line)
    text, sentences, turns = fields[name], None, None
    try:
        if text is None or isinstance(text, str | bytes):
            del fields[name]
        elif name == SENTENCES_FIELD:
            sentences = checked_sentences(text)
            text = "\n".join(map(" ".join, sentences))
        elif name != TEXT_FIELD and isinstance(text, list | tuple):
            turns = checked_turns(text)
            text = "\n\n".join(turn.text for turn in turns)
        else:
            raise UsageError(
                f'the "{name}" field is not a string' + " or a list of turns" * (name != TEXT_FIELD)
            )
        data = _encoded(text or "", name)
    except UsageError as error:
        raise InputError(source, str(error), line) from None
    if TEXT_FIELD in fields:  # the output's `text` is the one that was resolved
        fields[free_name(TEXT_FIELD, INPUT_PREFIX, fields)] = fields[TEXT_FIELD]
        del fields[TEXT_FIELD]
    return Page(data, source, line, fields, sentences=sentences, turns=turns, size=size)


def _field_with_text(fields: Mapping[str, Any], given: str | None) -> str | None:
    """A name may be spelled in another case, as in a header that says `Text`."""
    wanted = TEXT_FIELDS if given is None else (given,)
    if fields.get(wanted[0]) is not None:
        return wanted[0]
    present = [name for name in wanted if name in fields]
    if not present:
        alike = [name for name in fields if str(name).casefold() == wanted[0].casefold()]
        return alike[0] if len(alike) == 1 else None
    return next((name for name in present if isinstance(fields[name], list | tuple)), present[0])


def free_name(name: str, prefix: str, taken: Container[str]) -> str:
    """The name, with the prefix as often as it takes to differ from those that are `taken`."""
    while name in taken:
        name = prefix + name
    return name


def no_text_field(name: str, names: Sequence[str]) -> str:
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


def checked_turns(value: Sequence[object]) -> list[Turn]:
    """Turns from mappings with a speaker and a text. Anything else is a UsageError."""
    turns = []
    for number, turn in enumerate(value, 1):
        has_both = isinstance(turn, Mapping) and turn.keys() & _SPEAKER_KEYS and turn.keys() & _TEXT_KEYS
        if not isinstance(turn, Mapping) or not has_both:
            raise UsageError(f"turn {number} is not like {_TURN_EXAMPLES}")
        speaker, text = _first_filled(turn, _SPEAKER_KEYS), _first_filled(turn, _TEXT_KEYS)
        if not isinstance(speaker, str | int):
            raise UsageError(f"the speaker of turn {number} is not a string")
        if isinstance(text, list) and all(isinstance(part, Mapping) for part in text):
            # A chat model's content may come in parts, of which some are pictures or calls of tools.
            text = "\n\n".join(part["text"] for part in text if isinstance(part.get("text"), str))
        if not isinstance(text, str):
            raise UsageError(f"the text of turn {number} is not a string")
        turns.append(Turn(str(speaker), text))
        _encoded("".join(turns[-1]), "turns")
    return turns


def _first_filled(turn: Mapping[str, Any], keys: Sequence[str]) -> Any:
    return next((turn[key] for key in keys if turn.get(key) is not None), "")


def _encoded(text: str | bytes, name: str) -> bytes:
    try:
        return (text.decode() if isinstance(text, bytes) else text).encode()
    except UnicodeDecodeError:
        raise UsageError(f'"{name}" holds bytes that are not UTF-8') from None
    except UnicodeEncodeError as error:
        half = ord(error.object[error.start])
        raise UsageError(f'"{name}" holds half of a surrogate pair, \\u{half:04x}') from None
