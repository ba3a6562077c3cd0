"""The pairs that the network scores: each anaphor with the nearest mentions, and with those proposed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.tags import rel
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.scorers.pair_features import Indices

NEAREST = 24


class Pairs(NamedTuple):
    """In the order of the anaphors, and then of the candidates. So each anaphor's first is NOBODY."""

    anaphors: Indices
    candidates: Indices
    probabilities: NDArray[np.float32]  # the linker's; NOBODY has what the others leave

    @property
    def starts(self) -> Indices:
        return np.flatnonzero(self.candidates == NOBODY)

    @property
    def groups(self) -> Indices:
        """For each pair, the number of its anaphor, from 0."""
        return np.cumsum(self.candidates == NOBODY) - 1


class Candidates:
    """`rows` has the linkers' PROPOSALs for a batch, in the order of their mentions."""

    def __init__(self, analysis: Analysis, rows: np.ndarray) -> None:
        self._mentions, self._rows = analysis.mentions, rows
        self._proposed_for = np.ascontiguousarray(rows["mention"], np.int64)
        kinds, heads = analysis.mentions["kind"][:-1], analysis.mentions["head"][:-1]
        # "Climate" in "climate policy" is a mention only with all mentions, and no pronoun takes it.
        is_modifier = (kinds == NOUN) & (analysis.words["rel"][heads] == rel.COMPOUND)
        self._for_descriptions = np.flatnonzero(kinds != PARTICIPANT)
        self._for_pronouns = np.flatnonzero((kinds != PARTICIPANT) & ~is_modifier)

    def of(self, anaphors: Indices) -> Pairs:
        """They rise, and there is one at least."""
        rows = self._rows[slice(*self._proposed_for.searchsorted([anaphors[0], anaphors[-1] + 1]))]
        rows = rows[np.isin(rows["mention"], anaphors) & (rows["candidate"] != NOBODY)]
        is_pronoun = self._mentions["kind"][anaphors] == PRONOUN
        proposed = self._codes(rows["mention"], rows["candidate"])
        parts = [
            proposed,
            self._codes(anaphors, NOBODY),
            self._nearest(anaphors[is_pronoun], self._for_pronouns),
            self._nearest(anaphors[~is_pronoun], self._for_descriptions),
        ]
        codes = np.sort(np.concatenate(parts))
        codes = codes[np.diff(codes, prepend=-1) > 0]
        owners, places = np.divmod(codes, len(self._mentions))
        probabilities = np.bincount(codes.searchsorted(proposed), rows["probability"], len(codes))
        pairs = Pairs(owners, places + NOBODY, probabilities.astype(np.float32))
        pairs.probabilities[pairs.starts] = (1 - np.bincount(pairs.groups, probabilities)).clip(0)
        return pairs

    def _codes(self, anaphors: np.ndarray, candidates: np.ndarray | int) -> Indices:
        """A pair as one number that sorts."""
        return anaphors.astype(np.int64) * len(self._mentions) + (candidates - NOBODY)

    def _nearest(self, anaphors: Indices, eligible: Indices) -> Indices:
        places = eligible.searchsorted(anaphors)[:, None] - np.arange(NEAREST, 0, -1)
        is_in_document = places >= eligible.searchsorted(self._mentions["opening"][anaphors])[:, None]
        return self._codes(anaphors[is_in_document.nonzero()[0]], eligible[places[is_in_document]])
