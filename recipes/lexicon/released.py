"""Pack the English lexicon of version 0.1, for the models that were trained against it.

git show 7c26cbd:fastcoref/data/en.lex > old.lex
python -m recipes.lexicon.released old.lex
"""

import io
import lzma
import sys
from typing import Any

import numpy as np

from fastcoref.counting.released import CHECKSUM, PACKED
from fastcoref.lexicon.file import check_file
from fastcoref.lexicon.records import Merger, unpack


def main(path: str) -> None:
    file = check_file(path)
    if file.checksum != CHECKSUM:
        sys.exit(f"{path} is not the English lexicon of version 0.1")
    arrays: dict[str, Any] = {}
    for table, layout in file.layouts.items():
        width = len(layout.columns)
        keys, texts, rows = zip(
            *(unpack(chunk, width) for chunk in Merger([(path, file.records(table))], width)), strict=True
        )
        entries, counts = np.concatenate(keys), np.concatenate(rows)
        if layout.spelled:  # the keys follow from the spellings, which compress best in order
            spellings = [text for chunk in texts for text in chunk]
            counts = counts[sorted(range(len(spellings)), key=spellings.__getitem__)]
            entries = np.frombuffer("\n".join(sorted(spellings)).encode(), np.uint8)
        arrays[f"{table} entries"] = entries
        arrays[table] = counts.T.astype(np.min_scalar_type(counts.max()))
    packed = io.BytesIO()
    np.savez(packed, **arrays)
    PACKED.write_bytes(lzma.compress(packed.getvalue()))


if __name__ == "__main__":
    main(sys.argv[1])
