import numpy as np

from fastcoref.corpus.batch import Batch

def with_mended_names(batch: Batch, table: np.ndarray) -> Batch: ...
