"""Trains models of the `entity` feature set, each round on the entities that the round before made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.errors import FastcorefError
from fastcoref.languages.language import ANY, Language
from fastcoref.learn import learners
from fastcoref.learn.examples import Examples
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.groups import best_rows
from fastcoref.learn.maxent_ranker import fit_log_odds
from fastcoref.learn.network import Choices, Member, Settings, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.engine import link_names
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.knowledge.vectors import WordVectors, find_words, unit_vectors
from fastcoref.resolver.linkers.pronouns.features.entity_set import (
    CASE_CONTEXTS,
    GENDER_CONTEXTS,
    gender_context,
)
from fastcoref.resolver.linkers.pronouns.model import LINEAR, NETWORK, EntityModel, log_odds, plain_features
from fastcoref.resolver.linkers.pronouns.search import NOBODY_DISCOUNT
from fastcoref.resolver.mentions.evidence import Evidence, gather_evidence
from fastcoref.training.first_pass import fit_first_pass
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.labels import LabelledTrace, concatenate, label

MEMBERS = 3  # networks whose scores are averaged
WEIGHT = 0.6  # of a pronoun against the priors
BLEND = 0.3  # the network's regularisation blunts rare, sharp cues that the first pass keeps
FEWEST_TO_CALIBRATE = 100  # held-out links
HELD_OUT_EVERY = 5  # documents
MOST_BRANCHES = 48  # values of a category that a tree splits on
OWN_CALIBRATION_SHRINKAGE = 8  # keeps each gender's slope and intercept near the common ones


def read_names(analysis: Analysis, lexicon: Lexicon) -> tuple[Evidence, Table]:
    """What the linker of pronouns starts from."""
    evidence = gather_evidence(analysis, lexicon)
    return evidence, link_names(evidence)[1]


class TrainingSet:
    """Gold corpora, ready to be read again and again."""

    def __init__(
        self,
        corpora: Sequence[GoldCorpus],
        language: Language,
        lexicon: Lexicon,
        weights: Sequence[float] = (),
        lender: EntityModel | None = None,  # see `borrowing`
    ) -> None:
        self.corpora, self.language, self.lexicon = corpora, language, lexicon
        self.lender = lender
        self.weights = weights or [WEIGHT] * len(corpora)
        self.readings = [read_names(analyse(corpus.batch, language), lexicon) for corpus in corpora]

    def part(self, held_out: bool) -> Self:
        """Every fifth document, or the others. Two parses of one text go the same way."""
        corpora = [
            corpus.select(
                (np.arange(len(corpus.document_ids)) % HELD_OUT_EVERY == HELD_OUT_EVERY - 1) == held_out
            )
            for corpus in self.corpora
        ]
        return type(self)(corpora, self.language, self.lexicon, self.weights, self.lender)

    def label(self, model: EntityModel) -> LabelledTrace:
        parts = []
        # With no package, the spans of noun phrases are too rough to be held against a link.
        strict = self.language.grammar is None
        for corpus, reading, weight in zip(self.corpora, self.readings, self.weights, strict=True):
            decoding = model.decode(*reading, traced=True)
            parts.append(label(corpus, decoding.text, decoding.trace, weight, strict))
        return concatenate(parts)


def fit_linear(training: TrainingSet, rounds: int = 2, start: EntityModel | None = None) -> EntityModel:
    """`start` makes the first round's entities."""
    model = start or EntityModel.untrained(training.language)
    for _ in range(rounds):
        labelled = training.label(model)
        if not len(labelled.trace):
            raise FastcorefError(
                "the gold files have no third-person pronouns to learn from; is --lang right?"
            )
        coding = Coding.of(model.coding.computed, labelled.trace["features"])
        model = EntityModel(coding, fit_first_pass(labelled, coding, training.lender))
    return model


def choices_of(labelled: LabelledTrace, coding: Coding, vectors: WordVectors) -> Choices:
    trace, starts = labelled.trace, labelled.starts
    slots, nones = coding.slots(trace["features"]), starts[1:] - 1
    mention_at = coding.computed.start("mention")
    return Choices(
        shared_slots=slots[nones, :mention_at],
        slots=np.ascontiguousarray(slots[:, mention_at:]),
        shared_words=find_words(vectors, trace["pronoun_words"][nones]),
        words=find_words(vectors, trace["candidate_words"]),
        vectors=unit_vectors(vectors),
        starts=starts,
        rewards=labelled.rewards,
        weights=labelled.weights,
    )


def add_network(
    linear: EntityModel,
    labelled: LabelledTrace,
    vectors: WordVectors,
    settings: Settings,
    members: int = MEMBERS,
) -> EntityModel:
    choices = choices_of(labelled.shortlist(), linear.coding, vectors)
    basis = smoothing(linear.coding.levels, linear.coding.is_amount)
    network = assemble([Member(choices, basis, seed).fit(choices, settings) for seed in range(members)])
    return replace(linear, network=network, vectors=vectors)


def add_scorer(linear: EntityModel, labelled: LabelledTrace, learner: str) -> EntityModel:
    labelled, coding = labelled.shortlist(), linear.coding
    # Trees split a category every way at once, which suits only the small ones.
    is_number = coding.is_amount | (coding.levels > MOST_BRANCHES if learner in ("c45", "pet") else False)
    levels = np.append(np.where(is_number, 0, coding.levels), 2).astype(np.int32)
    examples = Examples(plain_features(labelled.trace, coding), labelled.is_best, labelled.starts, levels)
    return replace(linear, scorer=learners.fit(learner, examples))


def calibrate(model: EntityModel, twin: EntityModel, held_out: TrainingSet) -> EntityModel:
    """Fit a model's confidence to the accuracy of a twin that was trained without the held-out documents."""
    labelled = held_out.label(twin)
    is_nobody = labelled.trace["candidate"] == NOBODY
    best = best_rows(labelled.trace["probability"] * np.where(is_nobody, NOBODY_DISCOUNT, 1), labelled.starts)
    best = best[~is_nobody[best]]
    if len(best) < FEWEST_TO_CALIBRATE:
        return model
    odds, kinds = (
        log_odds(labelled.trace["probability"][best]),
        np.eye(GENDER_CONTEXTS)[labelled.trace["context"][best] // CASE_CONTEXTS],
    )
    own = np.column_stack([kinds * odds[:, None], kinds]) / OWN_CALIBRATION_SHRINKAGE
    slope, *differences, intercept = fit_log_odds(np.column_stack([odds, own]), labelled.rewards[best] > 0)
    by_kind = (
        np.array([slope, intercept])
        + np.reshape(differences, (2, GENDER_CONTEXTS)).T / OWN_CALIBRATION_SHRINKAGE
    )
    by_gender = by_kind[[gender_context(gender) for gender in range(ANY + 1)]]
    return replace(model, calibration=by_gender.astype(np.float32))


def train_entity_model(
    corpora: Sequence[GoldCorpus],
    learner: str,
    language: Language,
    lexicon: Lexicon,
    vectors: WordVectors,
    lender: EntityModel | None = None,
) -> EntityModel:
    def fit(training: TrainingSet) -> EntityModel:
        linear = fit_linear(training)
        if learner == LINEAR:
            return linear
        labelled = training.label(linear)
        if learner != NETWORK:
            return add_scorer(linear, labelled, learner)
        # A small corpus needs as many steps as a large one.
        settings = Settings(groups_per_step=int(np.clip(len(labelled.weights) / 100, 4, 128)))
        return replace(add_network(linear, labelled, vectors, settings), blend=BLEND)

    training = TrainingSet(corpora, language, lexicon, lender=lender)
    model, held_out = fit(training), training.part(held_out=True)
    if learner not in (LINEAR, NETWORK) or not FEWEST_TO_CALIBRATE <= len(
        held_out.label(model).weights
    ) < len(training.label(model).weights):
        return model
    return calibrate(model, fit(training.part(held_out=False)), held_out)
