"""A model of the `entity` feature set: a linear first pass, and perhaps a second by another learner."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.io.archive import checked
from fastcoref.languages.language import ANY, Language
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.features.migration import FixedInputs, without_retired_features
from fastcoref.learn.groups import best_rows
from fastcoref.learn.scorers.network import Network, no_network
from fastcoref.resolver.decode import LEAST_PROBABILITY
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.knowledge.vectors import WordVectors, no_vectors, read_vectors
from fastcoref.resolver.linkers.pronouns.agreement import rules_of
from fastcoref.resolver.linkers.pronouns.candidates import MOST_CANDIDATES
from fastcoref.resolver.linkers.pronouns.discourse import HISTORY, Discourse
from fastcoref.resolver.linkers.pronouns.features.entity_set import CONTEXTS, entity_features
from fastcoref.resolver.linkers.pronouns.features.words import CANDIDATE_WORDS, PRONOUN_WORDS
from fastcoref.resolver.linkers.pronouns.scratch import new_scratch
from fastcoref.resolver.linkers.pronouns.search import NOBODY_DISCOUNT, search
from fastcoref.resolver.linkers.pronouns.second_pass import SecondPass
from fastcoref.resolver.linkers.pronouns.trace import group_starts, shortlisted, trace_type
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import PROPOSAL, UNCALIBRATED, Policy, Proposals, proposed

if TYPE_CHECKING:
    from fastcoref.learn.scorers.scorer import Scorer

LINEAR, NETWORK = "maxent-ranker", "network"

# Features that stored models may name, each with its group and its median on GUM's training split.
RETIRED = {
    "n_slot_takes_it": ("pronoun", 3),
    "n_slot_takes_persons": ("pronoun", 8),
    "n_slot_takes_nouns": ("pronoun", 8),
    "n_slot_takes_this": ("pronoun", 0),
    "n_candidate_slot_takes_it": ("detail", 0),
    "n_bare_path_agrees": ("detail", 0),
    "n_path_agrees": ("detail", 0),
}


class Decoding(NamedTuple):
    text: Discourse
    pronouns: Proposals
    nouns: Proposals  # by rule
    trace: np.ndarray  # of `trace_type`; empty unless asked for


@dataclass(frozen=True)
class EntityModel:
    coding: Coding
    first_pass: NDArray[np.float32]  # by context and slot
    network: Network | None = None  # decides as the text is read
    blend: float = 0.0  # the share of the score that the first pass keeps beside the network
    vectors: WordVectors = field(default_factory=no_vectors)
    scorer: "Scorer | None" = None  # or another learner revises the first pass's links afterwards
    # By the pronoun's gender, the slope and intercept that correct a link's log odds.
    calibration: NDArray[np.float32] = field(default_factory=UNCALIBRATED.copy)
    fixed: FixedInputs = field(default_factory=dict)  # of the `scorer`

    @classmethod
    def untrained(cls, language: Language) -> Self:
        """A model with no weights, which takes the nearest candidate."""
        coding = Coding.untrained(entity_features(language))
        return cls(coding, np.zeros((CONTEXTS, coding.size), np.float32))

    @classmethod
    def from_arrays(cls, language: Language, learner: str, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError unless resolving with these arrays is safe."""
        arrays, fixed = without_retired_features(arrays, entity_features(language), RETIRED)
        coding, vectors = Coding.from_arrays(entity_features(language), arrays), read_vectors(arrays)
        network = scorer = None
        if learner == NETWORK:
            word_inputs = (PRONOUN_WORDS + CANDIDATE_WORDS) * vectors.values.shape[1]
            network = Network.from_arrays(arrays, coding.size + word_inputs + 1)
        elif learner != LINEAR:
            from fastcoref.learn.scorers.scorer import Scorer

            scorer = Scorer.from_arrays(learner, arrays)
            if len(scorer.levels) != len(coding.names) + len(fixed) + 1:
                raise ValueError("its learner and its features do not match")
        first_pass = checked(arrays, "first_pass", np.float32, CONTEXTS, coding.size)
        (blend,) = checked(arrays, "blend", np.float64, 1).tolist()
        return cls(
            coding,
            first_pass,
            network,
            blend,
            vectors,
            scorer,
            checked(arrays, "calibration", np.float32, ANY + 1, 2),
            fixed,
        )

    def arrays(self) -> dict[str, np.ndarray]:
        second = self.network or self.scorer
        own: dict[str, np.ndarray] = {
            "first_pass": self.first_pass,
            "calibration": self.calibration,
            "blend": np.array([self.blend]),
            "word_keys": self.vectors.keys,
            "word_vectors": self.vectors.values,
        }
        return self.coding.arrays() | own | (second.arrays() if second else {})

    @cached_property
    def _passes(self) -> tuple[NDArray[np.float32], SecondPass]:
        slots = self.coding.table()
        network = self.network.quantise(self.coding.levels) if self.network else no_network()
        second = SecondPass(network, slots, self.vectors, self.blend)
        cheap = slots[: self.coding.computed.start("detail")]
        return np.ascontiguousarray(self.first_pass[:, cheap]), second

    def decode(self, evidence: Evidence, table: Table, traced: bool = False) -> Decoding:
        """`table` has the names linked, and is only read."""
        traced = traced or self.scorer is not None
        text, (weights, second) = _new_discourse(evidence, table), self._passes
        most = np.count_nonzero(text.mentions["kind"] == PRONOUN) * (MOST_CANDIDATES + 1)
        pronouns, nouns = np.empty(most, PROPOSAL), np.empty(len(text.mentions), PROPOSAL)
        trace = np.zeros(most * traced, trace_type(len(self.coding.computed.names)))
        scratch = new_scratch(self.coding.computed, len(text.mentions), second.network)
        used = search(text, scratch, weights, second, pronouns, nouns, trace if traced else None)
        pronouns, nouns, trace = pronouns[: used[0]], nouns[: used[1]], trace[: used[2]]
        if self.scorer:
            return Decoding(text, self._rescored(self.scorer, trace), Proposals(nouns), trace)
        return Decoding(
            text, Proposals(pronouns, Policy(NOBODY_DISCOUNT, self.calibration)), Proposals(nouns), trace
        )

    def considered(self, evidence: Evidence, table: Table) -> tuple[np.ndarray, np.ndarray]:
        """The pronoun and the candidate of each pair that the search meets."""
        trace = self.decode(evidence, table, traced=True).trace
        real = trace["candidate"] != NOBODY
        return trace["pronoun"][real], trace["candidate"][real]

    def scorer_inputs(self, trace: np.ndarray) -> NDArray[np.float32]:
        inputs = plain_features(trace, self.coding)
        for column, value in self.fixed.items():
            inputs = np.insert(inputs, column, value, axis=1)
        return inputs

    def _rescored(self, scorer: "Scorer", trace: np.ndarray) -> Proposals:
        """Such a learner's probabilities need not add up to 1, so only its best candidate is proposed."""
        kept = shortlisted(trace)
        rows = trace[kept]
        starts, scores = group_starts(rows), scorer.score(self.scorer_inputs(rows))
        trace["probability"] = 0
        trace["probability"][kept] = rows["probability"] = scorer.probabilities(scores, starts)
        best = rows[best_rows(scores, starts)]
        best = best[best["candidate"] != NOBODY]
        return Proposals(proposed(best["pronoun"], best["candidate"], best["probability"]))


def _new_discourse(evidence: Evidence, table: Table) -> Discourse:
    analysis = evidence.analysis
    histories = np.zeros(len(analysis.mentions), HISTORY)
    histories["root"] = histories["name"] = -1
    return Discourse(
        analysis.words,
        analysis.mentions,
        analysis.types,
        evidence.text.beliefs,
        np.append(analysis.batch.speaker, np.uint64(0)),
        table,
        evidence.names,
        evidence.text.votes,
        evidence.topics,
        histories,
        np.zeros(len(histories), np.uint32),
        rules_of(analysis.language).for_batch(analysis),
    )


def plain_features(trace: np.ndarray, coding: Coding) -> NDArray[np.float32]:
    """A trace as the general learners take it. Its last column marks the rows of NOBODY."""
    return np.column_stack([trace["features"][:, coding.columns], trace["candidate"] == NOBODY]).astype(
        np.float32
    )


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return np.log(clipped / (1 - clipped))
