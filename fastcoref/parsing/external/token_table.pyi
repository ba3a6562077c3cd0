from typing import Any

import numpy as np
from numpy.typing import NDArray

def read_text(table: NDArray[np.uint64], strings: Any) -> str: ...
def read_tokens(
    table: NDArray[np.uint64], text: str, strings: Any
) -> tuple[
    NDArray[np.int64],
    NDArray[np.int64],
    NDArray[np.int32],
    NDArray[np.uint8],
    NDArray[np.uint8],
    NDArray[np.uint16],
    NDArray[np.uint16],
    NDArray[np.int32],
]: ...
