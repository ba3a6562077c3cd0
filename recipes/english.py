"""Rebuilds the bundled English models, `linear` and `default`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from fastcoref.corpus.conllu import read_conllu
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.sources import find_sources
from fastcoref.languages.english import ENGLISH
from fastcoref.learn.network import Settings
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.resolver.analysis import Analysis, analyse
from fastcoref.resolver.entity_model import LINEAR, NETWORK, EntityModel
from fastcoref.resolver.models import ENTITY_FEATURES, Model, bundled_path
from fastcoref.resolver.trace import group_starts, shortlisted
from fastcoref.resolver.vectors import no_vectors
from fastcoref.training.corpora import read_corpus
from fastcoref.training.entity import BLEND, Lessons, add_network, calibrate, fit_linear
from fastcoref.training.labels import Judged, together
from fastcoref.training.train import THRESHOLD
from recipes.model_labels import model_labelled
from recipes.paths import DATA

TEACHER, TEACHER_MEMBERS = Settings(epochs=12, rate=0.003, decay=1.0, feature_dropout=0.15), 5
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


def english_lessons(lexicon: Lexicon, with_model_labels: bool = True) -> Lessons:
    gum = DATA / "gum-train.conllu.zst"
    litbank = read_corpus(DATA / "litbank-train.spacy.conllu.zst", partial=True)
    # LitBank labels "it" and "they" only for people and places, which would teach that they mean those.
    people = keys_of(form for form, pronoun in ENGLISH.pronouns.items() if pronoun.group in ("he", "she"))
    weighted = [
        (read_corpus(gum), 0.6),
        (read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"), 0.6),
        (replace(litbank, judged=litbank.judged & np.isin(litbank.batch.key, people)), 0.4),
        (read_corpus(DATA / "gap-development.tsv"), 0.8),
        *((corpus, 0.4) for corpus in (model_labelled() if with_model_labels else ())),
    ]
    corpora, weights = zip(*weighted, strict=True)
    return Lessons(corpora, ENGLISH, lexicon, weights)


def fit_teacher(lessons: Lessons, members: int) -> tuple[EntityModel, EntityModel]:
    linear = fit_linear(lessons)
    return linear, add_network(linear, lessons.judge(linear), no_vectors(), TEACHER, members)


def distil(teacher: EntityModel, lessons: Lessons) -> EntityModel:
    """One network that imitates the average of several, on the training texts and on unlabelled ones."""
    parts = []
    for analysis in chain(lessons.analyses * 3, _unlabelled()):
        trace = teacher.read(analysis, lessons.lexicon, traced=True).trace
        trace = trace[shortlisted(trace)]
        starts = group_starts(trace)
        was_rescored = np.logical_or.reduceat(trace["probability"] != trace["first_pass"], starts[:-1])
        trace = trace[np.repeat(was_rescored, np.diff(starts))]
        parts.append(Judged(trace, trace["probability"].copy(), np.ones(was_rescored.sum(), np.float32)))
    return add_network(teacher, together(parts), teacher.vectors, STUDENT, members=1)


def _unlabelled() -> Iterator[Analysis]:
    for source in find_sources([DATA / "parsed"]):
        with source.open() as stream:
            for batch in islice(read_conllu(stream), 15 if "wikipedia" in source.name else None):
                yield analyse(batch, ENGLISH)


def main() -> None:
    lexicon = open_lexicon()
    lessons = english_lessons(lexicon)
    linear, teacher = fit_teacher(lessons, TEACHER_MEMBERS)
    twins = fit_teacher(lessons.part(held_out=False), members=1)
    # GAP's cases were picked for being hard, and the model's labels are not gold.
    held_out = Lessons(lessons.part(held_out=True).corpora[:3], ENGLISH, lexicon)
    models = {"linear": (LINEAR, linear), "default": (NETWORK, distil(teacher, lessons))}
    for (name, (learner, linker)), twin in zip(models.items(), twins, strict=True):
        linker = calibrate(replace(linker, blend=BLEND), replace(twin, blend=BLEND), held_out)
        Model("en", ENTITY_FEATURES, learner, lexicon.description, linker, THRESHOLD).save(
            bundled_path(name, "en")
        )


if __name__ == "__main__":
    main()
