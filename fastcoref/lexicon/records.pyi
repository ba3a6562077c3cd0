from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

CHUNK_SIZE: int
MAX_COLUMNS: int
MAX_TEXT: int

class Merger:
    @property
    def totals(self) -> NDArray[np.uint64]: ...
    def __init__(
        self, runs: Sequence[tuple[str, Iterable[bytes]]], columns: int, min_count: int = 1
    ) -> None: ...
    def __iter__(self) -> Merger: ...
    def __next__(self) -> bytes: ...

def locate(chunk: bytes) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]: ...
def unpack(chunk: bytes, columns: int) -> tuple[NDArray[np.uint64], list[str], NDArray[np.uint64]]: ...
