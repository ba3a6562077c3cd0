"""What `count --contexts` has learnt about the places where pronouns stand."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import governing_clause, outer_clause
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.counting.contexts.paths import path_keys
from fastcoref.counting.contexts.slots import slot_keys
from fastcoref.jit import kernel
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.schema import FILLER_KINDS
from fastcoref.resolver.features.scales import log_odds_step

ANCHORS = 3  # its clause's subject, and the subject and object of the clause above

# All are shares, in steps of log odds, so that they mean the same for a corpus of any size.
USAGE = np.dtype(
    [
        ("it", np.uint8),  # of the fillers of the pronoun's slot
        ("demonstrative", np.uint8),
        ("noun", np.uint8),
        ("person", np.uint8),  # of the pronouns among them
        (
            "bare_path",
            np.uint8,
            (ANCHORS,),
        ),  # of the pronoun pairs on its path to each anchor, those that agree
        ("path", np.uint8, (ANCHORS,)),  # the same, with the words on the path
    ]
)

_SUMS = (
    ("neutral",),
    ("demonstrative",),
    ("noun", "name"),
    ("masculine", "feminine", "participant"),
    FILLER_KINDS,
)
_FILLERS = np.array([[kind in kinds for kinds in _SUMS] for kind in FILLER_KINDS], np.float32)
_IT, _DEMONSTRATIVE, _NOUN, _PERSON, _ALL = range(len(_SUMS))
# Made-up fillers that every slot starts with.
_PRIOR_IT, _PRIOR_DEMONSTRATIVE, _PRIOR_NOUN, _PRIOR_ALL = 0.3, 0.1, 1.8, 3
_AGREE_AND_ALL = np.array([[1, 1], [0, 1]], np.float32)
_BACK_OFF = 4.0  # the weight, in pairs, of a path's less detailed form


def find_usage(analysis: Analysis, lexicon: Lexicon, features: Collection[str]) -> np.ndarray:
    """A USAGE for each mention, filled in for the pronouns as far as these features read it."""
    usage = np.zeros(len(analysis.mentions), USAGE)
    pronouns = np.flatnonzero(analysis.mentions["kind"] == PRONOUN)
    rows = analysis.mentions["head"][pronouns]
    if "n_slot_takes_it" in features and "slots" in lexicon:
        _share_slots(
            pronouns, lexicon.table("slots").project(slot_keys(analysis.batch, rows), _FILLERS), usage
        )
    if "n_path_agrees" in features and "paths" in lexicon:
        anchors = np.empty((len(rows), ANCHORS), np.int32)
        _find_anchors(analysis.words, rows, anchors)
        places, kinds = np.nonzero(anchors >= 0)
        keys = path_keys(analysis.batch, anchors[places, kinds], rows[places], analysis.language)
        counts = lexicon.table("paths").project(keys.ravel(), _AGREE_AND_ALL).reshape(*keys.shape, 2)
        _share_paths(pronouns[places], np.ascontiguousarray(kinds), counts, usage)
    return usage


@kernel
def _share_slots(pronouns: NDArray[np.int64], fillers: NDArray[np.float32], usage: np.ndarray) -> None:
    for place in range(len(pronouns)):
        own, counts = usage[pronouns[place]], fillers[place]
        own.it = log_odds_step((counts[_IT] + _PRIOR_IT) / (counts[_ALL] + _PRIOR_ALL))
        own.demonstrative = log_odds_step(
            (counts[_DEMONSTRATIVE] + _PRIOR_DEMONSTRATIVE) / (counts[_ALL] + _PRIOR_ALL)
        )
        own.noun = log_odds_step((counts[_NOUN] + _PRIOR_NOUN) / (counts[_ALL] + _PRIOR_ALL))
        own.person = log_odds_step((counts[_PERSON] + 0.5) / (counts[_ALL] - counts[_NOUN] + 1))


@kernel
def _find_anchors(words: np.ndarray, rows: NDArray[np.int32], anchors: NDArray[np.int32]) -> None:
    for place in range(len(rows)):
        clause = governing_clause(words, rows[place])
        outer = words[outer_clause(words, clause)]
        for kind, anchor in enumerate((words[clause].subject, outer.subject, outer.object)):
            anchors[place, kind] = anchor if anchor < rows[place] else -1


@kernel
def _share_paths(
    pronouns: NDArray[np.int64], kinds: NDArray[np.int64], counts: NDArray[np.float32], usage: np.ndarray
) -> None:
    """`counts` has the levels of `lexicon.paths`: every word, one word or the other, and none."""
    for place in range(len(pronouns)):
        own, levels = usage[pronouns[place]], counts[place]
        shape = (levels[3, 0] + 0.5) / (levels[3, 1] + 1)
        partly = (levels[1, 0] + levels[2, 0] + _BACK_OFF * shape) / (levels[1, 1] + levels[2, 1] + _BACK_OFF)
        own.bare_path[kinds[place]] = 1 + log_odds_step(shape)
        own.path[kinds[place]] = 1 + log_odds_step(
            (levels[0, 0] + _BACK_OFF * partly) / (levels[0, 1] + _BACK_OFF)
        )
