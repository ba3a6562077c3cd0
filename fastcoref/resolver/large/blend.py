"""Links mentions from left to right by the encoder's and the default model's probabilities together.

Each model's probabilities are summed by entity, and an entity's score is a weighted geometric mean of the
two sums. The encoder sees one window, so the default model shares out its probability of "none in here"
among earlier antecedents, later ones and none at all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.languages.language import ANY
from fastcoref.resolver.large.encoder import Ranking
from fastcoref.resolver.search.scratch import NOBODY

# A row for each entity that either model has in mind for a mention. A mention's rows are together.
CHOICE = np.dtype(
    [
        ("mention", np.int32),
        ("candidate", np.int32),  # the entity's likeliest mention, or NOBODY
        ("encoder", np.float32),  # the two models' probabilities; NaN where the encoder was not asked
        ("default", np.float32),
        ("probability", np.float32),
    ]
)
NEGLIGIBLE = 1e-3  # a probability of the encoder's

Opinion = dict[int, float]  # probabilities by candidate, NOBODY among them


class Mixture(NamedTuple):
    weight: float  # the encoder's
    floor: float  # added to the default model's probabilities, so that its filters cannot veto
    nobody: float  # multiplies the score of having no antecedent

    def terms(self, encoder: np.ndarray, default: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each model's part of the log of a score."""
        return self.weight * np.log(encoder + NEGLIGIBLE), (1 - self.weight) * np.log(default + self.floor)


FOR_PRONOUNS = Mixture(weight=0.75, floor=0.02, nobody=0.8)
FOR_NOUNS = Mixture(weight=0.65, floor=0.02, nobody=1.0)


def mixture_for(kind: int) -> Mixture:
    return FOR_PRONOUNS if kind == PRONOUN else FOR_NOUNS


def blend(
    analysis: Analysis,
    links: np.ndarray,
    opinions: dict[int, Opinion],
    rankings: Iterable[Ranking],
    stated: NDArray[np.uint8],
) -> np.ndarray:
    """Replace the `links` of the mentions on which the default model has `opinions`, and return CHOICEs.

    `stated` has, for each mention, a bit for the gender that the user gave it.
    """
    entities, choices = _Entities(analysis, stated), []
    readings = dict(_readings(rankings, analysis.mentions["kind"].tolist()))
    for mention, antecedent in enumerate(links["antecedent"].tolist()):
        if mention in opinions:
            rows = _choices(entities, mention, opinions[mention], readings.get(mention, _UNREAD))
            antecedent = int(rows["candidate"][0])
            links[mention] = antecedent, 1 if antecedent == NOBODY else rows["probability"][0]
            choices.append(rows)
        if antecedent != NOBODY:
            entities.join(mention, antecedent)
    return np.concatenate([np.zeros(0, CHOICE), *choices], dtype=CHOICE)


class _Reading(NamedTuple):
    """What the encoder made of a mention."""

    seen: range  # the candidates
    opinion: Opinion


_UNREAD = _Reading(range(0), {NOBODY: 1})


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


class _Entities:
    def __init__(self, analysis: Analysis, stated: NDArray[np.uint8]) -> None:
        mentions = analysis.mentions
        genders = analysis.words["gender"][mentions["head"]]
        self.kinds = mentions["kind"].tolist()
        self._parents = list(range(len(mentions)))
        self._genders = np.where((mentions["kind"] == PRONOUN) & (genders != ANY), 1 << genders, stated)
        # These two hold at an entity's root.
        self._stated, self._named = stated.tolist(), (mentions["kind"] == NAME).tolist()

    def root(self, mention: int) -> int:
        parents = self._parents
        while parents[mention] != mention:
            parents[mention] = mention = parents[parents[mention]]
        return mention

    def join(self, mention: int, antecedent: int) -> None:
        own, root = self.root(mention), self.root(antecedent)
        self._parents[own] = root
        self._stated[root] = self._stated[root] or self._stated[own]
        self._named[root] |= self._named[own]

    def admits(self, root: int, mention: int, by_default: float) -> bool:
        """The encoder knows no stated gender, and it may not merge two names, which would last for a book."""
        gender, stated = self._genders[mention], self._stated[root]
        if gender and stated and gender != stated:
            return False
        return by_default > 0 or self.kinds[mention] != NAME or not self._named[root]


def _choices(entities: _Entities, mention: int, default: Opinion, reading: _Reading) -> np.ndarray:
    """The likeliest first."""
    encoder = defaultdict(float, reading.opinion)
    unseen = {other: chance for other, chance in default.items() if other not in reading.seen}
    unseen[NOBODY] = max(unseen.get(NOBODY, 0), NEGLIGIBLE**2)
    share = encoder.pop(NOBODY) / sum(unseen.values())
    for candidate, chance in unseen.items():
        encoder[candidate] += share * chance

    own, members = entities.root(mention), defaultdict(list)
    for candidate in sorted(default.keys() | encoder.keys(), reverse=True):
        root = NOBODY if candidate == NOBODY else entities.root(candidate)
        members[NOBODY if root == own else root].append(candidate)  # a pronoun may have pointed ahead to it
    found = []
    for root, group in members.items():
        by_encoder, by_default = (sum(each.get(member, 0) for member in group) for each in (encoder, default))
        if root == NOBODY or entities.admits(root, mention, by_default):
            best = max(group, key=lambda member: encoder[member] + default.get(member, 0))
            found.append((mention, NOBODY if root == NOBODY else best, by_encoder, by_default, 0))

    rows, mixture = np.array(found, CHOICE), mixture_for(entities.kinds[mention])
    scores = np.exp(np.add(*mixture.terms(rows["encoder"], rows["default"])))
    scores[rows["candidate"] == NOBODY] *= mixture.nobody
    rows["probability"] = scores / scores.sum()
    rows["encoder"] = rows["encoder"] if reading is not _UNREAD else np.nan
    return rows[np.argsort(-scores, kind="stable")]
