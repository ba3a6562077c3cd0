"""Sorted runs that wait on disk."""

import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, cast

from fastcoref.errors import FastcorefError
from fastcoref.lexicon.file import read_range
from fastcoref.lexicon.records import Merger

Run = tuple[str, Iterable[bytes]]  # what to blame if it is damaged, and records in key order

_FAN_IN = 64  # runs merged at once: each takes a buffer, and perhaps a descriptor
_IN_MEMORY = 1 << 20


class Spool:
    """A temporary file. It has no name, so not even a killed process leaves it behind."""

    def __init__(self) -> None:
        self._file = cast(BinaryIO, tempfile.SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
        self._size = 0
        weakref.finalize(self, _discard, self._file)

    def append(self, chunk: bytes) -> None:
        try:
            self._file.seek(self._size)
            self._file.write(chunk)
            self._file.flush()
            self._size = self._file.tell()
        except OSError as error:
            raise FastcorefError(
                f"{tempfile.gettempdir()}: cannot write a temporary file: {error.strerror or error}; "
                "TMPDIR names another folder"
            ) from error

    def read(self, start: int = 0, end: int | None = None) -> Iterator[bytes]:
        yield from read_range(self._file, start, (self._size if end is None else end) - start)

    def keep(self, chunks: Iterable[bytes]) -> Run:
        start = self._size
        for chunk in chunks:
            self.append(chunk)
        return "a temporary file", self.read(start, self._size)


def _discard(file: BinaryIO) -> None:
    with suppress(OSError):  # on a full disk, closing tries the failed write again
        file.close()


def merge_runs(runs: list[Run], columns: int, min_count: int = 1) -> Merger:
    """Sum any number of runs in bounded memory."""
    while len(runs) > _FAN_IN:
        spool = Spool()
        runs = [spool.keep(Merger(runs[i : i + _FAN_IN], columns)) for i in range(0, len(runs), _FAN_IN)]
    return Merger(runs, columns, min_count)
