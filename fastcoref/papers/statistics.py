"""The features of Bergsma's Table 4 that come from a lexicon."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.counting.contexts.slots import slot_keys
from fastcoref.gender.svms import source_counts, svm_features
from fastcoref.languages.language import ANY
from fastcoref.lexicon.contexts import filler_keys, mutual_information
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.papers.linking import type_keys
from fastcoref.papers.pairs import Pairs

_STATED_COUNT = 100  # a stated gender stands for so many pairs in every source


def gender_statistics(
    analysis: Analysis, nouns: np.ndarray, pairs: Pairs, lexicon: Lexicon
) -> NDArray[np.float32]:
    """[pair, 20]: each source's Beta mean and deviation for the candidate having the pronoun's gender.

    A candidate that is no noun, or a pronoun of any gender, gets those of the uniform prior.
    """
    distinct, candidate = np.unique(pairs.candidates, return_inverse=True)
    found = nouns[distinct]
    counts = source_counts(type_keys(analysis, found["type"]), lexicon)
    column_genders = np.arange(counts.shape[1]) % 4
    counts[found["stated"]] = _STATED_COUNT * (column_genders == found["gender"][found["stated"], None])
    features = svm_features(np.vstack([counts, np.zeros((1, counts.shape[1]), counts.dtype)]))
    gender = pronoun_genders(analysis, pairs)
    return features[np.where(gender == ANY, -1, candidate), gender % ANY]


def pronoun_genders(analysis: Analysis, pairs: Pairs) -> NDArray[np.uint8]:
    return analysis.words["gender"][analysis.mentions["head"][pairs.pronoun_of_rows]]


def governor_information(analysis: Analysis, pairs: Pairs, lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """The mutual information of the candidate's head and the pronoun's place under its governor, if known."""
    slots = slot_keys(analysis.batch, analysis.mentions["head"][pairs.pronouns])
    nouns = filler_keys(type_keys(analysis, analysis.mentions["type"][pairs.candidates]))
    return mutual_information(lexicon, np.repeat(slots, np.diff(pairs.starts)), nouns)
