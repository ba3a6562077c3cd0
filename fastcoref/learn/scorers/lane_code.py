"""The operations of `lanes` as vector code.

Products and sums are rounded apart, not fused, so that every processor gives the same bits.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fastcoref.learn.scorers.lanes import LANES

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_SHORTS = ir.VectorType(ir.IntType(16), LANES)

Intrinsic = tuple[Any, Callable[..., Any]]


def _addresses(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, array).data
        for kind, array in zip(kinds, arrays, strict=True)
    ]


def _row(builder: Any, table: Any, rows: Any, place: Any, vector: ir.VectorType) -> Any:
    row = builder.load(builder.gep(rows, [place]))
    return builder.load(builder.gep(builder.bitcast(table, vector.as_pointer()), [row]), align=2)


@intrinsic
def add_whole_rows(typing: Any, sums: Any, table: Any, rows: Any, count: Any) -> Intrinsic:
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


@intrinsic
def add_scaled_rows(typing: Any, sums: Any, table: Any, rows: Any, scales: Any, count: Any) -> Intrinsic:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, table, rows, scales = _addresses(context, builder, signature.args[:4], arguments[:4])
        sums = builder.bitcast(sums, _FLOATS.as_pointer())
        total = cgutils.alloca_once_value(builder, builder.load(sums, align=4))
        with cgutils.for_range(builder, arguments[4]) as loop:
            scale = builder.load(builder.gep(scales, [loop.index]))
            scale = builder.insert_element(_FLOATS(None), scale, ir.IntType(32)(0))
            everywhere = builder.shuffle_vector(scale, scale, ir.VectorType(ir.IntType(32), LANES)(None))
            product = builder.fmul(_row(builder, table, rows, loop.index, _FLOATS), everywhere)
            builder.store(builder.fadd(builder.load(total), product), total)
        builder.store(builder.load(total), sums, align=4)
        return context.get_dummy_value()

    return types.none(sums, table, rows, scales, types.intp), generate
