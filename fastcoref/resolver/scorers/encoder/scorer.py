"""The scorer of `--model large`: the encoder's opinion, wherever the linkers are in doubt.

The encoder sees one window. So its probability of "none in here" is shared out, as the linker would share it,
among earlier antecedents, later ones and none at all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import PROPOSAL, Policy, Proposals
from fastcoref.resolver.scorers.doubt import are_doubtful, are_revisable, joined, parted
from fastcoref.resolver.scorers.encoder.encoder import Encoder, Ranking
from fastcoref.resolver.scorers.encoder.mirror import Mirror
from fastcoref.resolver.scorers.scorer import Pace, calibration

NEGLIGIBLE = 1e-3  # a probability of the encoder's
CALIBRATION = calibration(he_or_she=(0.74, 0.58), it=(0.69, -0.12), they=(0.66, 0.55))

FOR_PRONOUNS = Policy(0.8, CALIBRATION, weight=0.75, floor=0.02)
FOR_DESCRIPTIONS = Policy(0.6, weight=0.65, floor=0.02)

Opinion = dict[int, float]  # probabilities by candidate, NOBODY among them


class _Reading(NamedTuple):
    """What the encoder made of a mention."""

    seen: range  # the candidates
    opinion: Opinion


_UNREAD = _Reading(range(0), {NOBODY: 1})


@dataclass(frozen=True, slots=True)
class EncoderScorer:
    encoder: Encoder
    is_slow: ClassVar[bool] = True

    def rescore(
        self,
        evidence: Evidence,
        draft: Table,
        pronouns: Proposals,
        descriptions: Proposals | None,
        pace: Pace,
    ) -> tuple[Proposals, Proposals | None]:
        analysis, proposals = evidence.analysis, joined(pronouns, descriptions)
        kinds, revisable = analysis.mentions["kind"], are_revisable(analysis, descriptions is not None)
        opinions = _opinions(np.flatnonzero(revisable), proposals)
        needed = revisable & are_doubtful(analysis, proposals)
        if pace.rows is not None:
            needed &= np.isin(analysis.mentions["head"], pace.rows)
        mirror = Mirror(evidence, draft, proposals, self.encoder.tokenizer)
        rankings = self.encoder.rank(
            analysis, needed, revisable | (kinds == PARTICIPANT), pace.spread, mirror
        )
        readings = dict(_readings(_reported(analysis, rankings, pace), kinds.tolist()))
        rows = np.array(
            [
                (mention, candidate, first, second, 0)
                for mention in sorted(opinions)
                for candidate, first, second in _side_by_side(
                    opinions[mention], readings.get(mention, _UNREAD)
                )
            ],
            PROPOSAL,
        )
        return parted(analysis, rows, FOR_PRONOUNS, None if descriptions is None else FOR_DESCRIPTIONS)


def _opinions(mentions: NDArray[np.intp], proposals: np.ndarray) -> dict[int, Opinion]:
    """The linkers' own, on these mentions and on any other that has a proposal."""
    opinions: dict[int, Opinion] = defaultdict(dict, {mention: {} for mention in mentions.tolist()})
    for mention, candidate, probability in proposals[["mention", "candidate", "probability"]].tolist():
        opinions[mention][candidate] = probability
    for opinion in opinions.values():
        opinion[NOBODY] = max(1 - sum(opinion.values()), NEGLIGIBLE**2)
    return opinions


def _reported(analysis: Analysis, rankings: Iterable[Ranking], pace: Pace) -> Iterator[Ranking]:
    """Tells `pace` of the batch's own words as the encoder gets through them."""
    advance, done = pace.advance or (lambda words: None), analysis.batch.first_own_row
    for ranking in rankings:
        reached = max(int(analysis.mentions["head"][ranking.candidates[-1]]), done)
        advance(reached - done)
        done = reached
        yield ranking
    advance(len(analysis.batch) - done)


def _readings(rankings: Iterable[Ranking], kinds: list[int]) -> Iterator[tuple[int, _Reading]]:
    """In `"I am off," he said`, "I" is no antecedent to write: it stands for its own likeliest one."""
    stand_ins: dict[int, int] = {}
    for ranking in rankings:
        first = ranking.candidates.start
        for mention, row, none in zip(
            ranking.anaphors.tolist(), ranking.probabilities, ranking.none.tolist(), strict=True
        ):
            opinion = defaultdict(float, {NOBODY: none})
            for place in np.flatnonzero(row > NEGLIGIBLE).tolist():
                candidate = first + place
                if kinds[candidate] == PARTICIPANT and kinds[mention] in (PRONOUN, PARTICIPANT):
                    candidate = stand_ins.get(candidate, NOBODY)
                opinion[candidate] += float(row[place])
            if kinds[mention] == PARTICIPANT:
                stand_ins[mention] = max(opinion, key=opinion.__getitem__)
            yield mention, _Reading(range(first, mention), opinion)


def _side_by_side(first: Opinion, reading: _Reading) -> Iterator[tuple[int, float, float]]:
    """Each candidate that either has in mind, with the linker's probability and the encoder's."""
    second = defaultdict(float, reading.opinion)
    unseen = {candidate: chance for candidate, chance in first.items() if candidate not in reading.seen}
    share = second.pop(NOBODY) / sum(unseen.values())
    for candidate, chance in unseen.items():
        second[candidate] += share * chance
    for candidate in sorted((first.keys() | second.keys()) - {NOBODY}, reverse=True):
        yield candidate, first.get(candidate, 0), min(second[candidate], 1)
