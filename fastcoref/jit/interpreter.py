"""Runs kernels as plain Python under `NUMBA_DISABLE_JIT=1`, so that a debugger can step through them.

Numba reads a record's fields as attributes, widens small integers before it computes with them, and wraps
them round when it stores them. NumPy does none of these, so kernels are handed views that do.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np


def interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def run(*arguments: Any) -> Any:
        return function(*map(_view, arguments))

    return run


class _Array(np.ndarray):
    def __getitem__(self, index: Any) -> Any:
        return _view(np.asarray(self)[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        value = value._record if isinstance(value, _Record) else value
        np.asarray(self)[index] = np.asarray(value).astype(self.dtype)

    def __iter__(self) -> Any:
        return map(_view, np.asarray(self))


class _Record:
    def __init__(self, record: np.void) -> None:
        vars(self)["_record"] = record

    def __getitem__(self, field: str) -> Any:
        return _view(self._record[field])

    def __setitem__(self, field: str, value: Any) -> None:
        self._record[field] = np.asarray(value).astype(self._record.dtype[field].base)

    def __getattr__(self, field: str) -> Any:
        if field not in self._record.dtype.names:
            raise AttributeError(field)
        return self[field]

    __setattr__ = __setitem__

    def __repr__(self) -> str:
        return repr({field: self[field] for field in self._record.dtype.names})


def _view(value: Any) -> Any:
    if isinstance(value, np.integer | np.bool_):
        return value.item()
    if isinstance(value, np.ndarray):
        return value.view(_Array)
    if isinstance(value, np.void):
        return _Record(value)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_view, value))
    return value
