"""The bundled `word-gender` table: the four genders of a word as a common noun and as a word of a name.

Each question (plural? a person? a woman's name?) is asked of the corpus first. Logistic regression on
pretrained word vectors and spelling carries the answers over to rare words, and is the prior that a word's
own counts then move.
"""

import re
from dataclasses import dataclass
from itertools import compress

import numpy as np
import scipy.optimize
import scipy.sparse
import spacy
from numpy.typing import NDArray
from scipy.special import expit

from fastcoref.corpus.keys import keys_of
from fastcoref.languages import word_class
from fastcoref.languages.en.language import ENGLISH
from recipes.lexicon.accents import accented_spellings, unaccented
from recipes.lexicon.gendered_words import GENDERED, feminine_share
from recipes.lexicon.spelling import BUCKETS, spelling_buckets
from recipes.lexicon.word_evidence import Evidence

VECTORS = "en_core_web_lg"
SIZE = 150_000

_WORD = re.compile(r"[^\W\d_]{2,20}([-'.&][^\W\d_]+)*\.?|([a-z]\.){2,}")
_ACCENTED_NAMES = 2500  # the commonest given names get rows for their spellings with an accent
_MOST_TAUGHT = 50_000  # words that a regression learns from: those with the most evidence
_TAG_WEIGHT = 0.4  # of the name tagger's word in one document, against a reflexive pronoun's
_SINGULAR_THEY = 0.03
_PERSON_NOISE = {"noun": (0.25, 0.82), "name": (0.2, 0.7)}

Shares = NDArray[np.float64]


@dataclass(frozen=True)
class Words:
    texts: list[str]
    vectors: NDArray[np.float32]  # zeros where there is none
    spelling: scipy.sparse.csr_array

    def estimate(self, yes: Shares, no: Shares, prior_weight: float, balance: bool = False) -> Shares:
        """The share of `yes` for every word. With `balance`, as if yes and no were equally common."""
        total = yes + no
        rows = np.argsort(-total, kind="stable")[: min(np.count_nonzero(total > 0), _MOST_TAUGHT)]
        shares, weights = yes[rows] / total[rows], total[rows] / (total[rows] + prior_weight)
        boost = (weights @ (1 - shares)) / (weights @ shares) if balance else 1.0
        yes_weights, no_weights = weights * shares * boost, weights * (1 - shares)
        has_vector = np.asarray(self.vectors.any(axis=1))
        prior = np.empty(len(total))
        for users, width in ((has_vector, self.vectors.shape[1]), (~has_vector, 0)):
            teach = has_vector[rows] | (width == 0)
            vectors = self.vectors[:, :width]
            scores = _regress(vectors, self.spelling, rows[teach], yes_weights[teach], no_weights[teach])
            prior[users] = expit(scores[users])
        return (yes + prior_weight * prior) / (total + prior_weight)


def _regress(
    dense: np.ndarray, sparse: scipy.sparse.csr_array, rows: np.ndarray, yes: Shares, no: Shares
) -> Shares:
    """Every word's log odds, by logistic regression on the `rows` that have weights for yes and no."""
    width, taught_dense, taught_sparse = dense.shape[1], dense[rows], sparse[rows]

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = taught_dense @ point[:width].astype(np.float32) + taught_sparse @ point[width:]
        excess = (yes + no) * expit(scores) - yes
        gradient = np.concatenate([excess.astype(np.float32) @ taught_dense, excess @ taught_sparse])
        return yes @ np.logaddexp(0, -scores) + no @ np.logaddexp(
            0, scores
        ) + point @ point / 6, gradient + point / 3

    start = np.zeros(width + sparse.shape[1])
    best = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    return dense @ best[:width].astype(np.float32) + sparse @ best[width:]


def spelling_matrix(words: list[str]) -> scipy.sparse.csr_array:
    buckets = spelling_buckets(words)
    starts = np.arange(len(words) + 1) * buckets.shape[1]
    return scipy.sparse.csr_array(
        (np.full(buckets.size, 0.5), buckets.ravel(), starts), (len(words), BUCKETS)
    )


def _words(evidence: Evidence) -> tuple[dict[str, Words], NDArray[np.bool_]]:
    """The corpus's nouns and names with the vectors' capitalised words, and which are among the latter.

    As a noun a word has the vector of "apple", and as a name that of "Apple".
    """
    vocab = spacy.load(VECTORS, exclude=["tok2vec", "tagger", "parser", "senter", "ner", "lemmatizer"]).vocab
    row_of = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    capitalised = {word.lower(): row for word, row in reversed(row_of.items()) if word[:1].isupper()}
    names = {word for word in capitalised if word.isalpha()}
    texts = sorted(filter(_WORD.fullmatch, {*evidence.words, *names, *GENDERED}))
    plain = list(map(unaccented, texts))
    spelling, words = spelling_matrix(plain), {}
    table = vocab.vectors.data * (3 / (np.linalg.norm(vocab.vectors.data, axis=1, keepdims=True) + 1e-9))
    for kind, (first, second) in {"noun": (row_of, capitalised), "name": (capitalised, row_of)}.items():
        rows = np.array(
            [
                first.get(word) or first.get(bare) or second.get(word) or second.get(bare, -1)
                for word, bare in zip(texts, plain, strict=True)
            ]
        )
        words[kind] = Words(texts, table[rows] * (rows >= 0)[:, None], spelling)
    return words, np.array([word in names for word in texts])


def _sharpen(shares: Shares, low: float, high: float) -> Shares:
    """Shares below `low` and above `high` are what noise alone gives."""
    return np.interp(shares, [0, low, high, 1], [0.002, 0.03, 0.97, 0.998])


def _cleaned(yes: Shares, no: Shares, low: float, high: float) -> tuple[Shares, Shares]:
    share = _sharpen(yes / np.maximum(yes + no, 1e-9), low, high)
    return share * (yes + no), (1 - share) * (yes + no)


def _genders(plural: Shares, person: Shares, feminine: Shares, collective: Shares) -> Shares:
    he_or_she = (1 - plural) * person * (1 - _SINGULAR_THEY)
    it = (1 - plural) * (1 - person) * (1 - collective)
    return np.column_stack([he_or_she * (1 - feminine), he_or_she * feminine, it, 1 - he_or_she - it])


def word_gender(evidence: Evidence) -> tuple[list[str], NDArray[np.uint64]]:
    """The most useful words, and for each its eight columns in hundredths."""
    words, has_capital = _words(evidence)
    texts = words["noun"].texts
    keys, plain_keys = keys_of(texts), keys_of(map(unaccented, texts))
    gendered = np.isin(keys, keys_of(GENDERED))
    listed_person = gendered | np.isin(keys, keys_of(ENGLISH.classes[word_class.PERSON]))
    listed_collective = np.isin(keys, keys_of(ENGLISH.classes[word_class.COLLECTIVE]))
    by_meaning = np.array([feminine_share(word) for word in texts])

    def count(name: str) -> Shares:
        return evidence.of(name, keys) + (keys != plain_keys) * evidence.of(name, plain_keys)

    def person_share(kind: str) -> Shares:
        # A common word that is never called "who" or "he" is a thing.
        singulars = count(f"{kind}:uses") - count(f"{kind}:plural")
        people, things = count(f"{kind}:person"), count(f"{kind}:thing") + 0.004 * singulars
        if kind == "name":
            people += _TAG_WEIGHT * count("name:tagged-person")
            things += _TAG_WEIGHT * count("name:tagged-thing")
        return _sharpen(words[kind].estimate(*_cleaned(people, things, 0.3, 0.75), 5), *_PERSON_NOISE[kind])

    def genders(kind: str, person: Shares, feminine: Shares) -> Shares:
        uses, plurals = count(f"{kind}:uses"), count(f"{kind}:plural")
        plural = _sharpen(words[kind].estimate(plurals, uses - plurals, 2), 0.25, 0.7)
        person[listed_person if kind == "noun" else gendered] = 0.99
        plural[gendered] = 0.002
        they = words[kind].estimate(count(f"{kind}:they"), count(f"{kind}:it"), 10)
        collective = np.interp(they, [0, 0.45, 1], [0.005, 0.04, 0.8])
        collective[listed_collective] = np.maximum(they[listed_collective], 0.1)
        return _genders(plural, person, feminine, collective)

    names = words["name"]
    woman = names.estimate(*_cleaned(count("name:women"), count("name:men"), 0.08, 0.75), 4, balance=True)
    given = names.estimate(count("name:given"), count("name:surname"), 3)
    # A surname belongs to either sex, however many of its bearers the corpus has.
    by_name = 0.5 + (_sharpen(woman, 0.17, 0.83) - 0.5) * np.interp(given, [0.15, 0.55], [0, 1])
    # Many firms bear a person's name, and some people a month's or a place's. The text must be left to tell.
    firms = count("name:tagged-firm") + count("name:company") + np.minimum(count("name:it"), 5)
    firm = names.estimate(firms, count("name:tagged-person"), 10)
    firm *= np.interp(given, [0.5, 0.8], [1, 0.3])  # they are seldom named by a given name
    bearers = count("name:men") + count("name:women")
    least, most = np.interp(bearers, [1, 6], [0, 0.3]), np.interp(firm, [0.12, 0.5], [1, 0.3])
    as_name = genders("name", person_share("name").clip(least, most), np.where(gendered, by_meaning, by_name))
    as_noun = genders("noun", person_share("noun"), by_meaning)

    # Where a word is a name and nothing else, its lower case is a name typed carelessly.
    name_uses, noun_uses = count("name:uses"), count("noun:uses")
    named = words["noun"].estimate(name_uses, noun_uses, 1)
    only_name = np.interp(named, [0.85, 0.97], [0, 1]) * ~gendered
    as_noun += only_name[:, None] * (as_name - as_noun)
    # A role is a person with a capital too: "the President".
    role = np.interp(as_noun[:, :2].sum(axis=1), [0.7, 0.9], [0, 1]) * (as_name[:, :2].sum(axis=1) < 0.9)
    as_name += (role * (1 - only_name))[:, None] * (as_noun - as_name)

    # Beyond the corpus, the words worth their room are those that a word's default would get wrong.
    surprise = 2 * as_name[:, 1] + as_name[:, 0] + 2 * as_noun[:, :2].sum(axis=1) * (1 - only_name)
    has_vector = names.vectors.any(axis=1)
    usefulness = (name_uses + noun_uses) * np.where(has_vector, 1, 0.4) + surprise * has_capital
    ranked = np.argsort(-(usefulness + 100 * gendered), kind="stable")[:SIZE].tolist()
    rows = {texts[row]: row for row in ranked}
    is_given = (as_name[:, :2].max(axis=1) > 0.7) & ~gendered
    given_names = [texts[row] for row in ranked if is_given[row]][:_ACCENTED_NAMES]
    for spelling, name in accented_spellings(given_names, compress(texts, given > 0.5)):
        rows.setdefault(spelling, rows[name])
    return list(rows), np.rint(100 * np.hstack([as_noun, as_name])[list(rows.values())]).astype(np.uint64)


def sexed_nouns(words: list[str], table: NDArray[np.uint64]) -> tuple[list[str], NDArray[np.uint64]]:
    """Of `word_gender`'s words, the common nouns that name one sex, with their shares in hundredths."""
    women = np.rint([100 * feminine_share(word) for word in words])
    is_sexed = (women != 50) & (table[:, :2].sum(axis=1) > 50)
    is_sexed &= (table[:, 1] > table[:, 0]) == (women > 50)
    return list(compress(words, is_sexed)), np.column_stack([100 - women, women])[is_sexed].astype(np.uint64)
