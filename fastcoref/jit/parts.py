"""Functions that are declared for Numba, which need not have been imported."""

import functools
import hashlib
import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

METHODS: dict[str, Callable[..., Any]] = {}  # one of each name


class Part:
    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(cast(Any, self), function, updated=())
        self.function = function
        # Taken now, since the file may have been edited by the time that the function is compiled.
        self.source = source_digest(function.__code__.co_filename)

    def __reduce__(self) -> str:
        return self.function.__qualname__


class Intrinsic(Part):
    def __init__(self, function: Callable[..., Any], module: str) -> None:
        super().__init__(function)
        self.module = module
        spec = find_spec(module)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(f"No module named {module!r}", name=module)
        self.source += source_digest(spec.origin)


def source_digest(path: str | Path) -> bytes:
    status = os.stat(path)
    return _digest(path, status.st_mtime_ns, status.st_size)


@functools.cache
def _digest(path: str | Path, *version: int) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()
