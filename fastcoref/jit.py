"""The decorators for Numba kernels.

Numba's own cache looks at a kernel's file alone, races on its index, and fails where it cannot write.
Kernels here are cached under a fingerprint of all that goes into them, in `code_cache`.
"""

import functools
import hashlib
import inspect
import logging
import pickle
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import config, serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

from fastcoref import code_cache

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without Numba's reference counts, which cost more than most features.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Their version numbers stand for their source.
_LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, cannot allocate, and is cached on disk."""
    dispatcher = numba.jit(nopython=True, **_OPTIONS)(function)
    if not config.DISABLE_JIT:
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def part(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.jit(nopython=True, no_cpython_wrapper=True, **_OPTIONS)(function))


class _Cache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        payload = code_cache.load(self._name(signature, context.codegen()))
        if payload is None:
            _say_why_it_takes_time()
            return None
        # Numba would refresh the context here, which imports the whole compiler and scipy.linalg.
        # Finished code needs only the run-time library.
        rtsys.initialize(context)
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # addresses that hold in this process only
            code_cache.save(self._name(signature, result.codegen), serialize.dumps(result._reduce()))

    def _name(self, signature: Any, codegen: Any) -> str:
        version = _hash([_file_digest(__file__), *_ingredients(self._function, set())])
        tools = (sys.version_info, np.__version__, numba.__version__, llvmlite.__version__)
        settings = (config.BOUNDSCHECK, config.DEBUGINFO_DEFAULT, int(config.OPT))
        variant = _hash([_layout(signature), tools, settings, codegen.magic_tuple()])
        qualified = f"{self._function.__module__}.{self._function.__name__}"
        return f"{qualified}.{_hash(list(_enclosed(self._function)))[:4]}-{version}-{variant}"


@functools.cache
def _say_why_it_takes_time() -> None:
    if code_cache.writable_folder():
        outlook = "later runs start at once"
    else:
        outlook = "to keep the result, set NUMBA_CACHE_DIR to a folder that only you can write"
    logging.getLogger("fastcoref").warning(
        "fastcoref: compiling for this processor, which takes some seconds; %s", outlook
    )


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
    """A Numba type's name leaves out the fields of a named tuple, whose order the code depends on."""
    members = kind if isinstance(kind, tuple | numba.types.BaseTuple) else ()
    fields = kind.fields if isinstance(kind, numba.types.BaseNamedTuple) else ()
    return str(kind), fields, [_layout(member) for member in members]


def _in_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


@functools.cache
def _file_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def _hash(parts: list[object]) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
