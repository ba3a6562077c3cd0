import numpy as np
from numpy.typing import NDArray

def distinct_values(
    data: NDArray[np.uint8], form_start: NDArray[np.uint32], steps: int
) -> tuple[list[bytes], NDArray[np.int32]]: ...
