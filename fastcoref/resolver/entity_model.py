"""A model of the `entity` feature set: a linear first pass, and perhaps a second by another learner."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.analysis.links import no_links
from fastcoref.io.archive import checked
from fastcoref.languages.language import ANY, Language
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.groups import best_rows
from fastcoref.learn.scorers.network import Network, no_network
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.entities.discourse import CALLING, ENTITY, Discourse
from fastcoref.resolver.features.entity_set import CONTEXTS, entity_features
from fastcoref.resolver.features.words import CANDIDATE_WORDS, PRONOUN_WORDS
from fastcoref.resolver.knowledge.agreement import find_beliefs
from fastcoref.resolver.knowledge.usage import find_usage
from fastcoref.resolver.knowledge.vectors import WordVectors, no_vectors, read_vectors
from fastcoref.resolver.rules import rules_of
from fastcoref.resolver.search.candidates import MOST_CANDIDATES
from fastcoref.resolver.search.scratch import NOBODY, new_scratch
from fastcoref.resolver.search.search import search
from fastcoref.resolver.search.second_pass import SecondPass
from fastcoref.resolver.search.trace import group_starts, shortlisted, trace_type

if TYPE_CHECKING:
    from fastcoref.learn.scorers.scorer import Scorer

LINEAR, NETWORK = "maxent-ranker", "network"
LEAST_PROBABILITY = 0.002  # of a link or its absence, before calibration

# Of the rules for candidates. A model keeps those that it was trained with; the first recorded none.
FIRST_REVISION, REVISION = 1, 2

Genders = Mapping[str, int] | None


class Decoding(NamedTuple):
    text: Discourse
    links: np.ndarray  # of links.LINK, not calibrated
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
    calibration: NDArray[np.float32] = field(
        default_factory=lambda: np.array([[1, 0]] * (ANY + 1), np.float32)
    )
    revision: int = REVISION

    @classmethod
    def untrained(cls, language: Language) -> Self:
        """A model with no weights, which takes the nearest candidate."""
        coding = Coding.untrained(entity_features(language))
        return cls(coding, np.zeros((CONTEXTS, coding.size), np.float32))

    @classmethod
    def from_arrays(cls, language: Language, learner: str, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError unless resolving with these arrays is safe."""
        coding, vectors = Coding.from_arrays(entity_features(language), arrays), read_vectors(arrays)
        network = scorer = None
        if learner == NETWORK:
            word_inputs = (PRONOUN_WORDS + CANDIDATE_WORDS) * vectors.values.shape[1]
            network = Network.from_arrays(arrays, coding.size + word_inputs + 1)
        elif learner != LINEAR:
            from fastcoref.learn.scorers.scorer import Scorer

            scorer = Scorer.from_arrays(learner, arrays)
            if len(scorer.levels) != len(coding.names) + 1:
                raise ValueError("its learner and its features do not match")
        first_pass = checked(arrays, "first_pass", np.float32, CONTEXTS, coding.size)
        (blend,) = checked(arrays, "blend", np.float64, 1).tolist()
        revision = int(checked(arrays, "revision", np.int32)) if "revision" in arrays else FIRST_REVISION
        if not FIRST_REVISION <= revision <= REVISION:
            raise ValueError(f"its rules are of the unknown revision {revision}")
        return cls(
            coding,
            first_pass,
            network,
            blend,
            vectors,
            scorer,
            checked(arrays, "calibration", np.float32, ANY + 1, 2),
            revision,
        )

    def arrays(self) -> dict[str, np.ndarray]:
        second = self.network or self.scorer
        own: dict[str, np.ndarray] = {
            "first_pass": self.first_pass,
            "calibration": self.calibration,
            "blend": np.array([self.blend]),
            "revision": np.array(self.revision, np.int32),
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

    def decode(
        self, analysis: Analysis, lexicon: Lexicon, genders: Genders = None, traced: bool = False
    ) -> Decoding:
        traced = traced or self.scorer is not None
        text = self._new_discourse(analysis, lexicon, genders)
        links = no_links(analysis)
        weights, second = self._passes
        pronouns = np.count_nonzero(analysis.mentions["kind"] == PRONOUN) if traced else 0
        trace = np.zeros(pronouns * (MOST_CANDIDATES + 1), trace_type(len(self.coding.computed.names)))
        scratch = new_scratch(self.coding.computed, len(links), second.network)
        trace = trace[: search(text, scratch, weights, second, links, trace if traced else None)]
        if self.scorer:
            self._revise(self.scorer, trace, links)
        return Decoding(text, links, trace)

    def link(self, analysis: Analysis, lexicon: Lexicon, genders: Genders = None) -> np.ndarray:
        """A `links.LINK` for each mention."""
        links = self.decode(analysis, lexicon, genders).links
        linked = np.flatnonzero((links["antecedent"] >= 0) & (analysis.mentions["kind"] == PRONOUN))
        slope, intercept = self.calibration[analysis.words["gender"][analysis.mentions["head"][linked]]].T
        links["confidence"][linked] = 1 / (
            1 + np.exp(-slope * log_odds(links["confidence"][linked]) - intercept)
        )
        return links

    def considered(
        self, analysis: Analysis, lexicon: Lexicon, genders: Genders = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The pronoun and the candidate of each pair that the search meets."""
        trace = self.decode(analysis, lexicon, genders, traced=True).trace
        real = trace["candidate"] != NOBODY
        return trace["pronoun"][real], trace["candidate"][real]

    def _new_discourse(self, analysis: Analysis, lexicon: Lexicon, genders: Genders) -> Discourse:
        entities = np.zeros(len(analysis.mentions), ENTITY)
        entities["root"] = -1
        return Discourse(
            analysis.words,
            analysis.mentions,
            analysis.types,
            find_beliefs(analysis.types, lexicon, genders or {}),
            find_usage(analysis, lexicon, self.coding.computed.names),
            np.append(analysis.batch.speaker, np.uint64(0)),
            entities,
            np.zeros(len(entities), np.uint32),
            np.zeros(len(analysis.types), CALLING),
            rules_of(analysis.language).for_batch(analysis),
            self.revision > FIRST_REVISION,
        )

    def _revise(self, scorer: "Scorer", trace: np.ndarray, links: np.ndarray) -> None:
        kept = shortlisted(trace)
        rows = trace[kept]
        starts, scores = group_starts(rows), scorer.score(plain_features(rows, self.coding))
        trace["probability"] = 0
        trace["probability"][kept] = rows["probability"] = scorer.probabilities(scores, starts)
        chosen = rows[best_rows(scores, starts)]
        links["antecedent"][chosen["pronoun"]] = chosen["candidate"]
        links["confidence"][chosen["pronoun"]] = chosen["probability"]


def plain_features(trace: np.ndarray, coding: Coding) -> NDArray[np.float32]:
    """A trace as the general learners take it. Its last column marks the rows of NOBODY."""
    return np.column_stack([trace["features"][:, coding.columns], trace["candidate"] == NOBODY]).astype(
        np.float32
    )


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    clipped = np.clip(probabilities, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return np.log(clipped / (1 - clipped))
