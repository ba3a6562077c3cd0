"""Rebuilds the classifier of entity types from GUM's labels, and prints its accuracy on GUM dev.

    python -m recipes.resolver.entity_types

A word's scores are learnt as a linear function of its vector in spaCy's `en_core_web_lg`, so that they reach
words which GUM lacks. The file holds the scores, and no vectors.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
import scipy.optimize
import scipy.sparse
import scipy.special
from numpy.typing import NDArray
from xopen import xopen

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import pos
from fastcoref.io.sources import find_sources
from fastcoref.jit import kernel
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.knowledge.vectors import UNIT, word_vectors
from fastcoref.resolver.mentions import entity_types
from fastcoref.resolver.mentions.entity_types import (
    DESCRIBED_AS,
    FEATURES,
    FIRST_WORD,
    LAST_WORD,
    feature_key,
)
from fastcoref.resolver.mentions.evidence import gather_evidence
from fastcoref.resolver.mentions.labels import OTHER, PERSON, TYPES, label_mentions
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.books import read_books
from recipes.resolver.trees import reparsed, reparsed_by_folds

NAMES, NOUNS = 60_000, 20_000  # the commonest words that get scores
NOUNS_IN_NAMES = 6_000  # of those nouns
# Each is a feature and whether it is a name's, with the share of those words that it keeps scores for.
BY_VECTOR = {
    (LAST_WORD, True): 1.0,
    (FIRST_WORD, True): 0.3,
    (LAST_WORD, False): 1.0,
}
KEY_VARIANCE, WORD_VARIANCE, VECTOR_VARIANCE = 0.4, 0.15, 2.5  # of the weights' priors
NOUN_WEIGHT, BOOK_WEIGHT = 0.3, 0.5  # of an example, beside one of GUM's names
WORDLESS_WEIGHT = 0.15  # of a copy of each example without its words, as another language has it
BOOK_USES = 3  # of each spelling
FEWEST_EXAMPLES = 4  # of a key that is kept for its own sake

_OPENING = re.compile(r"\(([^()\-]+)-(\w+)")
_UNLABELLED = -1


class Examples(NamedTuple):
    keys: NDArray[np.uint64]  # a row for each
    types: NDArray[np.int64]
    weights: NDArray[np.float64]
    is_name: NDArray[np.bool_]


class Vectors(NamedTuple):
    keys: NDArray[np.uint64]  # of one feature, in rising order
    values: NDArray[np.float32]  # the unit vector of each one's word

    def among(self, keys: NDArray[np.uint64]) -> "Vectors":
        is_kept = np.isin(self.keys, keys)
        return Vectors(self.keys[is_kept], self.values[is_kept])


class Layout(NamedTuple):
    """Turns parameters into scores: some keys have their own, and each Vectors has a projection."""

    own: NDArray[np.uint64]
    by_vector: list[Vectors]
    keys: NDArray[np.uint64]  # all of them

    @classmethod
    def of(cls, own: NDArray[np.uint64], by_vector: list[Vectors]) -> "Layout":
        return cls(own, by_vector, np.unique(np.concatenate([own, *(each.keys for each in by_vector)])))

    @property
    def sizes(self) -> list[int]:
        return [len(self.own), *(each.values.shape[1] for each in self.by_vector)]

    def scores(self, parameters: np.ndarray) -> np.ndarray:
        direct, *projections = np.split(parameters.reshape(-1, len(TYPES)), np.cumsum(self.sizes)[:-1])
        scores = np.zeros((len(self.keys), len(TYPES)))
        scores[self.keys.searchsorted(self.own)] = direct
        for vectors, projection in zip(self.by_vector, projections, strict=True):
            scores[self.keys.searchsorted(vectors.keys)] += vectors.values @ projection.astype(np.float32)
        return scores

    def gradient(self, by_key: np.ndarray) -> np.ndarray:
        projections = (
            vectors.values.T @ by_key[self.keys.searchsorted(vectors.keys)].astype(np.float32)
            for vectors in self.by_vector
        )
        return np.concatenate([by_key[self.keys.searchsorted(self.own)], *projections]).ravel()


def gold_types(corpus: GoldCorpus, split: str) -> NDArray[np.int64]:
    """For each word of GUM, the type of the shortest mention that it heads."""
    opened, row = {}, 0
    with xopen(DATA / f"gum-{split}.conllu.zst", threads=0) as lines:
        for fields in (line.split("\t") for line in lines):
            if fields[0].isdigit():
                entity = fields[9].partition("Entity=")[2].partition("|")[0]
                opened[row] = [name for _, name in _OPENING.findall(entity)]
                row += 1
    gold, types = corpus.gold, np.full(len(corpus.batch), _UNLABELLED)
    heads = gold.head_of(gold.first, gold.last)
    for mention in np.lexsort((-gold.last, gold.first)).tolist():  # in the order in which they open
        if names := opened[int(gold.first[mention])]:
            name = names.pop(0)
            types[heads[mention]] = TYPES.index(name) if name in TYPES else OTHER
    return types


def _described(batch: object) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The names and nouns of a batch, their labels and their features."""
    evidence = gather_evidence(analyse(batch, ENGLISH), open_lexicon())  # type: ignore[arg-type]
    mentions = evidence.analysis.mentions
    indices = np.flatnonzero(np.isin(mentions["kind"], (NAME, NOUN))).astype(np.int32)
    labels, keys = label_mentions(evidence.analysis, indices), np.zeros((len(indices), FEATURES), np.uint64)
    entity_types.describe_all(evidence.text, indices, labels, keys)
    return mentions[indices], labels, keys


def gum_examples(corpus: GoldCorpus, split: str, weight: float) -> Examples:
    """An example weighs less the more often its name comes, since the types of entities are what counts."""
    mentions, labels, keys = _described(corpus.batch)
    types, is_name = (
        gold_types(corpus, split)[corpus.gold.head_of(labels["first"], labels["last"])],
        mentions["kind"] == NAME,
    )
    _, places, counts = np.unique(labels["key"], return_inverse=True, return_counts=True)
    weights = weight * np.where(is_name, 1, NOUN_WEIGHT) / np.sqrt(counts[places])
    return Examples(*(column[types != _UNLABELLED] for column in (keys, types, weights, is_name)))


def book_examples() -> Iterator[Examples]:
    """The names of the novels' characters. GUM has little fiction."""
    for book in read_books("train"):
        mentions, labels, keys = _described(book.batch)
        seen: Counter[int] = Counter()
        chosen = []
        for place in np.flatnonzero(mentions["kind"] == NAME).tolist():
            seen[key := int(labels["key"][place])] += 1
            if seen[key] <= BOOK_USES and book.characters_named(*labels[["first", "last"]][place].item()):
                chosen.append(place)
        weights = np.full(len(chosen), BOOK_WEIGHT / BOOK_USES)
        yield Examples(keys[chosen], np.full(len(chosen), PERSON), weights, np.ones(len(chosen), bool))


def commonest_words() -> dict[int, list[str]]:
    """The spellings of the proper and the common nouns of the unlabelled corpora, the commonest first."""
    counts: dict[int, Counter[int]] = {pos.PROPN: Counter(), pos.NOUN: Counter()}
    spellings: dict[int, dict[int, str]] = {tag: {} for tag in counts}
    for source in find_sources([DATA / "parsed"]):
        with source.open() as stream:
            for batch in read_conllu(stream):
                for tag, known in spellings.items():
                    rows = np.flatnonzero(batch.pos == tag)
                    keys, firsts = np.unique(batch.key[rows], return_index=True)
                    counts[tag].update(keys.tolist())
                    for key, row in zip(keys.tolist(), rows[firsts].tolist(), strict=True):
                        if key not in known:
                            known[key] = batch.form(row)
    return {tag: [spellings[tag][key] for key, _ in counts[tag].most_common()] for tag in counts}


@kernel
def _feature_keys(language: np.uint64, feature: int, is_name: bool, keys: NDArray[np.uint64]) -> None:
    for at in range(len(keys)):
        keys[at] = feature_key(language, feature, is_name, keys[at])


def vector_features() -> Iterator[Vectors]:
    """One for each of BY_VECTOR."""
    import spacy

    vocabulary = spacy.load(
        "en_core_web_lg", exclude=["tok2vec", "tagger", "parser", "ner", "lemmatizer"]
    ).vocab
    words = commonest_words()
    names = list(islice(filter(vocabulary.has_vector, words[pos.PROPN]), NAMES))
    nouns = list(islice(filter(vocabulary.has_vector, map(str.lower, words[pos.NOUN])), NOUNS))
    for (feature, is_name), share in BY_VECTOR.items():
        own = names if is_name else nouns
        chosen = own[: int(share * len(own))] + nouns[:NOUNS_IN_NAMES] * is_name
        keys = np.array([key_of(word) for word in chosen], np.uint64)
        _feature_keys(np.uint64(key_of(ENGLISH.code)), feature, is_name, keys)
        keys, firsts = np.unique(keys, return_index=True)
        vectors = np.array([vocabulary.get_vector(chosen[at]) for at in firsts.tolist()])
        yield Vectors(keys, vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _indicators(keys: NDArray[np.uint64], known: NDArray[np.uint64]) -> scipy.sparse.csr_array:
    rows, _ = np.nonzero(is_known := np.isin(keys, known))
    return scipy.sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, known.searchsorted(keys[is_known]))), (len(keys), len(known))
    )


def fit(examples: Examples, by_vector: list[Vectors]) -> tuple[NDArray[np.uint64], NDArray[np.float64]]:
    """Multinomial logistic regression. Returns keys and their scores."""
    wordless = examples.keys * (np.arange(FEATURES) < LAST_WORD)
    weights = np.append(examples.weights, WORDLESS_WEIGHT * examples.weights)
    truth = np.eye(len(TYPES))[np.tile(examples.types, 2)]
    distinct, counts = np.unique(examples.keys, return_counts=True)
    own = distinct[counts >= FEWEST_EXAMPLES]
    layout = Layout.of(own, [each.among(distinct) for each in by_vector])
    matrix = _indicators(np.concatenate([examples.keys, wordless]), layout.keys)
    is_word = np.isin(own, examples.keys[:, [LAST_WORD, FIRST_WORD, DESCRIBED_AS, entity_types.GOVERNOR]])
    variances = np.full(sum(layout.sizes), VECTOR_VARIANCE)
    variances[: len(own)] = np.where(is_word, WORD_VARIANCE, KEY_VARIANCE)

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        logs = scipy.special.log_softmax(matrix @ layout.scores(parameters), axis=1)
        gradient = layout.gradient(matrix.T @ (weights[:, None] * (np.exp(logs) - truth)))
        pull = parameters / np.repeat(variances, len(TYPES))
        return float(parameters @ pull / 2 - weights @ (logs * truth).sum(axis=1)), gradient + pull

    start = np.zeros(len(variances) * len(TYPES))
    best = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    whole = Layout.of(own, by_vector)
    return whole.keys, whole.scores(best)


def main() -> None:
    gum = DATA / "gum-train.conllu.zst"
    parses = (
        (read_corpus(gum), 0.3),
        (read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"), 0.3),
        (reparsed_by_folds(), 0.6),
    )
    parts = [*(gum_examples(corpus, "train", weight) for corpus, weight in parses), *book_examples()]
    keys, scores = fit(Examples(*map(np.concatenate, zip(*parts, strict=True))), list(vector_features()))
    stored = np.round(scores * UNIT).clip(-127, 127).astype(np.int8)
    entity_types.save_types(word_vectors(keys, stored))

    dev = gum_examples(reparsed(read_corpus(DATA / "gum-dev.conllu.zst")), "dev", 1.0)
    is_right = (_indicators(dev.keys, keys) @ stored.astype(np.float32)).argmax(axis=1) == dev.types
    for kind, chosen in (("names", dev.is_name), ("nouns", ~dev.is_name)):
        share = is_right[chosen].mean()
        print(f"GUM dev, our trees: {share:.1%} of {chosen.sum():,} {kind} have the right type")


if __name__ == "__main__":
    main()
