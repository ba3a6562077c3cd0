"""Remembers eight bytes for each of the keys that were seen lately."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

_SLOTS = 1 << 17


class Memo:
    """Threads share it with no lock.

    A slot holds a value and the key mixed with it, so one that two threads wrote at once fits no key.
    """

    def __init__(self) -> None:
        self._slots = np.zeros((_SLOTS, 2), np.uint64)

    def recall(self, keys: Keys) -> tuple[Keys, NDArray[np.int64]]:
        """The values, and the places of the keys whose value is not known."""
        checks, values = self._slots.take(_slots_of(keys), axis=0).T
        return values.copy(), np.flatnonzero(checks ^ values != keys)

    def remember(self, keys: Keys, values: Keys) -> None:
        self._slots[_slots_of(keys)] = np.column_stack([keys ^ values, values])


def _slots_of(keys: Keys) -> NDArray[np.int64]:
    return keys.view(np.int64) & (_SLOTS - 1)
