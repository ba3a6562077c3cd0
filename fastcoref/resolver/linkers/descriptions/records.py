"""What the linker knows as it reads: each mention's phrase, and the history of each entity so far."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.features.values import named
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.knowledge.nouns import Nouns
from fastcoref.resolver.scales import EVEN_ODDS

NEW = -1  # in place of a candidate: the mention opens an entity
LIKELY_PERSON = EVEN_ODDS

BARE, DEFINITE, DEMONSTRATIVE, POSSESSED, INDEFINITE, QUANTIFIED, PROPER, DEICTIC, NO_NOUN = range(9)
FORM = named(
    *("a bare noun", "definite", "demonstrative", "possessed", "indefinite", "quantified", "a name"),
    *("a bare demonstrative", "no noun"),
)

# How syntax ties a mention to an earlier one.
NO_TIE, APPOSITION, BRACKETS, NEIGHBOUR, COPULA, COMPLEMENT, ROLE, RELATIVE = range(8)
TIE = named("none", "apposition", "brackets", "next to it", "copula", "complement", "role", "relative clause")

# A set of words is a Bloom filter with one bit a word.
PHRASE = np.dtype(
    [
        ("head", np.uint64),  # the key of its noun, or of a name's last word
        ("text", np.uint64),  # a hash of its content words
        ("near", np.uint64),  # sets: the modifiers that narrow it down,
        ("far", np.uint64),  # its other content words,
        ("name", np.uint64),  # and the words of a name
        ("numbers", np.uint32),  # hashes, 0 for none
        ("title", np.uint32),
        ("office", np.uint32),  # "mayor" in "Mayor Reed" and "the mayor"
        ("word", np.int32),  # a row of `Nouns`
        ("possessor", np.int32),  # mentions
        ("partner", np.int32),
        ("next_pronoun", np.int32),  # the last that is linked to it directly; 0 for none
        ("pronouns", np.uint8, (4,)),  # those that lead to it, by gender
        ("tie", np.uint8),  # to `partner`
        ("form", np.uint8),
        ("plural", np.uint8),
        ("person", np.uint8),  # in steps of log odds
        ("sex", np.int8),  # from -CERTAIN_SEX, a man, to CERTAIN_SEX, a woman
        ("noun_class", np.uint8),
        ("adjective_class", np.uint8),
        ("name_type", np.uint8),  # a place in TYPES plus 1; 0 unless it is a name
        ("is_acronym", np.uint8),
        ("is_profiled", np.uint8),
    ],
    align=True,
)

# It holds at an entity's root in the table, and covers the mentions that have been read.
HISTORY = np.dtype(
    [
        ("words", np.uint64),  # sets: all its content words, and those of its names
        ("name_words", np.uint64),
        ("latest", np.int32),  # mentions: the latest,
        ("noun", np.int32),  # the one to which the next links,
        ("name", np.int32),  # and its fullest name, or -1
        ("next_pronoun", np.int32),  # the last that is linked to any of them directly
        ("size", np.int32),
        ("title", np.uint32),
        ("office", np.uint32),
        ("pronouns", np.int32, (4,)),
        ("person", np.uint8),
        ("sex", np.int8),
        ("noun_class", np.uint8),
        ("name_class", np.uint8),
    ],
    align=True,
)


class Text(NamedTuple):
    words: np.ndarray  # of records.WORD
    mentions: np.ndarray  # of records.MENTION
    types: np.ndarray  # of records.TYPE
    speakers: NDArray[np.uint64]  # by sentence
    nouns: Nouns
    phrases: np.ndarray  # of PHRASE; these two by mention
    entities: np.ndarray  # of HISTORY
    table: Table  # a draft
