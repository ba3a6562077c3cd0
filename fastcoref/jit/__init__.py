"""The decorators for Numba kernels. They import Numba only when there is something to compile.

fingerprint        names a kernel after all that goes into it
store              has machine code by that name, from the package's build or from an earlier run
compiler, entry    else make LLVM code of it with Numba,
machine            which becomes machine code for a level of processor, and is loaded
call               passes it the arguments, without the GIL
"""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

from fastcoref.jit.interpreter import interpreted
from fastcoref.jit.kernels import Kernel
from fastcoref.jit.parts import METHODS, Intrinsic, Part

F = TypeVar("F", bound=Callable[..., Any])

INTERPRETING = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")


def kernel(function: F) -> F:
    """Compile a function that Python calls.

    It takes arrays, records, numbers, None and tuples of these. It releases the GIL, cannot allocate, and
    returns nothing, a number or a tuple of numbers.
    """
    return cast(F, interpreted(function) if INTERPRETING else Kernel(function))


def part(function: F) -> F:
    """Compile a function that only kernels call."""
    return function if INTERPRETING else cast(F, Part(function))


def method(function: F) -> F:
    """A part that is a method of a named tuple. A kernel is compiled for each subclass that it is given."""
    METHODS.setdefault(function.__name__, function)
    vars(function)["part"] = Part(function)  # for the fingerprint
    return function


def intrinsic(module: str) -> Callable[[F], F]:
    """Declare a part whose compiled form is the Numba intrinsic of the same name in another module."""

    def declare(function: F) -> F:
        return function if INTERPRETING else cast(F, Intrinsic(function, module))

    return declare
