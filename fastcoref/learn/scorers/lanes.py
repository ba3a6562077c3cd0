"""The one operation that a network's time goes into, as vector code for the processor at hand."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64


@intrinsic
def add_rows(
    typing: Any, sums: Any, table: Any, rows: Any, scales: Any, count: Any
) -> tuple[Any, Callable[..., Any]]:
    """`sums += scales[:count] @ table[rows[:count]]`, for contiguous float32 rows of LANES numbers.

    Written as a loop over a loop, it keeps the sums in memory and takes three times as long as in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, table, rows, scales = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:4], arguments, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)
        sums, table = (builder.bitcast(pointer, vector.as_pointer()) for pointer in (sums, table))
        total = cgutils.alloca_once_value(builder, builder.load(sums, align=4))
        with cgutils.for_range(builder, arguments[4]) as loop:
            row = builder.load(builder.gep(table, [builder.load(builder.gep(rows, [loop.index]))]), align=4)
            scale = builder.insert_element(
                vector(None), builder.load(builder.gep(scales, [loop.index])), ir.IntType(32)(0)
            )
            everywhere = builder.shuffle_vector(scale, scale, ir.VectorType(ir.IntType(32), LANES)(None))
            product = builder.fmul(row, everywhere, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), sums, align=4)
        return context.get_dummy_value()

    return types.none(sums, table, rows, scales, types.intp), generate
