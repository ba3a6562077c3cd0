import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

def find_mentions(batch: Batch, words: np.ndarray, order: NDArray[np.int32]) -> np.ndarray: ...
