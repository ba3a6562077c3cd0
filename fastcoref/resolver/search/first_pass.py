"""Scores every candidate by a weighted sum of the cheap features: the MaxEnt ranker."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.languages.fa.features import note_persian
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.features.layout import MENTION_AT, PAIR_AT, PERSIAN_AT
from fastcoref.resolver.features.mention import describe_mention
from fastcoref.resolver.features.pair import describe_pair
from fastcoref.resolver.features.pronoun import describe_pronoun
from fastcoref.resolver.search.workspace import NOBODY, Workspace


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
def score_candidates(text: Discourse, work: Workspace, weights: NDArray[np.float32], count: int) -> None:
    """Describe the pronoun and its candidates, add NOBODY, and put their scores in `work.first_pass`."""
    setting = work.setting[0]
    work.rivals[0] = work.rivals[1] = 0
    for place in range(count):
        index, pair = work.candidates[place], work.pair_rows[place]
        if not work.is_described[index]:
            work.is_described[index] = True
            describe_mention(text, index, work.mention_rows[index])
        describe_pair(text, setting, index, work.rivals, pair)
        work.rivals[0] += 1
        work.rivals[1] += pair.n_agreement >= 9 and pair.n_sex_agreement >= 3
        mention_score = _weigh(weights, MENTION_AT, work.mention_rows[index].values)
        work.first_pass[place] = mention_score + _weigh(weights, PAIR_AT, pair.values)
        note_persian(text.persian, text, setting, index, place)
        work.first_pass[place] += _weigh(weights, PERSIAN_AT, text.persian_values[place])
    describe_pronoun(text, setting, work.pronoun_row[0])
    work.candidates[count] = NOBODY
    work.first_pass[count] = _weigh(weights, 0, work.pronoun_row[0].values)
