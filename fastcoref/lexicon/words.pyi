import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import Language

class Vocabulary:
    def __init__(self, language: Language) -> None: ...

def checked_rows(batch: Batch, rows: ArrayLike) -> NDArray[np.int32]: ...
def vocabulary_of(language: Language) -> Vocabulary: ...
