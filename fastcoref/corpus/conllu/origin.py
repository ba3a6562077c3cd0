"""The comment in which a parsed document keeps what CoNLL-U has no place for."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

COMMENT = "origin"


@dataclass(frozen=True, slots=True)
class Origin:
    fields: Mapping[str, Any] = field(default_factory=dict)  # of a JSON line, but for `text`
    whole_file: bool = False
    byte_order_mark: bool = False
    blank: str | None = None  # a text with no words, for which the document holds a stand-in

    def comment(self) -> str:
        given = {name: getattr(self, name) for name in ("fields", "whole_file", "byte_order_mark")}
        given = {name: value for name, value in given.items() if value}
        if self.blank is not None:
            given["blank"] = self.blank
        return f"# {COMMENT} = {json.dumps(given)}\n" if given else ""


def read_origin(comments: Mapping[str, str]) -> Origin:
    try:
        origin = Origin(**json.loads(comments.get(COMMENT, "{}")))
    except (ValueError, TypeError, RecursionError):
        return Origin()  # another tool's comment of the same name
    return origin if isinstance(origin.fields, dict) and isinstance(origin.blank, str | None) else Origin()
