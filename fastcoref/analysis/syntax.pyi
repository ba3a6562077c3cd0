import numpy as np

from fastcoref.corpus.batch import Batch

def describe_words(batch: Batch, entries: np.ndarray) -> np.ndarray: ...
