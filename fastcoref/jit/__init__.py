"""The decorators for Numba kernels.

Numba's own cache looks at a kernel's file alone, races on its index, and fails where it cannot write.
Kernels here are cached under a fingerprint of all that goes into them, in `code_cache`.
"""

import functools
import inspect
import json
import logging
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import config, types, typing
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.environment import Environment
from numba.core.funcdesc import PythonFunctionDescriptor
from numba.core.runtime import rtsys

from fastcoref.jit import code_cache
from fastcoref.jit.fingerprint import entry_name

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without Numba's reference counts, which cost more than most features.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk.

    It releases the GIL, cannot allocate, and returns nothing, a number or a tuple of numbers.
    """
    dispatcher = numba.jit(nopython=True, **_OPTIONS)(function)
    if not config.DISABLE_JIT:
        dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def part(function: F) -> F:
    """Compile a function that only kernels call."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(F, numba.jit(nopython=True, pipeline_class=_PartCompiler, **options)(function))


class _PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _Unemitted(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        return super().define_pipelines()


class _Unemitted(JITCodeLibrary):
    """A part's code, which is optimised and emitted once, with its kernel.

    Numba does both for each function, again with each of its callers, and so on up.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> Any:
        """Numba asks for this to set a variable in the emitted code, and there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class _Cache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> CompileResult | None:
        payload = code_cache.load(entry_name(self._function, signature, context.codegen()))
        if payload is None:
            _say_why_it_takes_time()
            return None
        # Numba would refresh the context here, which imports the whole compiler and scipy.linalg.
        # Finished code needs only the run-time library.
        rtsys.initialize(context)
        return _unpack(payload, self._function, tuple(signature), context)

    def save_overload(self, signature: Any, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # addresses that hold in this process only
            code_cache.save(entry_name(self._function, signature, result.codegen), _pack(result))


def _pack(result: CompileResult) -> bytes:
    """A line of JSON, the machine code, and the bitcode by which other kernels can call it. No pickle."""
    _, _, (code, bitcode) = result.library.serialize_using_object_code()
    returned = _type_to_json(result.signature.return_type)
    header = [result.fndesc.mangled_name, result.fndesc.env_name, returned, len(code)]
    return json.dumps(header).encode() + b"\n" + code + bitcode


def _unpack(payload: bytes, function: Callable[..., Any], arguments: Any, context: Any) -> CompileResult:
    header, _, body = payload.partition(b"\n")
    symbol, environment, returned, size = json.loads(header)
    signature = typing.signature(_type_from_json(returned), *arguments)
    signature = signature.replace(pysig=inspect.signature(function))
    descriptor = PythonFunctionDescriptor(
        native=True,
        modname=function.__module__,
        qualname=function.__qualname__,
        unique_name=symbol,
        doc="",
        typemap=None,
        restype=signature.return_type,
        calltypes=None,
        args=tuple(signature.pysig.parameters),
        kws=(),
        mangler=lambda *_, **__: symbol,
        argtypes=arguments,
        env_name=environment,
    )
    library = (function.__name__, "object", (body[:size], body[size:]))
    state = (library, descriptor, Environment.from_fndesc(descriptor), signature, False, (), "", (), ())
    return CompileResult._rebuild(context, *state)


def _type_to_json(kind: Any) -> Any:
    kind = types.unliteral(kind)
    if isinstance(kind, types.BaseAnonymousTuple):
        return [_type_to_json(member) for member in kind]
    if not isinstance(kind, types.NoneType | types.Boolean | types.Number):
        raise TypeError(f"a kernel cannot return {kind}")
    return kind.name


def _type_from_json(kind: Any) -> Any:
    if isinstance(kind, list):
        return types.Tuple([_type_from_json(member) for member in kind])
    return types.boolean if kind == "bool" else getattr(types, kind)


@functools.cache
def _say_why_it_takes_time() -> None:
    if code_cache.writable_folder():
        outlook = "later runs start at once"
    else:
        outlook = "to keep the result, set NUMBA_CACHE_DIR to a folder that only you can write"
    logging.getLogger("fastcoref").warning(
        "fastcoref: compiling for this processor, which takes some seconds; %s", outlook
    )
