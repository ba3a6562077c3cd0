import numpy as np
from numpy.typing import NDArray

def find_all(data: NDArray[np.uint8], wanted: bytes) -> list[int]: ...
def find_any(
    data: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64], wanted: bytes
) -> NDArray[np.int64]: ...
