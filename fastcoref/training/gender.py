"""Training the gender models on the nouns that labelled pronouns refer to (Bergsma, sections 4 and 5)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.optimize
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold
from fastcoref.corpus.tags import pos, rel
from fastcoref.gender.maxent import GenderMaxent, gather_clues, maxent_features
from fastcoref.gender.spelling import BUCKETS, spelling_buckets
from fastcoref.gender.svms import GenderSvms, normalise, source_counts, svm_features
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.examples import Examples
from fastcoref.learn.linear_classifiers import SQUARED_HINGE, fit_liblinear
from fastcoref.learn.maxent_ranker import fit_weights
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SOURCES, SURFACE
from fastcoref.training.gold_corpus import GoldCorpus

_VIEW_WEIGHTS = (0.7, 0.3, 0.05)  # see `train_maxent`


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


def _fit_maxent(
    features: np.ndarray,
    genders: NDArray[np.integer],
    noun_weights: np.ndarray | None = None,
    own: float = 0.1,
) -> NDArray[np.float64]:
    """Weights [gender, feature]: a part that the genders share, and a smaller one of each gender's own."""
    count, _, width = features.shape
    by_gender = (np.eye(4)[:, :, None] * features[:, :, None, :]).reshape(count, 4, -1)
    matrix = np.concatenate([features, by_gender], axis=2).reshape(4 * count, -1)
    variance = np.repeat([4.0, own], [width, 4 * width])
    labels = (genders[:, None] == np.arange(4)).ravel()
    weights = fit_weights(matrix, labels, np.arange(count + 1) * 4, variance, noun_weights, tolerance=1e-7)
    return weights[:width] + weights[width:].reshape(4, width)


def spelling_matrix(words: Sequence[str]) -> scipy.sparse.csr_array:
    buckets = spelling_buckets(words)
    starts = np.arange(len(words) + 1) * buckets.shape[1]
    return scipy.sparse.csr_array((np.ones(buckets.size), buckets.ravel(), starts), (len(words), BUCKETS))


def train_spelling(lexicon: Lexicon) -> NDArray[np.float16]:
    """Weights under which the words of `word-gender` predict their own rows."""
    words, rows = zip(*lexicon.table("word-gender").entries(), strict=True)
    matrix = spelling_matrix(words)
    shares = np.reshape(rows, (-1, 2, 4)) / 1000

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        guessed = normalise((matrix @ point.reshape(BUCKETS, 8)).reshape(-1, 2, 4))
        gradient = matrix.T @ (guessed - shares).reshape(-1, 8)
        return point @ point - (shares * np.log(guessed)).sum(), gradient.ravel() + 2 * point

    best = scipy.optimize.minimize(
        loss, np.zeros(8 * BUCKETS), jac=True, method="L-BFGS-B", options={"maxiter": 60}
    )
    return best.x.reshape(BUCKETS, 2, 4).astype(np.float16)


def train_maxent(
    nouns: Sequence[GenderedNoun], lexicon: Lexicon, spelling: NDArray[np.float16]
) -> GenderMaxent:
    """Each noun is seen as `lexicon` has it, as a lexicon with no counts has it, and with invented counts.

    `word-gender` was distilled from the bundled counts, so beside it they look idle. A user's counts are
    news, and the invented ones teach the model to heed them.
    """
    clues = gather_clues([noun.text for noun in nouns], lexicon, spelling)
    genders = np.array([noun.gender for noun in nouns])
    invented, invented_genders = _invent_counts(clues.counts.shape)
    views = (clues.counts, np.zeros_like(clues.counts), invented)
    features = np.concatenate([maxent_features(clues._replace(counts=counts)) for counts in views])
    labels = np.concatenate([genders, genders, invented_genders])
    return GenderMaxent(_fit_maxent(features, labels, np.repeat(_VIEW_WEIGHTS, len(nouns))), spelling)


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
