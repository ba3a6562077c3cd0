"""The one decorator for Numba kernels."""

import functools
import hashlib
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = __name__.partition(".")[0]

# Kernels allocate nothing, so they do without Numba's reference counts, which cost more than most features.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@functools.cache
def _digest(module: str) -> bytes:
    return hashlib.sha256(Path(sys.modules[module].__file__ or "").read_bytes()).digest()


def _fingerprint(function: Callable[..., Any]) -> str:
    """A hash of the files and constants that go into a kernel: Numba looks at the kernel's own file alone."""
    parts, pending, seen = set(), [function], set()
    while pending:
        current = pending.pop()
        if current in seen:
            continue
        seen.add(current)
        parts.add(_digest(current.__module__))
        names = current.__code__.co_names
        scopes = [current.__globals__]
        for scope in scopes:
            for name in names:
                value = scope.get(name)
                if isinstance(value, types.ModuleType):
                    if value.__name__.startswith(_PACKAGE) and not any(vars(value) is s for s in scopes):
                        scopes.append(vars(value))
                elif hasattr(value, "py_func"):
                    pending.append(value.py_func)  # type: ignore[union-attr]
                elif isinstance(value, int | float | tuple):
                    parts.add(f"{name}={value}".encode())
    return hashlib.sha256(b"".join(sorted(parts))).hexdigest()[:16]


class _Cache(FunctionCache):
    def _index_key(self, sig: Any, codegen: Any) -> tuple[Any, ...]:
        return (*super()._index_key(sig, codegen), _fingerprint(self._py_func))


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL, cannot allocate, and is cached on disk."""
    dispatcher = numba.jit(nopython=True, **_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def part(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.jit(nopython=True, no_cpython_wrapper=True, **_OPTIONS)(function))
