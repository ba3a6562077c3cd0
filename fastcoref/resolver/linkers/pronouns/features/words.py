"""The words whose vectors the network sees."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.languages.vocabulary import PERSON_TOKEN
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.pronoun import neighbour

PRONOUN_WORDS = 4
CANDIDATE_WORDS = 2


@part
def _key(words: np.ndarray, row: int) -> np.uint64:
    """Vectors of "he" and "she" would let stereotypes in."""
    return np.uint64(0) if words[row].token == PERSON_TOKEN else words[row].key


@part
def pronoun_words(text: Discourse, setting: np.record, keys: NDArray[np.uint64]) -> None:
    keys[0] = _key(text.words, text.words[setting.row].head)
    keys[1] = _key(text.words, setting.clause)
    keys[2] = _key(text.words, neighbour(text.words, setting.row, -1))
    keys[3] = _key(text.words, neighbour(text.words, setting.row, 1))


@part
def candidate_words(text: Discourse, index: int, keys: NDArray[np.uint64]) -> None:
    noun = text.mentions[text.entities[text.entities[index].root].noun]
    keys[0] = text.types[noun.type].last if noun.type >= 0 else _key(text.words, noun.head)
    keys[1] = _key(text.words, text.words[text.mentions[index].head].head)
