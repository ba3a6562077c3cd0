import numpy as np
from numpy.typing import NDArray

from fastcoref.writers.rewriting.naming import Namer

EDIT: np.dtype[np.void]
NOT_SEEN: int

def first_mentions(
    namer: Namer, units: NDArray[np.int32], seen_in: NDArray[np.int32], staying: NDArray[np.bool_]
) -> NDArray[np.bool_]: ...
def make_edits(namer: Namer, chosen: NDArray[np.bool_], with_phrases: bool) -> tuple[np.ndarray, str]: ...
