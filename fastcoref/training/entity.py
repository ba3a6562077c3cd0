"""Trains models of the `entity` feature set, each round on the entities that the round before made."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fastcoref.errors import FastcorefError
from fastcoref.languages.language import Language
from fastcoref.learn import learners
from fastcoref.learn.examples import Examples
from fastcoref.learn.network import Choices, Member, Settings, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.analysis import analyse
from fastcoref.resolver.entity_model import LINEAR, NETWORK, EntityModel, plain_features
from fastcoref.resolver.features.coding import Coding
from fastcoref.resolver.features.layout import CONTEXTS, MENTION_AT, NAMES
from fastcoref.resolver.vectors import WordVectors, find_words, unit_vectors
from fastcoref.training.first_pass import fit_first_pass
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.labels import Judged, judge, together

MEMBERS = 3


class Lessons:
    """Gold corpora, ready to be read again and again."""

    def __init__(
        self, corpora: Sequence[GoldCorpus], language: Language, lexicon: Lexicon, weights: Sequence[float] | None = None
    ) -> None:
        self.corpora, self.lexicon, self.weights = corpora, lexicon, weights or [0.6] * len(corpora)
        self.analyses = [analyse(corpus.batch, language) for corpus in corpora]

    def judge(self, model: EntityModel) -> Judged:
        parts = []
        for corpus, analysis, weight in zip(self.corpora, self.analyses, self.weights, strict=True):
            text, _, trace = model.read(analysis, self.lexicon, traced=True)
            parts.append(judge(corpus, text, trace, weight))
        judged = together(parts)
        if not len(judged.trace):
            raise FastcorefError(
                "the gold files have no third-person pronouns to learn from; is --lang right?"
            )
        return judged


def fit_linear(lessons: Lessons, rounds: int = 2) -> EntityModel:
    """It starts from a model with no weights, which takes the nearest candidate."""
    coding = Coding.of(np.zeros((0, len(NAMES)), np.uint8))
    model = EntityModel(coding, np.zeros((CONTEXTS, coding.size), np.float32))
    for _ in range(rounds):
        judged = lessons.judge(model)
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


def add_network(linear: EntityModel, lessons: Lessons, vectors: WordVectors) -> EntityModel:
    choices = choices_of(lessons.judge(linear).shortlist(), linear.coding, vectors)
    basis = smoothing(linear.coding.levels, linear.coding.is_amount)
    members = [Member(choices, basis, seed).fit(choices, Settings()) for seed in range(MEMBERS)]
    return replace(linear, network=assemble(members), vectors=vectors)


def add_scorer(linear: EntityModel, lessons: Lessons, learner: str) -> EntityModel:
    judged, coding = lessons.judge(linear).shortlist(), linear.coding
    # Trees split a category every way at once, which suits only the small ones.
    is_number = coding.is_amount | (coding.levels > 48 if learner in ("c45", "pet") else False)
    levels = np.append(np.where(is_number, 0, coding.levels), 2).astype(np.int32)
    examples = Examples(plain_features(judged.trace, coding), judged.is_best, judged.starts, levels)
    return replace(linear, scorer=learners.fit(learner, examples))


def train_entity_model(
    corpora: Sequence[GoldCorpus], learner: str, language: Language, lexicon: Lexicon, vectors: WordVectors
) -> EntityModel:
    lessons = Lessons(corpora, language, lexicon)
    linear = fit_linear(lessons)
    if learner == LINEAR:
        return linear
    return (
        add_network(linear, lessons, vectors) if learner == NETWORK else add_scorer(linear, lessons, learner)
    )
