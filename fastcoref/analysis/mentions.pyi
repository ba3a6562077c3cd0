import numpy as np

from fastcoref.corpus.batch import Batch

def find_mentions(
    batch: Batch,
    words: np.ndarray,
    capitals_mark_names: bool = False,
    in_compounds: bool = False,
    relatives: bool = False,
) -> np.ndarray: ...
