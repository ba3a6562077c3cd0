"""Builds every .pyx; each names the C files that it needs in a `# distutils: sources` line."""

import copy
import os
import sys
from glob import glob
from pathlib import Path
from runpy import run_path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

JOBS = min(os.cpu_count() or 1, 8)
OPTIMISE = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0"]


class ParallelBuild(build_ext):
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


if __name__ == "__main__":  # Cython's worker processes may import this file
    write_tag_codes()
    setup(
        cmdclass={"build_ext": ParallelBuild},
        ext_modules=cythonize(
            Extension(
                "*",
                ["fastcoref/**/*.pyx"],
                include_dirs=["csrc"],
                depends=glob("csrc/*/*.h"),
                extra_compile_args=[] if "-O" in os.environ.get("CFLAGS", "") else OPTIMISE,
            ),
            build_dir="build/cython",
            nthreads=JOBS,
            compiler_directives={
                "language_level": 3,
                "boundscheck": False,
                "wraparound": False,
                "initializedcheck": False,
                "cdivision": True,
            },
        ),
    )
