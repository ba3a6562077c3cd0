import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch

WIDTH: int
GATES: int
OUTPUTS: int
MAX_FEATURES: int

class Kernel:
    def __init__(
        self,
        keys: NDArray[np.uint64],
        rows: NDArray[np.int8],
        tiles: NDArray[np.uint8],
        biases: NDArray[np.int16],
        layers: int,
        has_bottlenecks: bool,
        tag_pos: NDArray[np.uint8],
        tag_flags: NDArray[np.uint8],
    ) -> None: ...
    def annotate(
        self,
        batch: Batch,
        wanted: NDArray[np.uint8] | None,
        portable: bool,
        outputs: NDArray[np.int16] | None,
    ) -> None: ...
