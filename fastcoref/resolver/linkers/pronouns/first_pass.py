"""Scores every candidate by a weighted sum of the cheap features: the MaxEnt ranker."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.jit import part
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.mention import describe_mention
from fastcoref.resolver.linkers.pronouns.features.pair import (
    RIVAL_AGREEMENT,
    RIVAL_SEX_AGREEMENT,
    describe_pair,
)
from fastcoref.resolver.linkers.pronouns.features.pronoun import describe_pronoun
from fastcoref.resolver.linkers.pronouns.scratch import Scratch, first_columns


@part
def _weigh(weights: NDArray[np.float32], first: int, values: NDArray[np.uint8]) -> np.float32:
    even = odd = np.float32(0)  # two sums, since each addition waits for the last
    for column in range(0, len(values) - 1, 2):
        even += weights[first + column, values[column]]
        odd += weights[first + column + 1, values[column + 1]]
    if len(values) % 2:
        even += weights[first + len(values) - 1, values[len(values) - 1]]
    return even + odd


@part
def score_candidates(text: Discourse, scratch: Scratch, weights: NDArray[np.float32], count: int) -> None:
    """Describe the pronoun and its candidates, add NOBODY, and put their scores in `scratch.first_pass`."""
    setting = scratch.setting[0]
    mention_at, pair_at, language_at, _ = first_columns(scratch)
    scratch.rivals[0] = scratch.rivals[1] = scratch.rivals[2] = 0
    for place in range(count):
        index, pair = scratch.candidates[place], scratch.pair_rows[place]
        if not scratch.is_described[index]:
            scratch.is_described[index] = True
            describe_mention(text, index, scratch.mention_rows[index])
        describe_pair(text, setting, index, scratch.rivals, pair)
        scratch.rivals[0] += 1
        agrees = pair.n_agreement >= RIVAL_AGREEMENT and pair.n_sex_agreement >= RIVAL_SEX_AGREEMENT
        scratch.rivals[1] += agrees
        scratch.rivals[2] += agrees and among(text.mentions[index].role, SUBJECTS)
        mention_score = _weigh(weights, mention_at, scratch.mention_rows[index].values)
        scratch.first_pass[place] = mention_score + _weigh(weights, pair_at, pair.values)
        text.rules.describe(text, setting, index, scratch.language_rows[place])
        scratch.first_pass[place] += _weigh(weights, language_at, scratch.language_rows[place].values)
    describe_pronoun(text, setting, scratch.pronoun_row[0])
    scratch.candidates[count] = NOBODY
    scratch.first_pass[count] = _weigh(weights, 0, scratch.pronoun_row[0].values)
