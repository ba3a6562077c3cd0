"""A lexicon's table as tab-separated text, sorted by its first column."""

import heapq
import itertools
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import BinaryIO

import numpy as np

from fastcoref.io.cells import to_cell
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.file import LexiconFile
from fastcoref.lexicon.records import Merger, unpack
from fastcoref.lexicon.schema import NOUN_TABLES, SOURCES, TableSchema

GENDER_HEADER = ("noun", "pattern", *GENDERS)

_LINES_IN_MEMORY = 1_000_000


def export_table(file: LexiconFile, table: str, stream: BinaryIO) -> None:
    """The gender table has a row for each noun and pattern that has a count; others a row for each entry."""
    layout = file.section(table).layout
    stream.write(("\t".join(_header(table, layout)) + "\n").encode())
    lines = _sorted(_lines(file, table, layout))
    while block := b"".join(itertools.islice(lines, 4096)):
        stream.write(block)


def _header(table: str, layout: TableSchema) -> tuple[str, ...]:
    if table == "gender":
        return GENDER_HEADER
    first = "noun" if table in NOUN_TABLES else "entry" if layout.spelled else "key"
    return first, *map(to_cell, layout.columns)


def _lines(file: LexiconFile, table: str, layout: TableSchema) -> Iterator[bytes]:
    labels = [f"{source}\t" for source in SOURCES] if table == "gender" else [""]
    for chunk in Merger([(file.path, file.records(table))], len(layout.columns)):
        keys, spellings, counts = unpack(chunk, len(layout.columns))
        names = list(map(to_cell, spellings) if layout.spelled else map("0x{:016x}".format, keys.tolist()))
        counts = counts.reshape(len(keys), len(labels), -1)
        entries, parts = np.nonzero(counts.any(axis=2))
        line = "{}\t{}" + "\t".join(["{}"] * counts.shape[2]) + "\n"
        for entry, part, row in zip(
            entries.tolist(), parts.tolist(), counts[entries, parts].tolist(), strict=True
        ):
            yield line.format(names[entry], labels[part], *row).encode()


def _first_cell(line: bytes) -> bytes:
    return line.partition(b"\t")[0]


def _sorted(lines: Iterator[bytes]) -> Iterator[bytes]:
    """A stable sort, by way of temporary files where the lines are many."""
    with ExitStack() as stack:
        runs: list[Iterable[bytes]] = []
        while (
            len(run := sorted(itertools.islice(lines, _LINES_IN_MEMORY), key=_first_cell)) == _LINES_IN_MEMORY
        ):
            spilled = stack.enter_context(tempfile.TemporaryFile())
            spilled.writelines(run)
            spilled.seek(0)
            runs.append(spilled)
            run.clear()
        yield from heapq.merge(*runs, run, key=_first_cell)
