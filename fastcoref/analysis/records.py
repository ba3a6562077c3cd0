"""The resolver's record types. `records.pxd` mirrors those that Cython fills.

Every array of words or mentions ends with one blank record, so that -1, "none", can be looked up like any
other index.
"""

import numpy as np

WORD = np.dtype(
    [
        ("key", np.uint64),
        ("children", np.uint64),  # a bit for each relation among its dependents
        ("head", np.int32),
        ("left", np.int32),  # the ends of its subtree
        ("right", np.int32),
        ("subject", np.int32),  # its own or the understood one; for a relative pronoun, the noun
        ("object", np.int32),
        ("sentence", np.int32),
        ("mention", np.int32),  # the one that it heads; of two, the coordination
        ("classes", np.uint32),  # bits of `word_class`
        ("flags", np.uint16),
        ("pos", np.uint8),
        ("rel", np.uint8),
        ("ner", np.uint8),
        ("token", np.uint8),  # see `languages.vocabulary`
        ("marker", np.uint8),  # the token of its preposition or subordinator
        ("determiner", np.uint8),  # the token of its determiner or possessor
        ("depth", np.uint8),
        ("quoted", np.uint8),
        ("bracketed", np.uint8),
        ("agrees", np.uint8),  # the number that a predicate's finite verb shows: 0, SINGULAR or PLURAL
        ("gender", np.uint8),  # of a third-person pronoun
        ("case", np.uint8),
        ("commas", np.uint8),  # so far in its sentence
        ("paragraph", np.uint8),  # counts round, for differences only
    ],
    align=True,
)

MENTION = np.dtype(
    [
        ("modifiers", np.uint64),  # a hash of the words that narrow it down; 0 for none
        ("head", np.int32),
        ("first", np.int32),
        ("last", np.int32),
        ("sentence", np.int32),
        ("opening", np.int32),  # the first mention of its document
        ("type", np.int32),  # an index into the batch's distinct nouns and names
        ("same_last", np.int32),  # the nearest earlier mention with this one's last word at either end
        ("same_given", np.int32),  # likewise for its first word
        ("next_same", np.int32),  # the mention whose `same_last` it is
        ("kind", np.uint8),
        ("role", np.uint8),  # its relation; for a conjunct or an apposition, that of the whole phrase
        ("title", np.uint8),  # the classes MALE, FEMALE and PERSON of the words before a name
        ("conjunct", np.uint8),
        ("repeats", np.uint8),  # earlier mentions with its last word
        ("of_plural", np.uint8),  # it has a plural modifier with a preposition: "a lot of beaches"
    ],
    align=True,
)

# A distinct noun or name. The three keys of a single word are equal.
TYPE = np.dtype(
    [("whole", np.uint64), ("given", np.uint64), ("last", np.uint64), ("is_name", np.uint8)], align=True
)
