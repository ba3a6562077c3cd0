"""The English lexicon of version 0.1, which the models that were trained against it go on using.

A model's weights fit one lexicon's counts, and on any other it would score differently. The old tables are
bundled as compressed columns, a quarter of their size, and become the very same file on first use.
"""

import atexit
import io
import lzma
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import FastcorefError
from fastcoref.io.storage import cache_folder
from fastcoref.languages import get_language
from fastcoref.lexicon.file import check_file
from fastcoref.lexicon.lexicon import Lexicon, bundled_path
from fastcoref.lexicon.schema import LAYOUTS

LANGUAGE, CHECKSUM = "en", 0x1EAC348554D3800B
PACKED = bundled_path(LANGUAGE).with_name("en-0.1.npz.xz")
FILE = {"name": "en.lex", "checksum": f"{CHECKSUM:016x}"}  # as `Lexicon.description` lists it


def open_for_model(
    trained_with: Mapping[str, Any], paths: Iterable[str | os.PathLike[str]], lang: str
) -> Lexicon:
    """`open_lexicon`, where the bundled lexicon is the one that a model's description names."""
    files = trained_with.get("files")
    is_released = lang == LANGUAGE and isinstance(files, list) and FILE in files
    return Lexicon(paths, lang, released_path if is_released else bundled_path)


@cache
def released_path(lang: str) -> Path:
    path = cache_folder() / "0.1" / bundled_path(lang).name
    with suppress(FastcorefError):
        if check_file(path).checksum == CHECKSUM:
            return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_lexicon(path, [_unpacked()])
    except (OSError, FastcorefError):  # a home that cannot be written
        path = Path(tempfile.mkdtemp(), path.name)
        atexit.register(shutil.rmtree, path.parent, ignore_errors=True)
        write_lexicon(path, [_unpacked()])
    return path


def _unpacked() -> Counter:
    counter = Counter(get_language(LANGUAGE))
    counter.layouts.clear()
    with np.load(io.BytesIO(lzma.decompress(PACKED.read_bytes()))) as arrays:
        for table in LAYOUTS.keys() & arrays.keys():
            entries = arrays[f"{table} entries"]
            if LAYOUTS[table].spelled:
                entries = entries.tobytes().decode().split("\n")
            counter.add_counts(table, entries, arrays[table].T)
    return counter
