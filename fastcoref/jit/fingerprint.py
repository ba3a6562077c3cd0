"""Names a compiled kernel after all that goes into it, so that a stale one is never found.

`store` adds the level of processor and the version of Numba. Those of Python and NumPy do not matter.
"""

import hashlib
import inspect
import os
import sys
from collections.abc import Iterator
from enum import EnumType
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from fastcoref.jit.parts import Part, source_digest

_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}
_COMPILER = [
    source_digest(Path(__file__).with_name(f"{name}.py")) for name in ("compiler", "entry", "machine")
]


def fingerprint(kernel: Part, kinds: tuple[Any, ...]) -> str:
    """`kinds` are those of its arguments, as `Call` gives them."""
    settings = sys.platform, os.environ.get("NUMBA_BOUNDSCHECK", "0")
    ingredients = [_COMPILER, settings, *_ingredients((kernel, kinds), set())]
    return (
        f"{kernel.function.__name__.strip('_')}-{hashlib.sha256(repr(ingredients).encode()).hexdigest()[:24]}"
    )


def _ingredients(value: Any, seen: set[object], names: tuple[str, ...] = ()) -> Iterator[object]:
    """All that compiled code takes from a value: source files and frozen constants, in a fixed order.

    `names` are those that the code uses, and so the only attributes that it can read of a module.
    """
    if isinstance(value, Part):
        yield value.source
        yield from _function_ingredients(value.function, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        for name in () if _in_library(value.__name__) else names:
            if name in vars(value):
                yield name
                yield from _ingredients(vars(value)[name], seen, tuple(n for n in names if n != name))
    elif isinstance(value, tuple):
        yield len(value)
        for item in (type(value), *value):
            yield from _ingredients(item, seen)
    elif isinstance(value, np.ndarray | np.generic):
        yield _layout(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, np.dtype):
        yield _layout(value)
    elif isinstance(value, int | float | complex | str | bytes | None):
        yield value
    elif isinstance(value, EnumType):
        yield list(value)
    elif isinstance(value, type) and hasattr(value, "_fields"):
        yield value._fields
        if value not in seen:
            seen.add(value)
            methods = tuple(member.part for _, member in inspect.getmembers(value, _is_method))
            yield from _ingredients((value.__new__.__defaults__, methods), seen)
    elif callable(value):
        function = inspect.unwrap(value)  # it may have one of Numba's own decorators
        if isinstance(function, FunctionType) and not _in_library(function.__module__):
            yield from _ingredients(Part(function), seen)
        else:
            yield getattr(value, "__name__", None)


def _function_ingredients(function: Any, seen: set[object]) -> Iterator[object]:
    yield function.__qualname__
    if function not in seen:
        seen.add(function)
        names = tuple(dict.fromkeys(_names(function.__code__)))
        used = [(name, function.__globals__[name]) for name in sorted(names) if name in function.__globals__]
        used += [("", cell.cell_contents) for cell in function.__closure__ or ()]
        for name, value in (*used, ("", function.__defaults__)):
            yield name
            yield from _ingredients(value, seen, names)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _layout(dtype: np.dtype[Any]) -> object:
    if dtype.subdtype:
        return _layout(dtype.base), dtype.shape
    fields = [(name, _layout(field[0]), field[1]) for name, field in (dtype.fields or {}).items()]
    return dtype.str, fields


def _is_method(member: object) -> bool:
    return isinstance(getattr(member, "part", None), Part)


def _in_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
