"""Pronouns paired with the noun phrases before them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, PRONOUN
from fastcoref.jit import kernel

MOST_CANDIDATES = 100  # of one pronoun, so that a very long sentence costs no more per word than another


@dataclass(frozen=True, slots=True)
class Pairs:
    """Indices of mentions. Each pronoun's candidates are a group of rows, the nearest first."""

    pronouns: NDArray[np.int64]
    starts: NDArray[np.int64]
    candidates: NDArray[np.int32]

    @property
    def pronoun_of_rows(self) -> NDArray[np.int64]:
        return np.repeat(self.pronouns, np.diff(self.starts))

    def where(self, kept: NDArray[np.bool_]) -> "Pairs":
        """The same pronouns with only some of the rows."""
        return Pairs(self.pronouns, np.searchsorted(np.flatnonzero(kept), self.starts), self.candidates[kept])


def own_pronouns(analysis: Analysis) -> NDArray[np.int64]:
    """The mentions that are third-person pronouns, but for those of the lead-in."""
    mentions = analysis.mentions
    return np.flatnonzero((mentions["kind"] == PRONOUN) & (mentions["head"] >= analysis.batch.first_own_row))


def find_pairs(analysis: Analysis, pronouns: NDArray[np.int64], sentences: int | None = None) -> Pairs:
    """Search back through each pronoun's sentence and so many before it; with None, through its document."""
    starts = np.zeros(len(pronouns) + 1, np.int64)
    candidates = np.empty(len(pronouns) * MOST_CANDIDATES, np.int32)
    window = len(analysis.batch) if sentences is None else sentences
    _search(analysis.mentions, pronouns, window, starts, candidates)
    return Pairs(pronouns, starts, candidates[: starts[-1]])


@kernel
def _search(
    mentions: np.ndarray, pronouns: np.ndarray, sentences: int, starts: np.ndarray, candidates: np.ndarray
) -> None:
    count = 0
    for group, index in enumerate(pronouns):
        pronoun = mentions[index]
        # Clauses are mentions too, so a few more are looked at than can be taken.
        for earlier in range(index - 1, max(pronoun.opening, index - 2 * MOST_CANDIDATES) - 1, -1):
            mention = mentions[earlier]
            if pronoun.sentence - mention.sentence > sentences or count - starts[group] == MOST_CANDIDATES:
                break
            # "John and his wife" does not come before "his".
            if mention.kind != CLAUSE and not (mention.kind == COORDINATION and mention.last >= pronoun.head):
                candidates[count] = earlier
                count += 1
        starts[group + 1] = count
