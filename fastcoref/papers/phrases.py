"""What both feature sets ask about a noun phrase."""

import numpy as np

from fastcoref.analysis.kinds import COORDINATION, PRONOUN
from fastcoref.corpus.tags import flag
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, PLURAL

UNKNOWN_NUMBER, ONE, MANY = range(3)

_NEARBY = 6  # words


@part
def number_of(words: np.ndarray, mention: np.record) -> int:
    word = words[mention.head]
    if mention.kind == PRONOUN:
        return UNKNOWN_NUMBER if word.gender == ANY else MANY if word.gender == PLURAL else ONE
    if mention.kind == COORDINATION or word.flags & flag.PLURAL or word.classes & word_class.PLURAL_WORD:
        return MANY
    return ONE


@part
def determiner_classes(words: np.ndarray, mention: np.record) -> int:
    """The word classes of the head and of its dependents just before it, among them its determiner."""
    classes = words[mention.head].classes
    for row in range(max(mention.first, mention.head - _NEARBY), mention.head):
        if words[row].head == mention.head:
            classes |= words[row].classes
    return classes
