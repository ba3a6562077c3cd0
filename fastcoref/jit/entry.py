"""The compiled side of a call: it reads the arguments from 64-bit words, and writes the result over them.

an array    its address, then its length along each axis, then each stride
a record    its address
a number    its bytes, at the start of a word
a tuple     its members, in order
None        nothing
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic

WORDS = types.CPointer(types.int64)

_RESULT_TYPES = {"?": types.int64, "q": types.int64, "Q": types.uint64, "d": types.float64}


def numba_type(kind: Any) -> Any:
    """For one of `Call.kinds`."""
    if kind is None:
        return types.none
    if isinstance(kind, np.dtype):
        return numba.from_dtype(kind)
    if isinstance(kind[0], np.dtype):
        dtype, axes, layout, readonly = kind
        return types.Array(numba.from_dtype(dtype), axes, layout, readonly=readonly)
    return types.BaseTuple.from_types([numba_type(member) for member in kind[1:]], kind[0])


def result_codes(kind: Any) -> Any:
    """A type in the terms of `Call.run`."""
    kind = types.unliteral(kind)
    if isinstance(kind, types.BaseAnonymousTuple):
        return [result_codes(member) for member in kind]
    if isinstance(kind, types.NoneType):
        return None
    if isinstance(kind, types.Boolean):
        return "?"
    if isinstance(kind, types.Integer):
        return "q" if kind.signed else "Q"
    if isinstance(kind, types.Float):
        return "d"
    raise TypeError(f"a kernel cannot return {kind}")


def reader(arguments: Any) -> Any:
    """An intrinsic that reads a tuple of this type."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _read(context, builder, arguments, _places(builder, values[0]))

    return intrinsic(lambda typing, words: (arguments(words), generate))


@intrinsic
def write_result(typing: Any, words: Any, result: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        _write(context, builder, signature.args[1], values[1], _places(builder, values[0]))
        return context.get_dummy_value()

    return types.none(words, result), generate


def _places(builder: Any, words: Any) -> Iterator[Any]:
    return (cgutils.gep_inbounds(builder, words, index) for index in count())


def _read(context: Any, builder: Any, kind: Any, places: Iterator[Any]) -> Any:
    def load(stored: Any) -> Any:
        return builder.load(builder.bitcast(next(places), stored.as_pointer()))

    if isinstance(kind, types.NoneType):
        return context.get_dummy_value()
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_read(context, builder, member, places) for member in kind])
    if isinstance(kind, types.Record):
        return load(context.get_value_type(kind))
    if isinstance(kind, types.Array):
        array, item = context.make_array(kind)(context, builder), context.get_data_type(kind.dtype)
        data = load(item.as_pointer())
        shape, strides = ([load(cgutils.intp_t) for _ in range(kind.ndim)] for _ in range(2))
        size = context.get_abi_sizeof(item)
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
        return array._getvalue()
    return context.data_model_manager[kind].from_data(builder, load(context.get_data_type(kind)))


def _write(context: Any, builder: Any, kind: Any, value: Any, places: Iterator[Any]) -> None:
    if isinstance(kind, types.BaseTuple):
        for index, member in enumerate(kind):
            _write(context, builder, member, builder.extract_value(value, index), places)
    elif code := result_codes(kind):
        wide = context.cast(builder, value, kind, _RESULT_TYPES[code])
        builder.store(wide, builder.bitcast(next(places), wide.type.as_pointer()))
