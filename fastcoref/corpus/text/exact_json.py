"""JSON whose numbers keep their value: one that a float cannot hold, such as 1e400, is a Decimal.

Python's NaN and Infinity are read, and written as null: JSON has neither.
"""

import sys
from decimal import Decimal
from typing import Any

import simplejson
from simplejson import JSONDecodeError

__all__ = ["JSONDecodeError", "dumps", "loads"]

_FLOAT_DIGITS = 17  # no float is printed with more, and any that is printed with these reads back the same


def _number(text: str) -> float | Decimal:
    number = float(text)
    if sys.float_info.min <= abs(number) <= sys.float_info.max:
        is_held = len(text) <= _FLOAT_DIGITS or len(Decimal(text).as_tuple().digits) <= _FLOAT_DIGITS
    else:
        is_held = Decimal(text) == Decimal(repr(number))
    return number if is_held else Decimal(text)


loads = simplejson.JSONDecoder(parse_float=_number, allow_nan=True).decode
_ENCODERS = {
    escaped: simplejson.JSONEncoder(
        ensure_ascii=escaped,
        use_decimal=True,
        ignore_nan=True,
        check_circular=False,
        namedtuple_as_object=False,
    )
    for escaped in (False, True)
}


def dumps(value: Any, *, ensure_ascii: bool = True) -> str:
    return _ENCODERS[ensure_ascii].encode(value)
