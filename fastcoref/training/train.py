"""Gold corpora to a model, with any learner and feature set."""

from collections.abc import Sequence

from fastcoref.errors import UsageError
from fastcoref.languages.language import Language
from fastcoref.learn.names import parse_learner
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.model import FEATURE_SETS
from fastcoref.resolver.entity_model import NETWORK, EntityModel
from fastcoref.resolver.knowledge.vectors import WordVectors, no_vectors
from fastcoref.resolver.models import ENTITY_FEATURES, Model, bundled_names, load_model
from fastcoref.training.entity import train_entity_model
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.pairwise import train_pairwise

# Linking pays in F1 when the chance of being right is more than about half the F1.
THRESHOLD = 0.35

_DEFAULT_LEARNERS = {ENTITY_FEATURES: NETWORK, "bergsma": "svm", "denis-baldridge": "maxent-ranker"}


def train(
    corpora: Sequence[GoldCorpus],
    learner: str | None,
    features: str | None,
    language: Language,
    lexicon: Lexicon,
) -> Model:
    """None stands for the `entity` features, and for the learner that goes with the features."""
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
    model = train_entity_model(corpora, learner, language, lexicon, _bundled_vectors(language))
    return Model(language.code, features, learner, lexicon.description, model, THRESHOLD)


def _bundled_vectors(language: Language) -> WordVectors:
    linker = (
        load_model("default", language.code).linker if "default" in bundled_names(language.code) else None
    )
    return linker.vectors if isinstance(linker, EntityModel) else no_vectors()
