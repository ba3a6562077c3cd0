"""The scorer of `--model medium`: the network's opinion, wherever the linkers are in doubt."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import PROPOSAL, Policy, Proposals, proposed
from fastcoref.resolver.scorers.distilled.candidates import Candidates, Pairs
from fastcoref.resolver.scorers.distilled.design import READ_IN_CONTEXT
from fastcoref.resolver.scorers.distilled.features import (
    PairDescriber,
    describe_mentions,
    describe_words,
    find_anchors,
)
from fastcoref.resolver.scorers.distilled.network import SCORE_UNIT, Inputs, Network, Sums
from fastcoref.resolver.scorers.distilled.stretches import FAR, Stretches
from fastcoref.resolver.scorers.doubt import are_doubtful, are_revisable, joined, parted
from fastcoref.resolver.scorers.pair_features import Indices
from fastcoref.resolver.scorers.scorer import Pace, calibration

NEGLIGIBLE = 0.003  # a probability of the network's
CALIBRATION = calibration(he_or_she=(0.78, 0.47), it=(0.93, -0.08), they=(0.83, 0.22))

FOR_PRONOUNS = Policy(0.6, CALIBRATION, weight=0.7, floor=0.02)
FOR_DESCRIPTIONS = Policy(0.5, weight=0.5, floor=0.02)

# By how far a score is under the best, its odds as a whole number. `np.exp` may differ between processors
# in its last bit, which this rounding hides.
_ODDS = np.rint((1 << 20) * np.exp(-np.arange(16 * SCORE_UNIT) / SCORE_UNIT))


@dataclass(frozen=True, slots=True)
class DistilledScorer:
    network: Network
    is_slow: ClassVar[bool] = False

    def rescore(
        self,
        evidence: Evidence,
        draft: Table,
        pronouns: Proposals,
        descriptions: Proposals | None,
        pace: Pace,
    ) -> tuple[Proposals, Proposals | None]:
        analysis, rows = evidence.analysis, joined(pronouns, descriptions)
        is_asked = are_revisable(analysis, descriptions is not None) & are_doubtful(analysis, rows)
        asked, kept = np.flatnonzero(is_asked), rows[~is_asked[rows["mention"]]]
        kept["second_opinion"] = kept["probability"]
        parts = [kept]
        if len(asked):
            candidates, describer = Candidates(analysis, rows), PairDescriber(evidence, draft)
            stretches, anchors = Stretches(analysis.batch), find_anchors(analysis, draft)
            for anaphors in np.split(asked, stretches.section_starts(analysis.mentions["head"][asked])):
                pairs = candidates.of(anaphors)
                scores = self.network.scores(self._inputs(evidence, stretches, anchors, describer, pairs))
                parts.append(_proposals(pairs, _softmax(pairs, scores)))
        rows = np.concatenate(parts, dtype=PROPOSAL)
        rows = rows[rows["mention"].argsort(kind="stable")]
        return parted(analysis, rows, FOR_PRONOUNS, None if descriptions is None else FOR_DESCRIPTIONS)

    def _inputs(
        self,
        evidence: Evidence,
        stretches: Stretches,
        anchors: Indices,
        describer: PairDescriber,
        pairs: Pairs,
    ) -> Inputs:
        analysis, is_nobody = evidence.analysis, pairs.candidates == NOBODY
        heads, read = analysis.mentions["head"], np.where(is_nobody, pairs.anaphors, pairs.candidates)
        mentions, near = np.unique(read), read[np.abs(heads[pairs.anaphors] - heads[read]) < FAR]
        anchors, needs_context = anchors[mentions], np.outer(np.isin(mentions, near), READ_IN_CONTEXT)
        rows, edges = stretches.around(anchors.ravel(), ~needs_context.ravel())
        return Inputs(
            edges,
            self.network.vocabulary.rows_of(analysis.words["key"][rows]),
            describe_words(analysis, rows),
            rows.searchsorted(anchors),
            describe_mentions(evidence, mentions),
            mentions.searchsorted(pairs.anaphors[is_nobody]),
            pairs.groups,
            np.where(is_nobody, len(mentions), mentions.searchsorted(pairs.candidates)),
            describer.describe(pairs),
        )


def _softmax(pairs: Pairs, scores: Sums) -> NDArray[np.float64]:
    groups = pairs.groups
    gaps = np.maximum.reduceat(scores, pairs.starts).astype(np.int32)[groups] - scores
    odds = _ODDS.take(gaps, mode="clip")
    return odds / np.bincount(groups, odds)[groups]


def _proposals(pairs: Pairs, opinions: NDArray[np.float64]) -> np.ndarray:
    kept = (pairs.candidates != NOBODY) & ((pairs.probabilities > 0) | (opinions > NEGLIGIBLE))
    rows = proposed(pairs.anaphors[kept], pairs.candidates[kept], pairs.probabilities[kept])
    rows["second_opinion"] = opinions[kept]
    return rows
