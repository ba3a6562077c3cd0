import numpy as np
from numpy.typing import NDArray

from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.tokens import Tokens

PADDING: int
LONGEST_WORD: int
LONGEST_SENTENCE: int
CUT_WINDOW: int

class Tokeniser:
    def __init__(self, rules: TokenRules) -> None: ...
    def tokenise(
        self,
        data: NDArray[np.uint8],
        bounds: NDArray[np.uint32],
        is_prose: bool = False,
        speakers: bool = True,
    ) -> Tokens: ...

def find_cut(data: NDArray[np.uint8] | bytes | bytearray | memoryview, at_least: int) -> int | None: ...
