"""Gold corpora to a model, with any learner and feature set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fastcoref.errors import UsageError
from fastcoref.languages import DEFAULT_LANGUAGE
from fastcoref.languages.language import Language
from fastcoref.learn.names import parse_learner
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.model import FEATURE_SETS
from fastcoref.resolver.engine import check_mentions
from fastcoref.resolver.knowledge.vectors import no_vectors
from fastcoref.resolver.linkers.descriptions.ranker import Ranker, bundled_ranker
from fastcoref.resolver.linkers.descriptions.records import DEICTIC
from fastcoref.resolver.linkers.pronouns.model import NETWORK, EntityModel
from fastcoref.resolver.models import ENTITY_FEATURES, Model, bundled_names, load_model
from fastcoref.training.corpora import require_pronouns
from fastcoref.training.entity import train_entity_model
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.grammar import learn_language
from fastcoref.training.grammar.nouns import noun_table
from fastcoref.training.nominals import fit_ranker, link_pronouns
from fastcoref.training.pairwise import train_pairwise

# Linking pays in F1 when the chance of being right is more than about half the F1.
THRESHOLD = 0.35
MARGIN = -0.7  # in log odds: for the same reason, a description is linked even if a new entity is likelier
PRONOUN_MARGIN = 0.5  # a wrong "which" comes between a noun and its pronouns, and so must be surer

_DEFAULT_LEARNERS = {ENTITY_FEATURES: NETWORK, "bergsma": "svm", "denis-baldridge": "maxent-ranker"}


def train(
    corpora: Sequence[GoldCorpus],
    learner: str | None,
    features: str | None,
    language: Language,
    lexicon: Lexicon,
    mentions: str = "pronouns",
) -> Model:
    """None stands for the `entity` features, and for the learner that goes with the features."""
    check_mentions(mentions)
    if language.grammar is not None:
        language = learn_language(corpora, language.code)
    require_pronouns(corpora, language)
    model = _train_for_pronouns(corpora, learner, features, language, lexicon)
    model = replace(model, grammar=language.grammar)
    if mentions == "pronouns":
        return model
    linked = [link_pronouns(corpus, model, lexicon) for corpus in corpora if corpus.cases is None]
    if language.grammar is not None:
        ranker = fit_ranker(linked, Ranker.untrained(noun_table(corpora, language)))
        margins = np.full_like(ranker.margins, MARGIN)
        margins[DEICTIC] = PRONOUN_MARGIN
        return replace(model, ranker=replace(ranker, margins=margins))
    start = bundled_ranker(language)
    return replace(model, ranker=fit_ranker(linked, replace(start, margins=0 * start.margins)))


def _train_for_pronouns(
    corpora: Sequence[GoldCorpus],
    learner: str | None,
    features: str | None,
    language: Language,
    lexicon: Lexicon,
) -> Model:
    features = features or ENTITY_FEATURES
    if features not in _DEFAULT_LEARNERS:
        raise UsageError(f"unknown feature set {features!r}: choose from {', '.join(_DEFAULT_LEARNERS)}")
    learner = learner or _DEFAULT_LEARNERS[features]
    if learner != NETWORK:
        parse_learner(learner)
    if features in FEATURE_SETS:
        if learner == NETWORK:
            raise UsageError(f"the learner {NETWORK!r} goes with the feature set {ENTITY_FEATURES!r} alone")
        linker = train_pairwise(corpora, learner, features, language, lexicon)
        return Model(language.code, features, learner, lexicon.description, linker)
    own = _bundled_linker(language.code)
    vectors = own.vectors if own else no_vectors()
    lender = None if own else _bundled_linker(DEFAULT_LANGUAGE)
    model = train_entity_model(corpora, learner, language, lexicon, vectors, lender)
    return Model(language.code, features, learner, lexicon.description, model, THRESHOLD)


def _bundled_linker(code: str) -> EntityModel | None:
    linker = load_model("default", code).linker if "default" in bundled_names(code) else None
    return linker if isinstance(linker, EntityModel) else None
