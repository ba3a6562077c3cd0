"""Builds every .pyx, then the Numba kernels. A .pyx names its C files in a `# distutils: sources` line."""

import copy
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from runpy import run_path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

JOBS = min(os.cpu_count() or 1, 8)
OPTIMISE = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0"]
SHARED = "fastcoref._cython"  # the code of typed memoryviews, which would else be compiled into every module
INCLUDE = re.compile(r'^#(?:include|define FC_LOOPS) "(.+)"', re.MULTILINE)


class ParallelBuild(build_ext):
    def run(self):
        super().run()
        if os.environ.get("FASTCOREF_KERNELS") != "jit":
            self.prebuild_kernels()

    def prebuild_kernels(self):
        """From the package as it will be installed, which holds its Python and its data by now."""
        print("compiling the Numba kernels", flush=True)
        root = "." if self.inplace else self.build_lib
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"NUMBA_CACHE_DIR": cache, "XDG_CACHE_HOME": cache}
            command = [sys.executable, "-m", "fastcoref.prebuild"]
            if self.inplace:
                command.append("--this-processor")
            else:
                environment["PYTHONDONTWRITEBYTECODE"] = "1"  # it would go into the wheel
            if subprocess.run(command, cwd=root, env=environment).returncode:
                self.warn("the Numba kernels could not be prebuilt; each will be compiled on first use")

    def build_extensions(self):
        self.parallel = self.parallel or JOBS
        super().build_extensions()

    def build_extension(self, extension):
        # Extensions share C files, so each needs a folder of its own for the object files.
        own = copy.copy(self)
        own.build_temp = os.path.join(self.build_temp, str(self.extensions.index(extension)))
        build_ext.build_extension(own, extension)


def write_tag_codes(header=Path("csrc/words/tag_codes.h")):
    """Give C the constants of fastcoref/corpus/tags/. The header is committed, for builds of the C alone."""
    lines = ["/* Written by setup.py from fastcoref/corpus/tags/: X(name, code, spelling) for each tag. */"]
    for kind in ("pos", "rel", "ner", "flag"):
        tags = run_path(f"fastcoref/corpus/tags/{kind}.py")
        entries = [f"#define FC_EACH_{kind.upper()}(X)"]
        for name, code in tags.items():
            if name.isupper() and isinstance(code, int):
                spelling = tags["SPELLINGS"][code] if "SPELLINGS" in tags else ""
                entries.append(f'    X({kind.upper()}_{name}, {code}, "{spelling}")')
        lines += ["", " \\\n".join(entries)]
    text = "\n".join(lines) + "\n"
    if not header.exists() or header.read_text() != text:  # a new date would rebuild everything
        header.write_text(text)


def with_headers(extension):
    """Make an extension depend on the headers that it includes, and no others."""
    waiting = [*extension.sources[1:], *extension.depends]
    found = set()
    while waiting:
        if (name := waiting.pop()) not in found and Path(name).is_file():
            found.add(name)
            waiting += [f"csrc/{each}" for each in INCLUDE.findall(Path(name).read_text("utf-8"))]
    extension.depends = sorted(name for name in found if name.endswith(".h"))
    return extension


if __name__ == "__main__":  # Cython's worker processes may import this file
    write_tag_codes()
    optimise = [] if "-O" in os.environ.get("CFLAGS", "") else OPTIMISE
    extensions = cythonize(
        [
            Extension("*", ["fastcoref/**/*.pyx"], include_dirs=["csrc"], extra_compile_args=optimise),
            Extension(SHARED, [SHARED.replace(".", "/") + ".c"], extra_compile_args=optimise),
        ],
        shared_utility_qualified_name=SHARED,
        build_dir="build/cython",
        nthreads=JOBS,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    )
    setup(cmdclass={"build_ext": ParallelBuild}, ext_modules=list(map(with_headers, extensions)))
