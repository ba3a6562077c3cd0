"""The comment in which a parsed document keeps what CoNLL-U has no place for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from fastcoref.corpus.text import exact_json

COMMENT = "origin"

# The shapes in which a text can be given. The first two are also the fields of a JSON line that hold them.
SENTENCES, TURNS, CONLL2012 = "sentences", "turns", "conll2012"


@dataclass(frozen=True, slots=True)
class Origin:
    fields: Mapping[str, Any] = field(default_factory=dict)  # of a JSON line, but for `text`
    whole_file: bool = False
    byte_order_mark: bool = False
    shape: str = ""  # "" for running text
    begin: str = ""  # the `#begin document` line of a CoNLL-2012 file

    @property
    def is_tokenised(self) -> bool:
        return self.shape in (SENTENCES, CONLL2012)

    def comment(self) -> str:
        given = {each.name: value for each in fields(self) if (value := getattr(self, each.name))}
        return f"# {COMMENT} = {exact_json.dumps(given)}\n" if given else ""


def read_origin(comments: Mapping[str, str]) -> Origin:
    try:
        origin = Origin(**exact_json.loads(comments.get(COMMENT, "{}")))
    except (ValueError, ArithmeticError, TypeError, RecursionError):
        return Origin()  # another tool's comment of the same name
    is_sound = (
        isinstance(origin.fields, dict) and isinstance(origin.shape, str) and isinstance(origin.begin, str)
    )
    return origin if is_sound else Origin()
