"""The words that make the parser keep a sentence; see csrc/conllu/triggers.h."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.conllu.scanner import TRIGGER, Role
from fastcoref.corpus.keys import fold, key_of


def triggers_of(roles: Mapping[str, Role]) -> NDArray[np.void]:
    """For `conllu.parse`: forms, each with the place in a tree where it matters."""
    rows = [
        (key_of(form), int.from_bytes(fold(form).encode()[:8], "little"), role)
        for form, role in roles.items()
    ]
    return np.array(rows, TRIGGER)
