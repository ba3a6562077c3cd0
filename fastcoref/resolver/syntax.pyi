import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

def describe_words(batch: Batch, vocabulary: np.ndarray) -> tuple[np.ndarray, NDArray[np.int32]]: ...
