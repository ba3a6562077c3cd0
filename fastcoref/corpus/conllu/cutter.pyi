import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place
from fastcoref.corpus.conllu.block import Block, Columns

PADDING: int

class Cutter:
    def __init__(
        self,
        origin: Place,
        columns: Columns,
        block_size: int,
        piece_words: int,
        lead_in_words: int,
    ) -> None: ...
    @property
    def offset(self) -> int: ...
    @property
    def line(self) -> int: ...
    def find_block(self, buffer: NDArray[np.uint8], filled: int, is_all: bool) -> Block | None: ...
    def move_on(self) -> int: ...
