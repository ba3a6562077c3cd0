"""Trains the ranker of speakers and hearers on LitBank's quotations and three corpora's "I" and "you".

python -m recipes.resolver.speakers
"""

import csv
from dataclasses import dataclass

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PARTICIPANT
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag
from fastcoref.languages import vocabulary
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.maxent_ranker import fit_weights
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.speakers.candidates import FEATURES
from fastcoref.resolver.linkers.speakers.participants import find_speech
from fastcoref.resolver.linkers.speakers.ranker import (
    BUNDLED,
    IDENTITY,
    LIKELY,
    SHAPE,
    VALUES,
    Trace,
    choose_parties,
    save_weights,
)
from fastcoref.resolver.linkers.speakers.scene import HEARER, NAMED, SPEAKER
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE
from fastcoref.resolver.loading import load_engine
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA

CORPORA = ("litbank-train.spacy", "gum-train", "tales-train.spacy")
ROUNDS = 3  # each learns from the history that the one before chose
FOLDS = 5
VARIANCE = 1.0
STRANGER_MARGIN = 2.0  # log odds by which a new hearer must lead: a "you" with no link is always missed


@dataclass(frozen=True)
class Material:
    corpus: GoldCorpus
    analysis: Analysis
    links: np.ndarray  # of all but the participants
    threshold: float
    said_by: NDArray[np.int64]  # for each row, a number for its annotated speaker, or -1

    def parties(self, quotations: np.ndarray) -> NDArray[np.int64]:
        """Each quotation's gold speaker and hearer: as annotated, else by its first "I" and "you"."""
        words, mentions, entity_at = self.analysis.words, self.analysis.mentions, self.corpus.chains.entity_at
        rows = mentions["head"][mentions["kind"] == PARTICIPANT]
        rows = rows[
            ~np.isin(words["key"][rows], keys_of(ENGLISH.first_person_plural)) & (entity_at[rows] >= 0)
        ]
        parties = np.empty((len(quotations), 2), np.int64)
        for role, token in ((SPEAKER, vocabulary.FIRST_TOKEN), (HEARER, vocabulary.SECOND_TOKEN)):
            own = np.append(rows[words["token"][rows] == token], len(words) - 1)
            first = own[own.searchsorted(quotations["first"])]
            parties[:, role] = np.where(first <= quotations["last"], entity_at[first], -1)
        # The table's speakers have ids of their own. Each is the entity of most of its tags and its "I".
        speakers = self.said_by[quotations["first"] + 1]
        tags = np.where(quotations["tag_kind"] >= SAID_BEFORE, mentions["head"][quotations["tag"]], -1)
        for speaker in set(speakers.tolist()) - {-1}:
            own = speakers == speaker
            votes = np.append(parties[own, SPEAKER], entity_at[tags[own]])
            if (votes >= 0).any():
                parties[own, SPEAKER] = np.bincount(votes[votes >= 0]).argmax()
        return parties


def prepare(engine: Engine, name: str) -> Material:
    corpus = read_corpus(DATA / f"{name}.conllu.zst", partial=not name.startswith("gum"))
    analysis = engine.analyse(corpus.batch)
    links = engine.link(analysis)
    return Material(corpus, analysis, links, engine.threshold, _said_by(corpus, name))


def _said_by(corpus: GoldCorpus, name: str) -> NDArray[np.int64]:
    batch, said_by = corpus.batch, np.full(len(corpus.batch), -1)
    if not name.startswith("litbank"):
        return said_by
    speakers: dict[tuple[int, str], int] = {}
    widths = [len(batch.form(row)) for row in range(len(batch))] + (batch.flags & flag.NO_SPACE == 0) * 1
    starts = np.cumulative_sum(widths, include_initial=True)
    with (DATA / f"{name.removesuffix('.spacy').replace('-', '-quotes-')}.tsv").open(
        encoding="utf-8"
    ) as table:
        for line in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            document = corpus.document_ids.index(line["document"])
            offsets = starts[corpus.document_rows[document]] + np.array([line["start"], line["end"]], int)
            speaker = speakers.setdefault((document, line["speaker"]), len(speakers))
            said_by[slice(*starts.searchsorted(offsets))] = speaker
    return said_by


Choices = tuple[NDArray[np.uint8], NDArray[np.bool_], NDArray[np.int64], NDArray[np.int32]]


def _majorities(roots: NDArray[np.int32], entities: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each person, the gold entity of most of the mentions that share its root."""
    pairs, counts = np.unique(np.column_stack([roots, entities])[entities >= 0], axis=0, return_counts=True)
    pairs, found = pairs[counts.argsort(kind="stable")], np.full(len(roots), -1)
    found[pairs[:, 0]] = pairs[:, 1]
    return found[roots]


def choices(material: Material, weights: NDArray[np.float32]) -> list[Choices]:
    """By question: the candidates' features and labels, and each choice's size and document."""
    links = material.links.copy()
    scene, quotations, _, strangers = find_speech(material.analysis, links, material.threshold, True)
    parties, tagged = material.parties(quotations), quotations["tag_kind"] >= SAID_BEFORE
    entities = np.full(len(scene.people), -1)
    entities[: len(scene.mentions)] = material.corpus.chains.entity_at[scene.mentions["head"]]
    subjects = entities[quotations["tag"]]
    parties[:, SPEAKER] = np.where(tagged & (subjects >= 0), subjects, parties[:, SPEAKER])
    roots = scene.people["root"].copy()
    while (roots != roots[roots]).any():
        roots = roots[roots]
    is_nameless = scene.people["signs"][roots[quotations["tag"]]] & NAMED == 0
    majorities = _majorities(roots, entities)

    found = {}
    for role in (SPEAKER, HEARER):
        trace = Trace.blank(len(quotations))
        choose_parties(scene, quotations, role, strangers[role], weights, LIKELY, links, trace)
        for known in (entities, majorities):
            known[strangers[role] :][: len(quotations)] = parties[:, role]
        places = np.arange(trace.found.shape[1])
        listed = (places < trace.counts[:, None]) & (trace.found["root"] >= 0) & (parties[:, role, None] >= 0)
        questions = {role: listed}
        if role == SPEAKER:
            questions = {SPEAKER: listed & ~tagged[:, None], IDENTITY: listed & tagged[:, None]}
        for question, rows in questions.items():
            known = majorities if question == IDENTITY else entities
            right = (known[trace.found["person"]] == parties[:, role, None]) & rows & (places > 0)
            if question == IDENTITY:  # the tag's own entity, which comes first, is right if no other is
                right[:, 1] = (right[:, 1] & ~is_nameless) | ~right[:, 2:].any(axis=1)
            right[:, 0] = ~right.any(axis=1)
            asked = rows.any(axis=1)
            sizes, documents = rows.sum(axis=1)[asked], quotations["document"][asked]
            found[question] = trace.rows["values"][rows], right[rows], sizes, documents
    return [found[question] for question in sorted(found)]


def fit(
    features: NDArray[np.uint8], labels: NDArray[np.bool_], sizes: np.ndarray, used: np.ndarray
) -> np.ndarray:
    """A feature's value 0 weighs nothing."""
    rows, columns = np.nonzero(features)
    shape = len(features), SHAPE[1] * VALUES
    matrix = scipy.sparse.csr_array(
        (np.ones(len(rows)), (rows, columns * VALUES + features[rows, columns])), shape
    )
    starts = np.cumulative_sum(sizes, include_initial=True)
    return fit_weights(matrix, labels, starts, VARIANCE, used * 1.0, tolerance=1e-5).reshape(SHAPE[1:])


def train(materials: list[Material], held_out: int = -1) -> NDArray[np.float32]:
    """`held_out` is the fold of documents that is left out."""
    weights = np.zeros(SHAPE, np.float32)
    for _ in range(ROUNDS):
        for question, parts in enumerate(zip(*(choices(each, weights) for each in materials), strict=True)):
            features, labels, sizes, documents = map(np.concatenate, zip(*parts, strict=True))
            weights[question] = fit(features, labels, sizes, documents % FOLDS != held_out)
    weights[HEARER, list(FEATURES.features).index("somebody_new"), 1:] -= STRANGER_MARGIN
    return weights


def main() -> None:
    engine = load_engine(mentions="all")
    save_weights(train([prepare(engine, name) for name in CORPORA]), BUNDLED)


if __name__ == "__main__":
    main()
