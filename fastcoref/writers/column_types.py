"""The Arrow type of a column of JSON values, learnt from all of them one by one.

pyarrow's own inference sees one batch at a time, rounds big integers that stand beside floats, and makes a
column for every key that any object has.
"""

from decimal import Decimal
from typing import Any

import pyarrow as pa

_MOST_KEYS = 100  # objects with more, such as counts by word, are maps and not records
_MOST_LEVELS = 16
_EXACT_IN_FLOAT, _INT64 = 2**53, 2**63

# A shape is one of these, None for nothing but nulls, `[shape]` for lists, or `{key: shape}` for objects.
_BOOLEAN, _SMALL_INTEGER, _BIG_INTEGER, _FLOAT, _STRING, _MIXED = range(6)
_TYPES = {
    None: pa.string(),
    _BOOLEAN: pa.bool_(),
    _SMALL_INTEGER: pa.int64(),
    _BIG_INTEGER: pa.int64(),
    _FLOAT: pa.float64(),
    _STRING: pa.string(),
}


class ColumnType:
    def __init__(self) -> None:
        self._shape: Any = None

    def add(self, value: Any) -> None:
        self._shape = _widened(self._shape, value, _MOST_LEVELS)

    def arrow_type(self) -> pa.DataType | None:
        """None if no one type holds all the values exactly."""
        return _arrow_type(self._shape)


def _widened(shape: Any, value: Any, levels: int) -> Any:
    """The shape that also fits `value`."""
    if value is None:
        return shape
    if isinstance(value, list) and isinstance(shape, list | None) and levels:
        element = shape and shape[0]
        for each in value:
            element = _widened(element, each, levels - 1)
        return [element]
    if isinstance(value, dict) and isinstance(shape, dict | None) and levels:
        keys = shape or {}
        for key, each in value.items():
            keys[key] = _widened(keys.get(key), each, levels - 1)
        return keys if len(keys) <= _MOST_KEYS and all(map(_is_unicode, keys)) else _MIXED
    scalar = _scalar_shape(value)
    if shape in (None, scalar):
        return scalar
    wider = scalar if shape == _SMALL_INTEGER else shape if scalar == _SMALL_INTEGER else _MIXED
    return wider if wider in (_BIG_INTEGER, _FLOAT) else _MIXED


def _scalar_shape(value: Any) -> int:
    if isinstance(value, bool):
        return _BOOLEAN
    if isinstance(value, int) and -_INT64 <= value < _INT64:
        return _SMALL_INTEGER if abs(value) <= _EXACT_IN_FLOAT else _BIG_INTEGER
    if isinstance(value, float) or (isinstance(value, Decimal) and _is_printed_float(value)):
        return _FLOAT
    return _STRING if isinstance(value, str) and _is_unicode(value) else _MIXED


def _is_printed_float(number: Decimal) -> bool:
    """C prints the float 0.1 as 0.10000000000000001."""
    return Decimal(f"{float(number):.17g}") == number


def _is_unicode(text: str) -> bool:
    """JSON can hold half of a surrogate pair, and UTF-8 cannot."""
    return text.isascii() or text.encode(errors="replace").decode() == text


def _arrow_type(shape: Any) -> pa.DataType | None:
    if isinstance(shape, list):
        element = _arrow_type(shape[0])
        return None if element is None else pa.list_(element)
    if isinstance(shape, dict):
        fields = {key: _arrow_type(each) for key, each in shape.items()}
        is_sound = fields and all(each is not None for each in fields.values())  # Parquet has no empty struct
        return pa.struct(fields) if is_sound else None
    return _TYPES.get(shape)
