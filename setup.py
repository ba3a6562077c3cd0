"""Builds every .pyx; each names the C files that it needs in a `# distutils: sources` line."""

import sys
from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup

setup(
    ext_modules=cythonize(
        Extension(
            "*",
            ["fastcoref/**/*.pyx"],
            include_dirs=["csrc"],
            depends=glob("csrc/*.h"),
            extra_compile_args=["/O2"] if sys.platform == "win32" else ["-O3", "-g0"],
        ),
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    )
)
