from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import Language

def name_keys(batch: Batch, rows: ArrayLike, language: Language) -> NDArray[np.uint64]: ...
def text_keys(nouns: Sequence[str]) -> NDArray[np.uint64]: ...
def noun_texts(batch: Batch, rows: ArrayLike, language: Language) -> list[str]: ...
