from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fastcoref.counting.counts import NounCounts

MATCH: np.dtype[np.void]

class SurfacePatterns:
    not_nouns: NDArray[np.uint64]
    def __init__(self, not_nouns: Iterable[str]) -> None: ...
    def are_nouns(self, keys: NDArray[np.uint64]) -> NDArray[np.bool_]: ...

def scan(
    patterns: SurfacePatterns, text: bytes | NDArray[np.uint8], page_starts: NDArray[np.int64]
) -> NDArray[np.void]: ...
def last_words(text: bytes, count: int) -> int: ...
def nouns_of(
    text: bytes | NDArray[np.uint8], matches: NDArray[np.void]
) -> tuple[NDArray[np.uint64], NDArray[np.uint8]]: ...
def add_nouns(
    nouns: NounCounts, spellings: NDArray[np.uint8], cells: NDArray[np.uint32], counts: NDArray[np.uint64]
) -> None: ...
def join_forms(
    data: NDArray[np.uint8], starts: NDArray[np.uint32], ends: NDArray[np.uint32], spaced: NDArray[np.uint8]
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]: ...
def scan_ngrams(
    patterns: SurfacePatterns, text: bytes, lines: int
) -> tuple[NDArray[np.void], NDArray[np.int64]]: ...
