"""Trains gender classifiers on the nouns that labelled pronouns refer to (Bergsma, sections 4 and 5)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold
from fastcoref.corpus.tags import pos, rel
from fastcoref.gender.svms import GenderSvms, source_counts, svm_features
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.examples import Examples
from fastcoref.learn.linear_classifiers import SQUARED_HINGE, fit_liblinear
from fastcoref.learn.maxent_ranker import fit_weights
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SOURCES, SURFACE
from fastcoref.training.gold_corpus import GoldCorpus

_SHARED_VARIANCE, _OWN_VARIANCE = 4.0, 0.1  # of the weights of Platt's scaling


class GenderedNoun(NamedTuple):
    text: str  # with the rest of its name
    gender: int  # the pronoun's, in this one context
    document: int


def gendered_nouns(corpus: GoldCorpus) -> list[GenderedNoun]:
    """Each noun that is the closest antecedent of a pronoun, unless it heads a coordination."""
    batch, gold = corpus.batch, corpus.gold
    mentions = np.unique(np.column_stack([gold.entity, gold.head_of(gold.first, gold.last)]), axis=0)
    pairs = np.column_stack([mentions[:-1, 1], mentions[1:, 1]])[mentions[:-1, 0] == mentions[1:, 0]]
    usable = np.isin(batch.pos, (pos.NOUN, pos.PROPN))
    usable[batch.head[(batch.rel == rel.CONJ) & (batch.head >= 0)]] = False
    names: dict[int, list[int]] = {}
    for row in np.flatnonzero(batch.rel == rel.FLAT).tolist():
        names.setdefault(int(batch.head[row]), []).append(row)
    document_rows = batch.sentence_starts[batch.document_starts]
    nouns = []
    for noun, following in pairs[usable[pairs[:, 0]]].tolist():
        if pronoun := ENGLISH.pronouns.get(fold(batch.form(following))):
            text = " ".join(map(batch.form, [noun, *names.get(noun, [])]))
            nouns.append(
                GenderedNoun(text, pronoun.gender, int(document_rows.searchsorted(noun, "right")) - 1)
            )
    return nouns


def fit_svms(features: NDArray[np.float32], genders: NDArray[np.integer]) -> GenderSvms:
    """From features by noun and gender, each gender's SVM against the other three."""
    count, _, width = features.shape
    svms = [
        fit_liblinear(
            Examples(features[:, gender], genders == gender, np.arange(count + 1), np.zeros(width, np.int32)),
            SQUARED_HINGE,
        )
        for gender in range(4)
    ]
    weights, biases = np.array([svm.weights for svm in svms]), np.array([svm.bias for svm in svms])
    decisions = (features * weights).sum(axis=2) + biases
    slopes, offsets = _fit_maxent(np.stack([decisions, np.ones((count, 4))], axis=2), genders).T
    return GenderSvms(weights, biases, slopes, offsets)


def train_svms(nouns: Sequence[GenderedNoun], lexicon: Lexicon) -> GenderSvms:
    counts = source_counts(text_keys([noun.text for noun in nouns]), lexicon)
    return fit_svms(svm_features(counts), np.array([noun.gender for noun in nouns]))


def train_portable_svms(nouns: Sequence[GenderedNoun], lexicon: Lexicon) -> GenderSvms:
    """SVMs for any lexicon: a user's may hold only the parsed sources, the surface ones, or just one."""
    counts = source_counts(text_keys([noun.text for noun in nouns]), lexicon)
    genders = np.array([noun.gender for noun in nouns])
    parsed = np.arange(counts.shape[1]) < 4 * SURFACE
    invented, invented_genders = _invent_counts((len(nouns) // 2, 1, len(SOURCES), 4))
    views = [counts, counts, counts * parsed, counts * ~parsed, invented.reshape(len(invented), -1)]
    return fit_svms(svm_features(np.concatenate(views)), np.concatenate([*[genders] * 4, invented_genders]))


def _fit_maxent(features: np.ndarray, genders: NDArray[np.integer]) -> NDArray[np.float64]:
    """Weights [gender, feature]: a part that the genders share, and a smaller one of each gender's own."""
    count, _, width = features.shape
    by_gender = (np.eye(4)[:, :, None] * features[:, :, None, :]).reshape(count, 4, -1)
    matrix = np.concatenate([features, by_gender], axis=2).reshape(4 * count, -1)
    variance = np.repeat([_SHARED_VARIANCE, _OWN_VARIANCE], [width, 4 * width])
    labels = (genders[:, None] == np.arange(4)).ravel()
    weights = fit_weights(matrix, labels, np.arange(count + 1) * 4, variance, None, tolerance=1e-7)
    return weights[:width] + weights[width:].reshape(4, width)


def _invent_counts(shape: tuple[int, ...]) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """For each noun a gender drawn at random, and 3 to 300 matches in one source that nearly all have it."""
    count, _, sources, _ = shape
    random = np.random.default_rng(0)
    genders = random.integers(4, size=count)
    sizes = np.rint(3 * 100 ** random.random(count)).astype(int)
    counts = np.zeros(shape, np.uint64)
    counts[np.arange(count), 0, random.integers(sources, size=count)] = random.multinomial(
        sizes, 0.96 * np.eye(4)[genders] + 0.01
    )
    return counts, genders
