"""Makes and loads machine code, for levels of processor.

Every level computes the same bits, since no floating-point operations are fused or reordered.
"""

import functools
import os
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from fastcoref.errors import UsageError

# What each level of the x86-64 psABI adds to the one before, in LLVM's names.
X86_LEVELS = {
    "x86-64": "",
    "x86-64-v2": "cx16 popcnt sahf sse3 sse4.1 sse4.2 ssse3",
    "x86-64-v3": "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512bw avx512cd avx512dq avx512f avx512vl",
}

_SYMBOL = "kernel"
# Parts of the names of Numba's run-time functions, and of the variables in which it keeps an address.
_NUMBA_SYMBOLS = ("numba", "NRT_")

_engines: list[llvm.ExecutionEngine] = []  # they own the loaded code


class Code(NamedTuple):
    object_file: bytes
    returns: Any  # see `Call.run`
    needs_this_process: tuple[str, ...] = ()  # the symbols that another would not have


def is_x86() -> bool:
    return llvm.get_process_triple().startswith("x86_64")


@functools.cache
def usable_levels() -> tuple[str, ...]:
    """Those that this processor runs, best first, up to the one that FASTCOREF_KERNELS may name."""
    levels = []
    if is_x86():
        features = llvm.get_host_cpu_features()
        for level, needed in X86_LEVELS.items():
            if not all(map(features.get, needed.split())):
                break
            levels.append(level)
    else:
        levels.append(llvm.get_process_triple().partition("-")[0])
    asked = os.environ.get("FASTCOREF_KERNELS") or "jit"
    if asked in levels:
        del levels[levels.index(asked) + 1 :]
    elif asked != "jit":
        raise UsageError(f"FASTCOREF_KERNELS is {asked!r}: here it can be jit, {', '.join(levels)}")
    return tuple(reversed(levels))


def emit(assembly: str, entry: str, returns: Any, level: str) -> Code:
    """Optimise a module of LLVM code, of which only the function `entry` is wanted."""
    module, target = llvm.parse_assembly(assembly), _target(level)
    module.get_function(entry).name = _SYMBOL
    for function in module.functions:
        if not function.is_declaration and function.name != _SYMBOL:
            function.linkage = "internal"
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    outside = [
        value.name
        for value in (*module.functions, *module.global_variables)
        if value.is_declaration or value.name.startswith("numba.dynamic.globals")
    ]
    bound = tuple(name for name in outside if any(mark in name for mark in _NUMBA_SYMBOLS))
    return Code(target.emit_object(module), returns, bound)


def load(code: Code) -> int:
    """The address at which to call it."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target(usable_levels()[0]))
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    _engines.append(engine)
    return engine.get_function_address(_SYMBOL)


def _target(level: str) -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple = llvm.get_process_triple()
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu=level if is_x86() else "",
        opt=3,
        reloc="static" if is_x86() else "pic" if triple.startswith("ppc") else "default",
        codemodel="jitdefault",
        jit=True,
    )
