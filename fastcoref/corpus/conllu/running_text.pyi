import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

BEFORE: int
FORM: int
AFTER: int

def gather(
    batch: Batch, given: dict[tuple[int, int], str]
) -> tuple[str, NDArray[np.int64], NDArray[np.int64], list[int]]: ...
