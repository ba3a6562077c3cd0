import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.counting.counts import NounCounts
from fastcoref.languages.language import Language

MATCH: np.dtype

def shaped_matches(batch: Batch, language: Language) -> tuple[np.ndarray, np.ndarray]: ...
def find_matches(batch: Batch, language: Language) -> np.ndarray: ...
def count_matches(batch: Batch, matches: np.ndarray, language: Language, nouns: NounCounts) -> None: ...
