"""A function that Python calls, with its machine code for each kind of arguments."""

import functools
import inspect
import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from fastcoref.jit import machine, store
from fastcoref.jit.call import Call
from fastcoref.jit.fingerprint import fingerprint
from fastcoref.jit.parts import Part

Kinds = tuple[Any, ...]  # see `Call.kinds`

_loading = threading.Lock()
_called: list[tuple["Kernel", Kinds]] = []


class Kernel(Part):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._parameters = function.__code__.co_argcount
        self._loaded: dict[Kinds, tuple[int, Any]] = {}

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != self._parameters:
            bound = inspect.signature(self.function).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        call = Call(arguments)
        address, returns = self._loaded.get(call.kinds) or self._load(call.kinds)
        return call.run(address, returns, self.function.__name__)

    def _load(self, kinds: Kinds) -> tuple[int, Any]:
        with _loading:
            if kinds not in self._loaded:
                code = self._code(kinds, machine.usable_levels())
                self._loaded[kinds] = machine.load(code), code.returns
                _called.append((self, kinds))
        return self._loaded[kinds]

    def _code(self, kinds: Kinds, levels: tuple[str, ...]) -> machine.Code:
        """That of the first level that has been compiled, or else of the first level."""
        name = fingerprint(self, kinds)
        for level in levels:
            if code := store.find(name, level):
                return code
        _say_why_it_takes_time()
        from fastcoref.jit.compiler import translate

        code = machine.emit(*translate(self, kinds), levels[0])
        if not code.needs_this_process:
            store.keep(name, levels[0], code)
        return code


def export(folder: Path, levels: Iterable[str]) -> None:
    """Write the code of all that this process has called, for each of these levels."""
    for level in levels:
        for kernel, kinds in _called:
            name, code = fingerprint(kernel, kinds), kernel._code(kinds, (level,))
            if code.needs_this_process:
                raise ValueError(f"{name} cannot be prebuilt: it uses {', '.join(code.needs_this_process)}")
            store.write(folder, name, level, code)


@functools.cache
def _say_why_it_takes_time() -> None:
    if store.writable_cache():
        outlook = "later runs start at once"
    else:
        outlook = "to keep the result, set NUMBA_CACHE_DIR to a folder that only you can write"
    logging.getLogger("fastcoref").warning(
        "fastcoref: compiling for this processor, which takes some seconds; %s", outlook
    )
