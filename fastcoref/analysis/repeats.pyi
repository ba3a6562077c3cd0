import numpy as np
from numpy.typing import NDArray

def find_repeats(words: np.ndarray, mentions: np.ndarray, names: NDArray[np.uint64]) -> np.ndarray: ...
