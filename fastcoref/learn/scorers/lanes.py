"""The two operations that a network's time goes into, as vector code for the processor at hand.

Written as a loop over a loop, they keep their sums in memory and take three times as long as in registers.
All arrays are contiguous, and a table's rows have LANES numbers.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fastcoref.jit import INTERPRETING

LANES = 64

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_SHORTS = ir.VectorType(ir.IntType(16), LANES)

Intrinsic = tuple[Any, Callable[..., Any]]


def plain_add_whole_rows(sums: np.ndarray, table: np.ndarray, rows: np.ndarray, count: int) -> None:
    sums += table[rows[:count]].sum(axis=0)


def plain_add_scaled_rows(
    sums: np.ndarray, table: np.ndarray, rows: np.ndarray, scales: np.ndarray, count: int | np.integer
) -> None:
    sums += scales[:count] @ table[rows[:count]]


def _addresses(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(kinds, arrays, strict=True)
    ]


def _row(builder: Any, table: Any, rows: Any, place: Any, vector: ir.VectorType) -> Any:
    row = builder.load(builder.gep(rows, [place]))
    return builder.load(builder.gep(builder.bitcast(table, vector.as_pointer()), [row]), align=2)


def _add_whole_rows(typing: Any, sums: Any, table: Any, rows: Any, count: Any) -> Intrinsic:
    """For float32 sums and an int16 table whose sums fit int16."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, table, rows = _addresses(context, builder, signature.args[:3], arguments[:3])
        total = cgutils.alloca_once_value(builder, _SHORTS(None))
        with cgutils.for_range(builder, arguments[3]) as loop:
            builder.store(
                builder.add(builder.load(total), _row(builder, table, rows, loop.index, _SHORTS)), total
            )
        sums = builder.bitcast(sums, _FLOATS.as_pointer())
        builder.store(
            builder.fadd(builder.load(sums, align=4), builder.sitofp(builder.load(total), _FLOATS)),
            sums,
            align=4,
        )
        return context.get_dummy_value()

    return types.none(sums, table, rows, types.intp), generate


def _add_scaled_rows(typing: Any, sums: Any, table: Any, rows: Any, scales: Any, count: Any) -> Intrinsic:
    """All in float32."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, table, rows, scales = _addresses(context, builder, signature.args[:4], arguments[:4])
        sums = builder.bitcast(sums, _FLOATS.as_pointer())
        total = cgutils.alloca_once_value(builder, builder.load(sums, align=4))
        with cgutils.for_range(builder, arguments[4]) as loop:
            scale = builder.load(builder.gep(scales, [loop.index]))
            scale = builder.insert_element(_FLOATS(None), scale, ir.IntType(32)(0))
            everywhere = builder.shuffle_vector(scale, scale, ir.VectorType(ir.IntType(32), LANES)(None))
            product = builder.fmul(
                _row(builder, table, rows, loop.index, _FLOATS), everywhere, flags=["contract"]
            )
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), sums, align=4)
        return context.get_dummy_value()

    return types.none(sums, table, rows, scales, types.intp), generate


add_whole_rows = plain_add_whole_rows if INTERPRETING else intrinsic(_add_whole_rows)
add_scaled_rows = plain_add_scaled_rows if INTERPRETING else intrinsic(_add_scaled_rows)
