import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.counting.counts import CountTable
from fastcoref.languages.language import Language

def slot_keys(batch: Batch, rows: ArrayLike) -> NDArray[np.uint64]: ...
def count_slots(batch: Batch, language: Language, slots: CountTable, fillers: CountTable) -> None: ...
