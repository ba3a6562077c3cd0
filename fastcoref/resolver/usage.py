"""What `count --contexts` has learnt about the places where pronouns stand."""

import numpy as np

from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.analysis import Analysis

USAGE = np.dtype([(name, np.uint8) for name in ("it", "person", "noun", "evidence", "path")])


def find_usage(analysis: Analysis, lexicon: Lexicon) -> np.ndarray:
    return np.zeros(len(analysis.mentions), USAGE)
