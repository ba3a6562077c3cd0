"""What the resolver knows as it reads: the text, and the entities so far."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# A record for each mention. `root` is every mention's own; the other fields hold at an entity's root.
ENTITY = np.dtype(
    [
        ("root", np.int32),  # -1 until the mention is read
        ("last", np.int32),  # the mention that stands for it as a candidate
        ("previous", np.int32),  # the one before that
        ("noun", np.int32),  # the latest that is not a pronoun, or -1
        ("subject", np.int32),  # the latest that is a subject
        ("speech", np.int32),  # the latest that is the subject of a verb of saying
        ("by_voice", np.int32, (2,)),  # the latest outside quotation marks, and inside
        ("salience", np.float32),  # as of `last`
        ("size", np.uint8),
        ("subjects", np.uint8),
        ("pronouns", np.uint8, (5,)),  # by gender
        ("called", np.uint8, (5,)),  # the most `votes` of any of its nouns
        ("rank", np.uint8),  # that of its most telling mention
        ("person", np.uint8),  # these three in steps of log odds
        ("thing", np.uint8),
        ("plural", np.uint8),
        ("sex", np.int8),  # from -SURE, a man, to SURE, a woman
        ("accessibility", np.uint16),  # by its nouns alone
        ("weakest", np.uint8),  # the least sure of the choices made since `noun`, in steps of log odds
    ],
    align=True,
)
SURE = 100

# A record for each type; see `callings`. It holds for the document whose first mention is `document` - 1.
CALLING = np.dtype([("document", np.int32), ("votes", np.uint8, (5,))], align=True)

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
            "topic",  # the document's first main subject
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
    beliefs: np.ndarray  # of agreement.BELIEF, by type
    usage: np.ndarray  # of usage.USAGE, by mention
    speakers: NDArray[np.uint64]  # by sentence
    entities: np.ndarray  # of ENTITY
    accessibility: NDArray[np.uint32]  # by mention; 0 unless it is its entity's `last`
    callings: np.ndarray  # of CALLING, by type
    rules: Any  # the language's `rules.Rules`
    is_revised: bool  # False for a model of `entity_model.FIRST_REVISION`, which knows fewer candidates
