"""Trains models of the `entity` feature set, each round on the entities that the round before made."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.errors import FastcorefError
from fastcoref.languages.language import ANY, NOMINATIVE, Language
from fastcoref.learn import learners
from fastcoref.learn.examples import Examples
from fastcoref.learn.groups import best_rows
from fastcoref.learn.maxent_ranker import fit_log_odds
from fastcoref.learn.network import Choices, Member, Settings, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.entity_model import LINEAR, NETWORK, EntityModel, log_odds, plain_features
from fastcoref.resolver.features.coding import Coding
from fastcoref.resolver.features.layout import CONTEXTS, MENTION_AT, NAMES, context_of
from fastcoref.resolver.knowledge.vectors import WordVectors, find_words, unit_vectors
from fastcoref.resolver.search.search import BOLDNESS
from fastcoref.resolver.search.workspace import NOBODY
from fastcoref.training.first_pass import fit_first_pass
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.labels import Judged, judge, together

MEMBERS = 3  # networks whose scores are averaged
WEIGHT = 0.6  # of a pronoun against the priors
BLEND = 0.3  # the network's regularisation blunts rare, sharp cues that the first pass keeps
FEWEST_TO_CALIBRATE = 100  # held-out links


class Lessons:
    """Gold corpora, ready to be read again and again."""

    def __init__(
        self,
        corpora: Sequence[GoldCorpus],
        language: Language,
        lexicon: Lexicon,
        weights: Sequence[float] = (),
    ) -> None:
        self.corpora, self.language, self.lexicon = corpora, language, lexicon
        self.weights = weights or [WEIGHT] * len(corpora)
        self.analyses = [analyse(corpus.batch, language) for corpus in corpora]

    def part(self, held_out: bool) -> Self:
        """Every fifth document, or the others. Two parses of one text go the same way."""
        corpora = [
            corpus.select((np.arange(len(corpus.document_ids)) % 5 == 4) == held_out)
            for corpus in self.corpora
        ]
        return type(self)(corpora, self.language, self.lexicon, self.weights)

    def judge(self, model: EntityModel) -> Judged:
        parts = []
        for corpus, analysis, weight in zip(self.corpora, self.analyses, self.weights, strict=True):
            text, _, trace = model.read(analysis, self.lexicon, traced=True)
            parts.append(judge(corpus, text, trace, weight))
        return together(parts)


def fit_linear(lessons: Lessons, rounds: int = 2) -> EntityModel:
    """It starts from a model with no weights, which takes the nearest candidate."""
    coding = Coding.of(np.zeros((0, len(NAMES)), np.uint8))
    model = EntityModel(coding, np.zeros((CONTEXTS, coding.size), np.float32))
    for _ in range(rounds):
        judged = lessons.judge(model)
        if not len(judged.trace):
            raise FastcorefError(
                "the gold files have no third-person pronouns to learn from; is --lang right?"
            )
        coding = Coding.of(judged.trace["features"])
        model = EntityModel(coding, fit_first_pass(judged, coding))
    return model


def choices_of(judged: Judged, coding: Coding, vectors: WordVectors) -> Choices:
    trace, starts = judged.trace, judged.starts
    slots, nones = coding.slots(trace["features"]), starts[1:] - 1
    return Choices(
        shared_slots=slots[nones, :MENTION_AT],
        slots=np.ascontiguousarray(slots[:, MENTION_AT:]),
        shared_words=find_words(vectors, trace["pronoun_words"][nones]),
        words=find_words(vectors, trace["candidate_words"]),
        vectors=unit_vectors(vectors),
        starts=starts,
        rewards=judged.rewards,
        weights=judged.weights,
    )


def add_network(
    linear: EntityModel, judged: Judged, vectors: WordVectors, settings: Settings, members: int = MEMBERS
) -> EntityModel:
    choices = choices_of(judged.shortlist(), linear.coding, vectors)
    basis = smoothing(linear.coding.levels, linear.coding.is_amount)
    network = assemble([Member(choices, basis, seed).fit(choices, settings) for seed in range(members)])
    return replace(linear, network=network, vectors=vectors)


def add_scorer(linear: EntityModel, judged: Judged, learner: str) -> EntityModel:
    judged, coding = judged.shortlist(), linear.coding
    # Trees split a category every way at once, which suits only the small ones.
    is_number = coding.is_amount | (coding.levels > 48 if learner in ("c45", "pet") else False)
    levels = np.append(np.where(is_number, 0, coding.levels), 2).astype(np.int32)
    examples = Examples(plain_features(judged.trace, coding), judged.is_best, judged.starts, levels)
    return replace(linear, scorer=learners.fit(learner, examples))


def calibrate(model: EntityModel, twin: EntityModel, held_out: Lessons) -> EntityModel:
    """Fit a model's confidence to the accuracy of a twin that was trained without the held-out documents."""
    judged = held_out.judge(twin)
    is_nobody = judged.trace["candidate"] == NOBODY
    best = best_rows(judged.trace["probability"] * np.where(is_nobody, BOLDNESS, 1), judged.starts)
    best = best[~is_nobody[best]]
    if len(best) < FEWEST_TO_CALIBRATE:
        return model
    odds, kinds = log_odds(judged.trace["probability"][best]), np.eye(3)[judged.trace["context"][best] // 3]
    own = (
        np.column_stack([kinds * odds[:, None], kinds]) / 8
    )  # scaled down, so that the prior keeps them near the common ones
    slope, *differences, intercept = fit_log_odds(np.column_stack([odds, own]), judged.rewards[best] > 0)
    by_kind = np.array([slope, intercept]) + np.reshape(differences, (2, 3)).T / 8
    by_gender = by_kind[[context_of.py_func(gender, NOMINATIVE) // 3 for gender in range(ANY + 1)]]  # type: ignore[attr-defined]
    return replace(model, calibration=by_gender.astype(np.float32))


def train_entity_model(
    corpora: Sequence[GoldCorpus], learner: str, language: Language, lexicon: Lexicon, vectors: WordVectors
) -> EntityModel:
    def fit(lessons: Lessons) -> EntityModel:
        linear = fit_linear(lessons)
        if learner == LINEAR:
            return linear
        judged = lessons.judge(linear)
        if learner != NETWORK:
            return add_scorer(linear, judged, learner)
        # A small corpus needs as many steps as a large one.
        settings = Settings(groups_per_step=int(np.clip(len(judged.weights) / 100, 4, 128)))
        return replace(add_network(linear, judged, vectors, settings), blend=BLEND)

    lessons = Lessons(corpora, language, lexicon)
    model, held_out = fit(lessons), lessons.part(held_out=True)
    if learner not in (LINEAR, NETWORK) or not FEWEST_TO_CALIBRATE <= len(
        held_out.judge(model).weights
    ) < len(lessons.judge(model).weights):
        return model
    return calibrate(model, fit(lessons.part(held_out=False)), held_out)
