import numpy as np
from numpy.typing import NDArray

def joined(data: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64]) -> bytes: ...
def find_any(
    data: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64], wanted: bytes
) -> NDArray[np.int64]: ...
