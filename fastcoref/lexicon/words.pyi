import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch

def checked_rows(batch: Batch, rows: ArrayLike) -> NDArray[np.int32]: ...
