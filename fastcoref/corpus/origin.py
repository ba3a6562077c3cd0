"""The comment in which a parsed document keeps what CoNLL-U has no place for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from itertools import count, takewhile
from typing import Any

from fastcoref.corpus.text import exact_json

COMMENT = "origin"
# Tools limit the length of a line, so a long value takes several. A comment would lose a space at its edge.
_LINE = re.compile(r".{0,1000000} *[^ ](?: +[^ ])*")

# The shapes in which a text can be given. The first two are also the fields of a JSON line that hold them.
SENTENCES, TURNS, CONLL2012 = "sentences", "turns", "conll2012"


@dataclass(frozen=True, slots=True)
class Origin:
    fields: Mapping[str, Any] = field(default_factory=dict)  # of a JSON line, but for `text`
    whole_file: bool = False
    byte_order_mark: bool = False
    shape: str = ""  # "" for running text
    begin: str = ""  # the `#begin document` line of a CoNLL-2012 file
    markup: str = ""  # the format whose markup stands in the text, such as "html"; "" for plain text
    title_field: str = ""  # the one of `fields` that `parse --title-field` named

    @property
    def is_tokenised(self) -> bool:
        return self.shape in (SENTENCES, CONLL2012)

    def comment(self) -> str:
        given = {each.name: value for each in fields(self) if (value := getattr(self, each.name))}
        text = exact_json.dumps(given) if given else ""
        lines = _LINE.findall(text)
        return "".join(f"# {_name(number)} = {line}\n" for number, line in enumerate(lines))


def _name(line: int) -> str:
    return f"{COMMENT}_{line}" if line else COMMENT


def read_origin(comments: Mapping[str, str]) -> Origin:
    lines = takewhile(bool, (comments.get(_name(number), "") for number in count()))
    try:
        origin = Origin(**exact_json.loads("".join(lines) or "{}"))
    except (ValueError, ArithmeticError, TypeError, RecursionError):
        return Origin()  # another tool's comment of the same name
    strings = origin.shape, origin.begin, origin.markup, origin.title_field
    is_sound = isinstance(origin.fields, dict) and all(isinstance(each, str) for each in strings)
    return origin if is_sound else Origin()
