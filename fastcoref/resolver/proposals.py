"""What a linker gives to the decoder: candidates with their probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.languages.language import ANY

# The rows of one mention are together. What their probabilities lack of 1 is that of having no antecedent.
PROPOSAL = np.dtype(
    [
        ("mention", np.int32),  # rows of the entity table
        ("candidate", np.int32),
        ("probability", np.float32),
        ("second_opinion", np.float32),  # a scorer's probability, if the policy gives it any weight
        ("gender", np.uint8),  # of a pronoun, for its calibration
    ],
    align=True,
)

UNCALIBRATED = np.array([[1, 0]] * (ANY + 1), np.float32)


class Policy(NamedTuple):
    """How probabilities become a choice and its confidence."""

    # The best entity must have this much of the probability of no antecedent. With 0 it always wins.
    nobody: float = 0.0
    calibration: NDArray[np.float32] = UNCALIBRATED  # by gender, a slope and an intercept for the log odds
    weight: float = 0.0  # of the second opinion, in a geometric mean of the two
    floor: float = 0.0  # is added to the linker's probability there, so that its filters cannot veto


class Proposals(NamedTuple):
    rows: np.ndarray  # of PROPOSAL
    policy: Policy = Policy()

    def where(self, wanted: NDArray[np.bool_]) -> "Proposals":
        return self._replace(rows=self.rows[wanted])


def proposed(mentions: ArrayLike, candidates: ArrayLike, probabilities: ArrayLike) -> np.ndarray:
    """PROPOSALs from their columns."""
    rows = np.zeros(np.size(mentions), PROPOSAL)
    rows["mention"], rows["candidate"], rows["probability"] = mentions, candidates, probabilities
    return rows
