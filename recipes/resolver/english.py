"""Rebuilds the bundled English models, `linear` and `default`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.network import Settings
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.resolver.knowledge.vectors import no_vectors
from fastcoref.resolver.linkers.pronouns.model import LINEAR, NETWORK, EntityModel
from fastcoref.resolver.linkers.pronouns.trace import group_starts, shortlisted
from fastcoref.resolver.models import ENTITY_FEATURES, Model, bundled_path
from fastcoref.training.entity import TrainingSet, add_network, calibrate, fit_linear, read_names
from fastcoref.training.labels import LabelledTrace, concatenate
from fastcoref.training.train import THRESHOLD
from recipes.paths import DATA
from recipes.resolver.book_pronouns import WithBooks, book_lessons
from recipes.resolver.english_corpora import Weighted, first_pass_corpora, teacher_corpora

# GAP's cases were picked for being hard, and the other labels are not gold.
CALIBRATED_ON = ("GUM", "LitBank", "tales", "dialogue")

BLEND = 0.15  # the first pass's share of the score
MEMBER, MEMBERS = Settings(epochs=8, rate=0.003, decay=0.25, dropout=0.1), 3
STUDENT = Settings(
    epochs=3,
    groups_per_step=256,
    rate=0.003,
    decay=0.01,
    feature_dropout=0.02,
    word_dropout=0.05,
    dropout=0,
    imitate=True,
)


def training_set(weighted: Weighted, lexicon: Lexicon) -> WithBooks:
    corpora, weights = zip(*weighted.values(), strict=True)
    return WithBooks(corpora, ENGLISH, lexicon, weights)


def fit_passes(first: TrainingSet, second: TrainingSet, members: int) -> tuple[EntityModel, EntityModel]:
    """The first pass alone, and with networks. Each pass has its own training set."""
    linear = fit_linear(first)
    return linear, add_network(linear, second.label(linear), no_vectors(), MEMBER, members)


def distil(ensemble: EntityModel, training: TrainingSet) -> EntityModel:
    """One network that imitates the average of several, on the training texts and on unlabelled ones."""
    parts = []
    unlabelled = (read_names(analysis, training.lexicon) for analysis in _unlabelled())
    for reading in chain(training.readings * 2, unlabelled):
        trace = ensemble.decode(*reading, traced=True).trace
        trace = trace[shortlisted(trace)]
        starts = group_starts(trace)
        was_rescored = np.logical_or.reduceat(trace["probability"] != trace["first_pass"], starts[:-1])
        trace = trace[np.repeat(was_rescored, np.diff(starts))]
        parts.append(
            LabelledTrace(trace, trace["probability"].copy(), np.ones(was_rescored.sum(), np.float32))
        )
    return add_network(ensemble, concatenate(parts), ensemble.vectors, STUDENT, members=1)


def _unlabelled() -> Iterator[Analysis]:
    for source in find_sources([DATA / "parsed"]):
        with source.open() as stream:
            for batch in islice(read_conllu(stream), 15 if "wikipedia" in source.name else None):
                yield analyse(batch, ENGLISH)


def main() -> None:
    lexicon, corpora = open_lexicon(), first_pass_corpora()
    books = book_lessons(lexicon)
    training, more_training = (
        training_set(each, lexicon).teach(books) for each in (corpora, corpora | teacher_corpora())
    )
    linear, ensemble = fit_passes(training, more_training, MEMBERS)
    twins = fit_passes(training.part(held_out=False), more_training.part(held_out=False), members=1)
    gold = {name: each for name, each in corpora.items() if name.startswith(CALIBRATED_ON)}
    held_out = training_set(gold, lexicon).part(held_out=True)
    models = {"linear": (LINEAR, linear), "default": (NETWORK, distil(ensemble, training))}
    for (name, (learner, linker)), twin in zip(models.items(), twins, strict=True):
        linker = calibrate(replace(linker, blend=BLEND), replace(twin, blend=BLEND), held_out)
        Model("en", ENTITY_FEATURES, learner, lexicon.description, linker, THRESHOLD).save(
            bundled_path(name, "en")
        )


if __name__ == "__main__":
    main()
