import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import Language
from fastcoref.lexicon.counts import CountTable

ALL_FILLERS: int

def slot_keys(batch: Batch, rows: ArrayLike) -> NDArray[np.uint64]: ...
def count_slots(batch: Batch, language: Language, slots: CountTable, fillers: CountTable) -> None: ...
