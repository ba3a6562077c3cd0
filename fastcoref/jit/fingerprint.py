"""Names a compiled kernel after all that goes into it, so that a cached one is never stale."""

import functools
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import config, types

# Their version numbers stand for their source.
_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}


def entry_name(function: Any, signature: Any, codegen: Any) -> str:
    """KERNEL-VERSION-VARIANT: the version follows our source, the variant its arguments and the machine."""
    kernel = f"{function.__module__}.{function.__name__}.{_hash(list(_enclosed(function)))[:4]}"
    decorators = _file_digest(str(Path(__file__).with_name("__init__.py")))
    version = _hash([decorators, *_ingredients(function, set())])
    tools = (sys.version_info, np.__version__, numba.__version__, llvmlite.__version__)
    settings = (config.BOUNDSCHECK, config.DEBUGINFO_DEFAULT, int(config.OPT))
    return f"{kernel}-{version}-{_hash([_layout(signature), tools, settings, codegen.magic_tuple()])}"


def _ingredients(value: Any, seen: set[FunctionType], names: tuple[str, ...] = ()) -> Iterator[object]:
    """All that compiled code takes from a value: source files and frozen constants, in a fixed order.

    `names` are those that the code uses, and so the only attributes that it can read of a module.
    """
    value = getattr(value, "py_func", None) or getattr(value, "_defn", None) or value  # kernel, intrinsic
    if isinstance(value, FunctionType):
        if value not in seen and not _in_library(value.__module__):
            seen.add(value)
            yield from _function_ingredients(value, seen)
    elif isinstance(value, ModuleType):
        if not _in_library(value.__name__):
            for name in names:
                if name in vars(value):
                    yield from _ingredients(vars(value)[name], seen, tuple(n for n in names if n != name))
    elif isinstance(value, tuple):
        yield getattr(value, "_fields", len(value))
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, int | float | str | bytes | np.generic | np.dtype):
        yield value
    elif isinstance(value, type) and not _in_library(value.__module__):  # a named tuple or an enum
        yield getattr(value, "_fields", None), _file_digest(inspect.getfile(value))


def _function_ingredients(function: FunctionType, seen: set[FunctionType]) -> Iterator[object]:
    yield function.__qualname__, _file_digest(function.__code__.co_filename)
    names = tuple(dict.fromkeys(_names(function.__code__)))
    used = [function.__globals__.get(name) for name in names]
    used += [cell.cell_contents for cell in function.__closure__ or ()]
    for value in (*used, function.__defaults__):
        yield from _ingredients(value, seen, names)


def _enclosed(function: Callable[..., Any]) -> Iterator[object]:
    """What tells apart the kernels that one factory makes."""
    for cell in function.__closure__ or ():
        values = cell.cell_contents if isinstance(cell.cell_contents, tuple) else (cell.cell_contents,)
        yield from (getattr(value, "__name__", value) for value in values)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _layout(kind: Any) -> object:
    """A Numba type's name leaves out the fields of a named tuple, whose order matters, and its methods."""
    members = kind if isinstance(kind, tuple | types.BaseTuple) else ()
    fields = kind.fields if isinstance(kind, types.BaseNamedTuple) else ()
    code = list(_ingredients(_methods(kind.instance_class), set())) if fields else ()
    return str(kind), fields, code, [_layout(member) for member in members]


def _methods(owner: type) -> tuple[FunctionType, ...]:
    return tuple(value for _, value in inspect.getmembers(owner) if getattr(value, "is_compiled", False))


def _in_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


@functools.cache
def _file_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def _hash(parts: list[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
