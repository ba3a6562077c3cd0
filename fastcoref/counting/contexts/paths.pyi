import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.counting.counts import CountTable
from fastcoref.languages.language import Language

def path_keys(
    batch: Batch, rows_a: ArrayLike, rows_b: ArrayLike, language: Language
) -> NDArray[np.uint64]: ...
def count_paths(batch: Batch, language: Language, paths: CountTable) -> None: ...
