"""What the search knows as it reads: the text, and the history of each entity in it so far.

A history follows the search's own best guesses, which is what its features need. It decides nothing: the
search only proposes, and the decoder may choose otherwise.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.mentions.spellings import Names

# A record for each mention. `root` is every mention's own; the other fields hold at an entity's root.
HISTORY = np.dtype(
    [
        ("root", np.int32),  # -1 until the mention is read
        ("last", np.int32),  # the mention that stands for it as a candidate
        ("previous", np.int32),  # the one before that
        ("noun", np.int32),  # the latest that is not a pronoun, or -1
        ("name", np.int32),  # any that is a name, or -1
        ("subject", np.int32),  # the latest that is a subject
        ("speech", np.int32),  # the latest that is the subject of a verb of saying
        ("by_voice", np.int32, (2,)),  # the latest outside quotation marks, and inside
        ("salience", np.float32),  # as of `last`
        ("size", np.uint8),
        ("subjects", np.uint8),
        ("pronouns", np.uint8, (5,)),  # by gender
        ("votes", np.uint8, (5,)),  # the most that any of its nouns has; see `mentions.votes`
        ("rank", np.uint8),  # that of its most telling mention
        ("person", np.uint8),  # these three in steps of log odds
        ("thing", np.uint8),
        ("plural", np.uint8),
        ("named_person", np.uint8),  # likewise by the classifier of types, plus 1; 0 if it has no name
        ("sex", np.int8),  # from -CERTAIN_SEX, a man, to CERTAIN_SEX, a woman
        ("accessibility", np.uint16),  # by its nouns alone
        ("weakest", np.uint8),  # the least sure of the choices made since `noun`, in steps of log odds
    ],
    align=True,
)

PRONOUN_RANK, NOUN_RANK, NAME_RANK = range(3)

# What surrounds the pronoun being resolved. Entities are given by their roots, -1 for none.
SETTING = np.dtype(
    [
        (name, np.int32)
        for name in (
            "pronoun",  # a mention
            "row",
            "gender",
            "case",
            "clause",  # the row of its predicate
            "subject",  # entities: the subject and object of that clause,
            "object",
            "outer_subject",  # those of the next clause up with another subject,
            "outer_object",
            "main_subject",  # and the subjects of this sentence and of the one before
            "last_main_subject",
            "topic",  # the document's
            "persons",  # the number of single people just mentioned, for "they"
            "last_alike",  # the latest pronoun of its gender, a mention
            "awaited",  # a mention: Ann, for "her" in "In her book, Ann ..."
            "awaited_entity",
        )
    ]
)


class Discourse(NamedTuple):
    words: np.ndarray  # of records.WORD
    mentions: np.ndarray  # of records.MENTION
    types: np.ndarray  # of records.TYPE
    beliefs: np.ndarray  # of beliefs.BELIEF, by type
    speakers: NDArray[np.uint64]  # by sentence
    table: Table  # with the names linked
    names: Names
    votes: NDArray[np.uint8]  # by mention
    topics: NDArray[np.int32]
    entities: np.ndarray  # of HISTORY
    accessibility: NDArray[np.uint32]  # by mention; 0 unless it is its entity's `last`
    rules: Any  # the language's `rules.Rules`
