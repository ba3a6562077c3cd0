"""A hash table by 64-bit key, for kernels. It is any array of records that have a `key`."""

from typing import Any

import numpy as np

from fastcoref.jit import part

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def new_key_table(record: np.dtype[Any], most: int) -> np.ndarray:
    """Room for `most` keys. It is never more than half full, so a search soon meets an empty slot."""
    return np.zeros(2 << most.bit_length(), record)


def filled_key_table(records: np.ndarray) -> np.ndarray:
    """A table of records whose keys differ."""
    table = new_key_table(records.dtype, len(records))
    slots = (records["key"] % np.uint64(len(table))).astype(np.intp)
    while len(records):
        free, winners = np.unique(slots, return_index=True)
        winners = winners[table["key"][free] == 0]
        table[slots[winners]] = records[winners]
        records, slots = np.delete(records, winners), (np.delete(slots, winners) + 1) % len(table)
    return table


@part
def slot_of(table: np.ndarray, key: np.uint64) -> int:
    """The slot that holds a key, or else the empty one where it belongs, whose fields are all 0."""
    last = len(table) - 1
    slot = np.int64(np.uint64(key) & np.uint64(last))
    while table[slot].key != key and table[slot].key != 0:
        slot = (slot + 1) & last
    return int(slot)


@part
def mixed(key: Any, other: Any) -> np.uint64:
    """A key for a pair of a key and another key or number. Their order matters."""
    key = (key ^ key >> np.uint64(29)) * _MIXER + np.uint64(other) + np.uint64(1)
    return (key ^ key >> np.uint64(32)) * _MIXER
