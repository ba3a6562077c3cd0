"""What the tables of `count --contexts` say of a noun in a slot.

A slot's key comes from `slots.slot_keys`; a noun's is that of its last word.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import join_keys
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.schema import ALL_FILLERS, FILLER_KINDS

Keys = NDArray[np.uint64]
Values = NDArray[np.float32]

_NOUNS = np.array([[kind in ("noun", "name")] for kind in FILLER_KINDS], np.float32)


def filler_keys(name_keys: Keys) -> Keys:
    """The keys that nouns are counted under as fillers, from their `names.name_keys`."""
    return np.where(name_keys[:, 2] != 0, name_keys[:, 2], name_keys[:, 0])


def filler_counts(lexicon: Lexicon, slots: Keys, nouns: Keys) -> tuple[Values, Values]:
    """How often each noun filled its slot, and how often it would have if the two were independent."""
    fillers = lexicon.table("fillers")
    keys = np.concatenate([join_keys(slots, nouns), nouns, np.array([ALL_FILLERS], np.uint64)])
    seen, by_noun, total = np.split(
        fillers.lookup(keys)[:, 0].astype(np.float32), [len(slots), len(keys) - 1]
    )
    by_slot = lexicon.table("slots").project(slots, _NOUNS)[:, 0]
    return seen, by_slot * by_noun / np.maximum(total, 1)


def mutual_information(lexicon: Lexicon, slots: Keys, nouns: Keys) -> tuple[Values, NDArray[np.bool_]]:
    """Table 4's MI Value, in bits, and MI Available. A pair that was never seen has neither."""
    if "fillers" not in lexicon or "slots" not in lexicon:
        return np.zeros(len(slots), np.float32), np.zeros(len(slots), bool)
    seen, expected = filler_counts(lexicon, slots, nouns)
    available = (seen > 0) & (expected > 0)
    return np.log2(np.divide(seen, expected, out=np.ones_like(seen), where=available)), available
