import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import Language
from fastcoref.lexicon.counts import CountTable

def path_keys(
    batch: Batch, rows_a: ArrayLike, rows_b: ArrayLike, language: Language
) -> NDArray[np.uint64]: ...
def count_paths(batch: Batch, language: Language, paths: CountTable) -> None: ...
