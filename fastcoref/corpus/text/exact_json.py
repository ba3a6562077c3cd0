"""JSON whose numbers keep their value: one that a float cannot hold, such as 1e400, is a Decimal.

Python's NaN and Infinity are read, and written as null: JSON has neither.
"""

from decimal import Decimal
from typing import Any

import simplejson
from simplejson import JSONDecodeError

__all__ = ["JSONDecodeError", "dumps", "loads"]


def _number(text: str) -> float | Decimal:
    """A float if that is written back with the same value."""
    number = float(text)
    return number if repr(number) == text or Decimal(repr(number)) == Decimal(text) else Decimal(text)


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
