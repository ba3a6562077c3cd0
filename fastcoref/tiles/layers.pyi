import numpy as np
from numpy.typing import NDArray

STATE_WIDTH: int

class Matrix:
    def __init__(self, tiles: NDArray[np.uint8], biases: NDArray[np.int16], inputs: int) -> None: ...

class Layers:
    """Sums have 16 bits, 8 of them after the point. An input from -1 to 1 is a byte from 1 to 127."""

    def __init__(self, portable: bool = False) -> None:
        """`portable` does without SIMD, for tests."""

    def add_rows(self, table: NDArray[np.int16], codes: NDArray[np.uint8], sums: NDArray[np.int16]) -> None:
        """Add to each row of `sums` the rows of `table` that its codes name."""

    def multiply(self, matrix: Matrix, inputs: NDArray[np.uint8]) -> NDArray[np.int16]: ...
    def activate(self, sums: NDArray[np.int16], *, ramp: bool = False) -> NDArray[np.uint8]:
        """By tanh, or by a ramp that rises from -1 to 1 as the sum goes from 0 to 2."""

    def recur(
        self,
        from_input: Matrix,
        from_state: Matrix,
        inputs: NDArray[np.uint8],
        edges: NDArray[np.int64],
        backward: bool,
        states: NDArray[np.uint8],
    ) -> None:
        """Run an LSTM between each two edges, and fill its direction's half of `states`."""

    def combine(
        self,
        ones: NDArray[np.int16],
        one_rows: NDArray[np.int64],
        others: NDArray[np.int16],
        other_rows: NDArray[np.int64],
    ) -> NDArray[np.int16]:
        """With the two rows of a pair cut in halves, (a, b) and (c, d), its sums are a + c + b tanh(d)."""
