"""What the linker of names knows as it goes from the fullest spellings to the shortest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.resolver.mentions.spellings import Names

MOST_CANDIDATES = 12
MOST_REFERENTS = 3  # that share one spelling
NEW = -1  # in place of a referent: the spelling names somebody or something new

# A referent is whoever or whatever some spellings name. It has the number of the first and fullest of them.
REFERENT = np.dtype(
    [
        ("narrated_word", np.uint64),  # of its one-word spellings, the word that the narration uses most
        ("narrated", np.int32),  # and how often
        ("uses", np.int32),
        ("titled_given", np.int32),  # uses with both a title and a given name, as in "Miss Eliza"
        ("first_use", np.int32),
        ("latest_row", np.int32),  # while uses are linked: where it was last named beyond doubt,
        ("latest_mention", np.int32),  # and the latest use of its fullest spelling
        ("titles", np.uint16),  # a bit for the role of each
        ("sex", np.int8),
    ],
    align=True,
)

# What a spelling may name, the likeliest first.
READING = np.dtype(
    [
        ("referents", np.int32, (MOST_REFERENTS,)),
        ("probabilities", np.float32, (MOST_REFERENTS,)),
        ("count", np.int32),  # 0 until the spelling is read
    ],
    align=True,
)

CANDIDATE = np.dtype([("referent", np.int32), ("spelling", np.int32), ("match", np.int32)])

# The spellings that have been read, by document and word: a list of POSTINGs, the earliest read first.
WORD_ENTRY = np.dtype([("key", np.uint64), ("first", np.int32), ("last", np.int32)], align=True)
POSTING = np.dtype([("spelling", np.int32), ("next", np.int32)])


class Nicknames(NamedTuple):
    pairs: np.ndarray  # a key table; see `matching.are_nicknames`
    words: NDArray[np.uint64]  # the same pairs both ways round, sorted by this word,
    others: NDArray[np.uint64]  # each with its partner


class Cast(NamedTuple):
    words: np.ndarray
    mentions: np.ndarray
    names: Names
    nicknames: Nicknames
    readings: np.ndarray  # of READING; these three by spelling
    referents: np.ndarray  # of REFERENT
    traits: np.ndarray  # of TRAITS
    entries: np.ndarray  # of WORD_ENTRY
    postings: np.ndarray  # of POSTING; the `next` of the first counts them
