import numpy as np

from fastcoref.corpus.batch import Batch

def find_mentions(batch: Batch, words: np.ndarray) -> np.ndarray: ...
