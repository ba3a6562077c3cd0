"""The candidate feature matrix, as training and `explain` see it."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.detail import describe_detail
from fastcoref.resolver.linkers.pronouns.features.words import (
    CANDIDATE_WORDS,
    PRONOUN_WORDS,
    candidate_words,
    pronoun_words,
)
from fastcoref.resolver.linkers.pronouns.scratch import Scratch, first_columns
from fastcoref.resolver.linkers.pronouns.second_pass import SHORTLIST


@functools.cache
def trace_type(features: int) -> np.dtype[Any]:
    """A row for each candidate that was scored. A pronoun's rows are together, and end with NOBODY's."""
    return np.dtype(
        [
            ("pronoun", np.int32),  # mentions
            ("candidate", np.int32),
            ("noun", np.int32),  # the latest of the candidate's entity
            ("context", np.int32),
            ("first_pass", np.float32),  # probabilities
            ("probability", np.float32),
            ("pronoun_words", np.uint64, (PRONOUN_WORDS,)),
            ("candidate_words", np.uint64, (CANDIDATE_WORDS,)),
            ("features", np.uint8, (features,)),
        ],
        align=True,
    )


def group_starts(trace: np.ndarray) -> NDArray[np.int64]:
    return np.concatenate([[0], np.flatnonzero(trace["candidate"] == NOBODY) + 1])


def shortlisted(trace: np.ndarray) -> NDArray[np.bool_]:
    return (trace["first_pass"] >= SHORTLIST) | (trace["candidate"] == NOBODY)


@part
def _copy(values: NDArray[np.uint8], features: NDArray[np.uint8], first: int) -> None:
    for column in range(len(values)):
        features[first + column] = values[column]


@part
def record(text: Discourse, scratch: Scratch, place: int, context: int, row: np.record) -> None:
    """Fill in a zeroed row for the candidate at a place in the scratch arrays."""
    index, setting = scratch.candidates[place], scratch.setting[0]
    mention_at, pair_at, language_at, detail_at = first_columns(scratch)
    row.pronoun, row.candidate, row.context, row.noun = setting.pronoun, index, context, -1
    row.first_pass, row.probability = scratch.first_pass[place], scratch.chances[place]
    _copy(scratch.pronoun_row[0].values, row.features, 0)
    pronoun_words(text, setting, row.pronoun_words)
    if index != NOBODY:
        row.noun = text.entities[text.entities[index].root].noun
        candidate_words(text, index, row.candidate_words)
        describe_detail(text, setting, index, scratch.detail_row[0])
        _copy(scratch.mention_rows[index].values, row.features, mention_at)
        _copy(scratch.pair_rows[place].values, row.features, pair_at)
        _copy(scratch.language_rows[place].values, row.features, language_at)
        _copy(scratch.detail_row[0].values, row.features, detail_at)
