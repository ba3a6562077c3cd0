from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.text.batch import TextBatch

class Strings:
    def __init__(self, strings: Iterable[str]) -> None: ...
    def __len__(self) -> int: ...

class Column:
    def __init__(self, strings: Strings, choices: ArrayLike | None = None) -> None: ...

class Printer:
    def __init__(
        self,
        batch: TextBatch,
        words: tuple[Column, NDArray[np.int32], Column, Column],
        comments: tuple[Column, Column, Column, Column],
    ) -> None: ...
    def run(self) -> tuple[bytes, NDArray[np.uint32], NDArray[np.uint32]]: ...
