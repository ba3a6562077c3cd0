"""Has Numba translate a kernel and its parts into one module of LLVM code."""

import functools
from collections.abc import Callable
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.extending import overload_method, typeof_impl

from fastcoref.jit.entry import WORDS, numba_type, reader, result_codes, write_result
from fastcoref.jit.parts import METHODS, Intrinsic, Part


@functools.cache
def translate(kernel: Part, kinds: tuple[Any, ...]) -> tuple[str, str, Any]:
    """The module, the name of its function that `Call` can run, and what that returns."""
    for name in list(METHODS):
        _register_method(name)
    function, arguments = _dispatcher(kernel), numba_type(kinds)
    read_arguments = reader(arguments)

    def run(words: Any) -> None:
        write_result(words, function(*read_arguments(words)))

    function.compile(arguments.types)
    returns = result_codes(function.overloads[arguments.types].signature.return_type)
    entry = _jit(run)
    entry.compile((WORDS,))
    return entry.inspect_llvm((WORDS,)), entry.overloads[WORDS,].fndesc.llvm_func_name, returns


class _Translator(Compiler):
    """Numba's own pipeline, which writes into an `_Unemitted`."""

    def define_pipelines(self) -> Any:
        self.state.library = _Unemitted(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


class _Unemitted(JITCodeLibrary):
    """A function's code, which `machine.emit` will optimise and emit once, with its kernel.

    Numba does both for each function, again with each of its callers, and so on up, and has no option to
    stop it. That makes compiling a large kernel take 1.6 times as long, or 1.5 with `NUMBA_OPT=0`, which is
    the only reason for overriding these private methods. Kernels work without this class.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()  # which links its callees in
        return 0

    @property
    def codegen(self) -> Any:
        """Numba asks for this to set a variable in the emitted code, and there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None)


_OPTIONS = {
    "_nrt": False,  # kernels allocate nothing, and reference counts cost more than most features
    "error_model": "numpy",
    "forceinline": True,
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "pipeline_class": _Translator,
}


def _jit(function: Callable[..., Any]) -> Any:
    return numba.jit(nopython=True, **_OPTIONS)(function)


@functools.cache
def _dispatcher(part: Part) -> Any:
    if isinstance(part, Intrinsic):
        operation = getattr(import_module(part.module), part.function.__name__)
        return _jit(lambda *arguments: operation(*arguments))
    return _jit(part.function)


@typeof_impl.register(Part)
def _type_of_part(part: Part, context: Any) -> Any:
    return types.Dispatcher(_dispatcher(part))


@functools.cache
def _register_method(name: str) -> None:
    @overload_method(types.BaseNamedTuple, name, jit_options=_OPTIONS)
    @functools.wraps(METHODS[name])
    def choose(owner: Any, *arguments: Any) -> Any:
        return getattr(owner.instance_class, name, None)
