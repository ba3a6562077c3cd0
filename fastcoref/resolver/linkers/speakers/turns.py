"""Says to whom each labelled turn is said, as far as the order of the turns shows it."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.resolver.entities.table import NOBODY


def answered_voices(turns: np.ndarray) -> NDArray[np.int32]:
    """By TURN, the last other voice with a label, or else the next. Text with no label addresses nobody."""
    labelled = np.flatnonzero(turns["label"])
    answered = np.full(len(turns), NOBODY, np.int32)
    if not len(labelled):
        return answered
    # Turns of one voice, with only stage directions between them, make a run.
    opens_run = np.diff(turns["voice"][labelled], prepend=NOBODY) != 0
    runs = turns[labelled[opens_run]]
    is_answer = runs["document"][1:] == runs["document"][:-1]
    others = np.full(len(runs), NOBODY, np.int32)
    others[:-1][is_answer] = runs["voice"][1:][is_answer]
    others[1:][is_answer] = runs["voice"][:-1][is_answer]
    answered[labelled] = others[opens_run.cumsum() - 1]
    return answered
