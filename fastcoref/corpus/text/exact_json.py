"""JSON whose numbers keep their value: one that a float cannot hold, such as 1e400, is a Decimal."""

import json
import re
import secrets
import sys
from decimal import Decimal
from typing import Any

_FLOAT_DIGITS = 17  # no float is printed with more, and any that is printed with these reads back the same
_MARK = secrets.token_hex(16)  # the encoder cannot write a Decimal bare, so it writes a marked string
_MARKED = re.compile(f'"{_MARK}([^"]+)"')


def _number(text: str) -> float | Decimal:
    number = float(text)
    if sys.float_info.min <= abs(number) <= sys.float_info.max:
        is_held = len(text) <= _FLOAT_DIGITS or len(Decimal(text).as_tuple().digits) <= _FLOAT_DIGITS
    else:
        is_held = Decimal(text) == Decimal(repr(number))
    return number if is_held else Decimal(text)


def _marked(value: object) -> str:
    if not isinstance(value, Decimal):
        raise TypeError(f"JSON has no {type(value).__name__}")
    return f"{_MARK}{value}"


loads = json.JSONDecoder(parse_float=_number).decode
_ENCODERS = {
    escaped: json.JSONEncoder(ensure_ascii=escaped, check_circular=False, default=_marked)
    for escaped in (False, True)
}


def dumps(value: Any, *, ensure_ascii: bool = True) -> str:
    text = _ENCODERS[ensure_ascii].encode(value)
    return _MARKED.sub(r"\1", text) if _MARK in text else text
