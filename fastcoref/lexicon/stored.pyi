import numpy as np
from numpy.typing import NDArray

OFFSET_SIZE: int

class StoredTable:
    def __init__(self, data: memoryview, records_size: int, columns: int) -> None: ...
    def lookup(self, keys: NDArray[np.uint64], out: NDArray[np.uint64]) -> None: ...
    def project(
        self, keys: NDArray[np.uint64], weights: NDArray[np.float32], out: NDArray[np.float32]
    ) -> None: ...
