"""What a ranker knows of single words: a vector, a cluster of like words, and a semantic class."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked
from fastcoref.jit import part
from fastcoref.languages.language import Language
from fastcoref.languages.noun_rules import NominalRules
from fastcoref.learn.features.values import named
from fastcoref.resolver.knowledge.vectors import WordVectors, word_vectors

# The names of the classes of `languages.noun_rules`.
CLASS = named(
    *("unlisted", "person", "animal", "time", "amount", "partitive", "organisation", "country or region"),
    *("town", "site", "work", "event", "product", "contrasting", "resuming"),
)

DIMENSIONS = 32
LENGTH = 120  # of a stored vector
MOST_CLUSTERS = 127


def nominal_rules(language: Language) -> NominalRules:
    return language.rules("nominals", NominalRules())


class Nouns(NamedTuple):
    """Each array has one more row than there are keys, of zeros, for a word that is not there."""

    traits: WordVectors  # of each word: its cluster, from 1, and its class
    vectors: NDArray[np.int8]


def new_nouns(keys: NDArray[np.uint64], traits: NDArray[np.int8], vectors: NDArray[np.int8]) -> Nouns:
    found, blank = word_vectors(keys, traits), ((0, 1), (0, 0))
    in_order = vectors[np.argsort(keys, kind="stable")]
    return Nouns(found._replace(values=np.pad(found.values, blank)), np.pad(in_order, blank))


def no_nouns() -> Nouns:
    return new_nouns(np.zeros(0, np.uint64), np.zeros((0, 2), np.int8), np.zeros((0, DIMENSIONS), np.int8))


def read_nouns(arrays: Mapping[str, np.ndarray]) -> Nouns:
    keys = checked(arrays, "word_keys", np.uint64, None)
    traits = checked(arrays, "word_traits", np.int8, len(keys), 2)
    if (traits < 0).any() or (traits[:, 1] >= CLASS.size).any():
        raise ValueError("a word has an impossible cluster or class")
    return new_nouns(keys, traits, checked(arrays, "word_vectors", np.int8, len(keys), DIMENSIONS))


def noun_arrays(nouns: Nouns) -> dict[str, np.ndarray]:
    keys, traits, _ = nouns.traits
    return {"word_keys": keys, "word_traits": traits[:-1], "word_vectors": nouns.vectors[:-1]}


@part
def similarity(nouns: Nouns, one: int, other: int) -> int:
    """The cosine of two words, in percent."""
    total = np.int32(0)
    for dimension in range(DIMENSIONS):
        product = np.int32(nouns.vectors[one, dimension]) * np.int32(nouns.vectors[other, dimension])
        total = np.int32(total + product)
    return int(total) * 100 // (LENGTH * LENGTH)
