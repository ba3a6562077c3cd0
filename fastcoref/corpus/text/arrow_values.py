"""Arrow's columns as the values that JSON has, and back. Import it only once pyarrow is known to be there.

| in Arrow | in JSON |
|---|---|
| date, time, timestamp | a string, as Arrow prints it: Python's own classes lack nanoseconds and some years |
| duration | a number of seconds |
| binary | base64 |
| NaN, infinity | null |
| map | a list of pairs |
"""

import base64
import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

import pyarrow as pa
from pyarrow import types

Convert = Callable[[Any], Any]

_DECIMAL_PLACES = {"s": 0, "ms": 3, "us": 6, "ns": 9}


def json_values(column: pa.Array) -> list[Any]:
    kind = plain_type(column.type)
    values = column.cast(kind).cast(_printed_type(kind)).to_pylist()
    convert = _converter(kind, _to_json)
    return values if convert is None else list(map(convert, values))


def arrow_column(values: list[Any], kind: pa.DataType) -> pa.Array:
    """Undo `json_values` for a column of a `plain_type`."""
    convert = _converter(kind, _from_json)
    return pa.array(values if convert is None else list(map(convert, values)), _printed_type(kind)).cast(kind)


def plain_type(kind: pa.DataType) -> pa.DataType:
    """The type with dictionaries and extension types replaced by what they store."""
    if types.is_dictionary(kind):
        return plain_type(kind.value_type)
    if isinstance(kind, pa.BaseExtensionType):
        return plain_type(kind.storage_type)
    return pa.float32() if types.is_float16(kind) else _with_children(kind, plain_type)


def _printed_type(kind: pa.DataType) -> pa.DataType:
    if types.is_duration(kind) or types.is_time(kind):  # Arrow could not read these back from strings
        return pa.int32() if types.is_time32(kind) else pa.int64()
    return pa.string() if types.is_temporal(kind) else _with_children(kind, _printed_type)


def _is_list(kind: pa.DataType) -> bool:
    return types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind)


def _with_children(kind: pa.DataType, change: Callable[[pa.DataType], pa.DataType]) -> pa.DataType:
    if types.is_struct(kind):
        return pa.struct([(field.name, change(field.type)) for field in kind])
    if types.is_map(kind):
        return pa.map_(change(kind.key_type), change(kind.item_type))
    return pa.list_(change(kind.value_type)) if _is_list(kind) else kind


def _converter(kind: pa.DataType, of_scalar: Callable[[pa.DataType], Convert | None]) -> Convert | None:
    """What converts a value of the type, with all that is nested in it. None if nothing changes."""
    convert: Convert | None
    if types.is_struct(kind):
        fields = {field.name: each for field in kind if (each := _converter(field.type, of_scalar))}
        convert = _of_struct(fields) if fields else None
    elif types.is_map(kind):
        key, item = (_converter(each, of_scalar) or _same for each in (kind.key_type, kind.item_type))
        convert = _of_list(lambda pair: (key(pair[0]), item(pair[1])))
    elif _is_list(kind):
        element = _converter(kind.value_type, of_scalar)
        convert = element and _of_list(element)
    else:
        convert = of_scalar(kind)
    return convert and (lambda value: None if value is None else convert(value))


def _of_struct(fields: dict[str, Convert]) -> Convert:
    return lambda value: value | {name: convert(value.get(name)) for name, convert in fields.items()}


def _of_list(convert: Convert) -> Convert:
    return lambda values: list(map(convert, values))


def _same(value: Any) -> Any:
    return value


def is_binary(kind: pa.DataType) -> bool:
    tests = types.is_binary, types.is_large_binary, types.is_fixed_size_binary, types.is_binary_view
    return any(test(kind) for test in tests)


def _to_json(kind: pa.DataType) -> Convert | None:
    if types.is_floating(kind):
        return lambda number: number if math.isfinite(number) else None
    if types.is_time(kind):
        return partial(_clock_time, places=_DECIMAL_PLACES[kind.unit])
    if types.is_duration(kind):
        return lambda ticks: Decimal(ticks).scaleb(-_DECIMAL_PLACES[kind.unit])
    return (lambda data: base64.b64encode(data).decode()) if is_binary(kind) else None


def _from_json(kind: pa.DataType) -> Convert | None:
    if types.is_floating(kind):
        return float
    if types.is_decimal(kind):
        return lambda number: Decimal(str(number))
    if types.is_time(kind):
        return partial(_clock_ticks, places=_DECIMAL_PLACES[kind.unit])
    if types.is_duration(kind):
        return lambda seconds: int(Decimal(str(seconds)).scaleb(_DECIMAL_PLACES[kind.unit]))
    return base64.b64decode if is_binary(kind) else None


def _clock_time(ticks: int, places: int) -> str:
    seconds, fraction = divmod(ticks, 10**places)
    minutes, seconds = divmod(seconds, 60)
    clock = f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return f"{clock}.{fraction:0{places}}" if places else clock


def _clock_ticks(clock: str, places: int) -> int:
    hours, minutes, seconds = map(Decimal, clock.split(":"))
    return int((3600 * hours + 60 * minutes + seconds).scaleb(places))
