"""Counters and lexicon files, summed into one file. Its bytes depend on the sums alone."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

import numpy as np
import xxhash

from fastcoref.counting.counter import Counter
from fastcoref.errors import InputError, UsageError
from fastcoref.io.atomic import atomic_output
from fastcoref.lexicon.file import END_MARK, FOOTER, HEADER, MAGIC, VERSION, LexiconFile, bucket_count
from fastcoref.lexicon.lexicon import find_file
from fastcoref.lexicon.records import locate
from fastcoref.lexicon.schema import TableSchema
from fastcoref.lexicon.spool import Run, Spool, merge_runs
from fastcoref.lexicon.stored import OFFSET_SIZE

Path = str | os.PathLike[str]

_MARK = np.dtype([("key", np.uint64), ("offset", np.uint64)])


def write_lexicon(
    output: Path | BinaryIO,
    parts: Iterable[Counter | LexiconFile | Path],
    *,
    min_count: int | Mapping[str, int] = 1,
) -> None:
    """Write the sum of counters and lexicon files, in memory that does not grow with their size.

    An entry whose counts sum to less than `min_count` is dropped; a mapping gives the minimum by table.
    The counters are left empty.
    """
    opened = [part if isinstance(part, Counter | LexiconFile) else find_file(part) for part in parts]
    language, layouts = _common_language(opened), _layouts(opened)
    minimums = min_count if isinstance(min_count, Mapping) else dict.fromkeys(layouts, min_count)
    if isinstance(output, str | os.PathLike):
        with atomic_output(output) as stream:
            _write(stream, opened, language, layouts, minimums)
    else:
        _write(output, opened, language, layouts, minimums)


def _common_language(parts: list[Counter | LexiconFile]) -> str:
    if not parts:
        raise UsageError("there is nothing to write a lexicon from")
    codes = [part.language.code if isinstance(part, Counter) else part.language for part in parts]
    for part, code in zip(parts, codes, strict=True):
        if code != codes[0]:
            raise InputError(
                _name(part), f"its language is {code}, but that of {_name(parts[0])} is {codes[0]}"
            )
    return codes[0]


def _name(part: Counter | LexiconFile) -> str:
    return "the counts" if isinstance(part, Counter) else part.path


def _layouts(parts: list[Counter | LexiconFile]) -> dict[str, TableSchema]:
    layouts: dict[str, TableSchema] = {}
    for part in parts:
        for name, layout in part.layouts.items():
            if layouts.setdefault(name, layout) != layout:
                raise InputError(_name(part), f"its table {name!r} has other columns than in the other files")
    return dict(sorted(layouts.items()))


def _runs(parts: list[Counter | LexiconFile], table: str) -> list[Run]:
    runs: list[Run] = []
    for part in parts:
        if table in part.layouts:
            runs += part.take_runs(table) if isinstance(part, Counter) else [(part.path, part.records(table))]
    return runs


class _Checksummed:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.digest = xxhash.xxh3_64()

    def write(self, data: bytes) -> None:
        self.digest.update(data)
        self._stream.write(data)


def _write(
    stream: BinaryIO,
    parts: list[Counter | LexiconFile],
    language: str,
    layouts: dict[str, TableSchema],
    minimums: Mapping[str, int],
) -> None:
    out = _Checksummed(stream)
    out.write(HEADER.pack(MAGIC, VERSION))
    tables = [
        {"name": name, **_write_table(out, _runs(parts, name), layout, minimums.get(name, 1))}
        for name, layout in layouts.items()
    ]
    contents = json.dumps({"language": language, "tables": tables}, separators=(",", ":")).encode()
    out.write(contents)
    stream.write(FOOTER.pack(len(contents), out.digest.intdigest(), END_MARK))


def _write_table(out: _Checksummed, runs: list[Run], layout: TableSchema, min_count: int) -> dict[str, Any]:
    merged = merge_runs(runs, len(layout.columns), min(max(min_count, 1), 2**64 - 1))
    # The number of buckets follows from the number of records, so their places wait until all are written.
    marks = Spool()
    entries = size = 0
    for chunk in merged:
        keys, offsets = locate(chunk)
        marks.append(np.column_stack([keys, offsets + size]).tobytes())
        out.write(chunk)
        entries += len(keys)
        size += len(chunk)
    for offsets in _directory(marks, bucket_count(entries), size):
        out.write(offsets.astype("<u8").view(np.uint8).reshape(-1, 8)[:, :OFFSET_SIZE].tobytes())
    return {
        "columns": layout.columns,
        "spelled": layout.spelled,
        "entries": entries,
        "totals": merged.totals.tolist(),
        "records_size": size,
    }


def _directory(marks: Spool, buckets: int, end: int) -> Iterator[np.ndarray]:
    """The offset of each bucket's first record, or of the next record where it has none; then the end."""
    done = -1
    for chunk in marks.read():
        records = np.frombuffer(chunk, _MARK)
        bucket = ((records["key"] >> 32) * buckets >> 32).astype(np.int64)
        yield np.repeat(records["offset"], np.diff(bucket, prepend=done))
        done = int(bucket[-1])
    yield np.full(buckets - done, end)
