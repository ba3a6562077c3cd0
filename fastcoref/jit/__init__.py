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
import numpy as np
from numba.core import config, ir, types, typing
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.environment import Environment
from numba.core.funcdesc import PythonFunctionDescriptor
from numba.core.runtime import rtsys
from numba.core.untyped_passes import IRProcessing
from numba.extending import overload_method

from fastcoref.jit import code_cache
from fastcoref.jit.fingerprint import entry_name
from fastcoref.jit.interpreter import interpreted

F = TypeVar("F", bound=Callable[..., Any])

# Kernels allocate nothing, so they do without Numba's reference counts, which cost more than most features.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PART_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}

# A part's assignment to such a field of its argument is dropped, and with it the work of finding the value.
UNUSED_FIELD = np.dtype((np.uint8, (0,)))

INTERPRETING = bool(config.DISABLE_JIT)

_method_names: set[str] = set()


def kernel(function: F) -> F:
    """Compile a function that Python calls, and cache it on disk.

    It releases the GIL, cannot allocate, and returns nothing, a number or a tuple of numbers.
    """
    if INTERPRETING:
        return cast(F, interpreted(function))
    dispatcher = numba.jit(nopython=True, **_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def part(function: F) -> F:
    """Compile a function that only kernels call."""
    return cast(F, numba.jit(nopython=True, pipeline_class=_PartCompiler, **_PART_OPTIONS)(function))


def method(function: F) -> F:
    """A part that is a method of a named tuple. A kernel is compiled for each subclass that it is given."""
    name = function.__name__
    if name not in _method_names:
        _method_names.add(name)
        options = {**_PART_OPTIONS, "pipeline_class": _PartCompiler}

        @overload_method(types.BaseNamedTuple, name, jit_options=options)
        @functools.wraps(function)
        def choose(owner: Any, *arguments: Any) -> Any:
            return getattr(owner.instance_class, name, None)

    vars(function)["is_compiled"] = True  # for the fingerprint
    return function


@register_pass(mutates_CFG=False, analysis_only=False)
class _DropUnusedFields(FunctionPass):
    _name = "drop_unused_fields"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        unused = {
            (argument, field)
            for argument, kind in zip(state.func_ir.arg_names, state.args, strict=True)
            if isinstance(kind, types.Record)
            for field, member in kind.members
            if isinstance(member, types.NestedArray) and not member.nitems
        }
        for block in state.func_ir.blocks.values():
            block.body = [
                step
                for step in block.body
                if not (isinstance(step, ir.SetAttr) and (step.target.name, step.attr) in unused)
            ]
        return bool(unused)


class _PartCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _Unemitted(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        (pipeline,) = super().define_pipelines()
        pipeline.add_pass_after(_DropUnusedFields, IRProcessing)
        pipeline.finalize()
        return [pipeline]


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
