"""A page counts once for a noun and a pattern, even when it is cut into pieces that many threads scan."""

import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place

# A noun in one pattern with one gender. `key` stands for all three.
SIGHTING = np.dtype([("key", np.uint64), ("cell", np.uint32), ("noun", np.uint8, 64)])

HELD = 100_000  # sightings that a page keeps in memory
_FILES = 256


def distinct(sightings: NDArray[np.void], keys: NDArray[np.uint64]) -> NDArray[np.void]:
    return sightings.take(np.unique(keys, return_index=True)[1])


class CutPage:
    """What the pieces of a page have seen so far.

    A page can be larger than memory, so the excess goes to files, divided by key: equal sightings meet in
    one file, and each file is small.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pieces_out = 0
        self._all_read = False
        self._held: list[NDArray[np.void]] = []
        self._held_count = 0
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def expect_piece(self, last: bool) -> None:
        with self._lock:
            self._pieces_out += 1
            self._all_read = last

    def add_piece(self, sightings: NDArray[np.void]) -> Iterable[NDArray[np.void]]:
        """The page's distinct sightings, in parts, once every piece is in. Until then, nothing."""
        sightings = distinct(sightings, sightings["key"])
        with self._lock:
            self._held.append(sightings)
            self._held_count += len(sightings)
            if self._held_count > HELD:
                self._spill()
            self._pieces_out -= 1
            return self._parts() if self._all_read and not self._pieces_out else ()

    def _take_held(self) -> NDArray[np.void]:
        held = np.concatenate([np.empty(0, SIGHTING), *self._held])
        self._held, self._held_count = [], 0
        return distinct(held, held["key"])

    def _spill(self) -> None:
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="fastcoref-")
        held = self._take_held()
        firsts = np.arange(1, _FILES, dtype=np.uint64) * np.uint64(2**64 // _FILES)
        for number, part in enumerate(np.split(held, np.searchsorted(held["key"], firsts))):
            with Path(self._folder.name, str(number)).open("ab") as file:
                file.write(part.data)

    def _parts(self) -> Iterator[NDArray[np.void]]:
        if self._folder is None:
            yield self._take_held()
            return
        self._spill()
        with self._folder as folder:
            for path in Path(folder).iterdir():
                yield self._distinct_in(path)

    @staticmethod
    def _distinct_in(path: Path) -> NDArray[np.void]:
        """Read a part at a time: a common noun is in its file once for each spill."""
        kept = np.empty(0, SIGHTING)
        with path.open("rb") as file:
            while len(more := np.fromfile(file, SIGHTING, max(HELD, len(kept)))):
                kept = np.concatenate([kept, more])
                kept = distinct(kept, kept["key"])
        return kept


class Ends(NamedTuple):
    """The cut pages at the ends of a block. `last` is None if the block lies within `first`."""

    first: CutPage | None = None
    last: CutPage | None = None


class _Block(Protocol):
    @property
    def place(self) -> Place: ...
    @property
    def documents(self) -> int: ...


B = TypeVar("B", bound=_Block)


def link_pieces(blocks: Iterable[B]) -> Iterator[tuple[B, Ends]]:
    """Pair the blocks of one input, as they are read, with the pages that neighbours share."""
    open_page = None
    for block in blocks:
        first, last = open_page, None
        if block.place.continues and (first is None or block.documents):
            last = CutPage()
            last.expect_piece(last=False)
        open_page = (last or first) if block.place.continues else None
        if first is not None:
            first.expect_piece(last=open_page is not first)
        yield block, Ends(first, last)
