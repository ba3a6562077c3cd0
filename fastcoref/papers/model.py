"""A trained pairwise resolver."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.links import no_links
from fastcoref.learn.groups import best_rows
from fastcoref.learn.scorers.scorer import Scorer
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.bergsma import Bergsma
from fastcoref.papers.denis_baldridge import DenisBaldridge
from fastcoref.papers.pairs import Pairs, find_pairs, own_pronouns
from fastcoref.papers.search import search_backward

FEATURE_SETS: dict[str, type[Bergsma | DenisBaldridge]] = {
    "bergsma": Bergsma,
    "denis-baldridge": DenisBaldridge,
}

_BLOCK = 1024  # pronouns at a time, which bounds the feature matrix


def levels_of(features: str) -> NDArray[np.int32]:
    return np.array(list(FEATURE_SETS[features].columns.values()), np.int32)


@dataclass(frozen=True, slots=True)
class PairwiseModel:
    """As in both papers, it takes every pronoun to be anaphoric, and links each one that has a candidate."""

    features: str
    scorer: Scorer

    @classmethod
    def from_arrays(cls, features: str, learner: str, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError if they are not those of such a model."""
        scorer = Scorer.from_arrays(learner, arrays)
        if not np.array_equal(scorer.levels, levels_of(features)[: len(scorer.levels)]):
            raise ValueError(f"it was trained on another version of the feature set {features!r}")
        return cls(features, scorer)

    def arrays(self) -> dict[str, np.ndarray]:
        return self.scorer.arrays()

    def pairs(self, analysis: Analysis, pronouns: NDArray[np.int64]) -> Pairs:
        """The candidates that the search considers."""
        return find_pairs(analysis, pronouns, FEATURE_SETS[self.features].sentences)

    def considered(
        self, analysis: Analysis, lexicon: Lexicon, genders: Mapping[str, int] | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The pronoun and the candidate of every pair, as indices of mentions."""
        pairs = self.pairs(analysis, own_pronouns(analysis))
        return pairs.pronoun_of_rows, pairs.candidates

    def choose(self, scores: NDArray[np.float32], starts: NDArray[np.integer]) -> NDArray[np.int64]:
        """The row that each pronoun is linked to, or -1 if it has none."""
        return (best_rows if self.scorer.ranks else search_backward)(scores, starts)

    def link(
        self, analysis: Analysis, lexicon: Lexicon, genders: Mapping[str, int] | None = None
    ) -> np.ndarray:
        """A `links.LINK` for each mention."""
        links, pronouns = no_links(analysis), own_pronouns(analysis)
        features = FEATURE_SETS[self.features](analysis, lexicon, genders)
        for start in range(0, len(pronouns), _BLOCK):
            pairs = self.pairs(analysis, pronouns[start : start + _BLOCK])
            scores = self.scorer.score(features.describe(pairs))
            rows = self.choose(scores, pairs.starts)
            linked, rows = pairs.pronouns[rows >= 0], rows[rows >= 0]
            links["antecedent"][linked] = pairs.candidates[rows]
            links["confidence"][linked] = self.scorer.probabilities(scores, pairs.starts)[rows]
        return links
