import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

def sketch_sentences(batch: Batch, is_read: NDArray[np.uint8], entries: np.ndarray) -> None: ...
