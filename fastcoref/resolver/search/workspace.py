"""Scratch arrays for reading one batch: kernels cannot allocate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.scorers.network import Layers, QuickNetwork, new_layers
from fastcoref.resolver.entities.discourse import SETTING
from fastcoref.resolver.features.layout import DETAIL_ROW, MENTION_ROW, NAMES, PAIR_ROW, PRONOUN_ROW
from fastcoref.resolver.features.words import PRONOUN_WORDS
from fastcoref.resolver.search.candidates import MOST_CANDIDATES

NOBODY = -1  # the candidate that stands for "no antecedent"


class Workspace(NamedTuple):
    setting: np.ndarray
    subjects: NDArray[np.int32]  # see `setting.note_subject`
    last_alike: NDArray[np.int32]  # by gender
    rivals: NDArray[np.int32]  # see `describe_pair`

    pronoun_row: np.ndarray
    mention_rows: np.ndarray  # by mention
    is_described: NDArray[np.bool_]
    pair_rows: np.ndarray  # by candidate, NOBODY last
    detail_row: np.ndarray
    candidates: NDArray[np.int32]
    first_pass: NDArray[np.float32]  # scores, then probabilities
    chances: NDArray[np.float32]

    keys: NDArray[np.uint64]
    layers: Layers


def new_workspace(mentions: int, network: QuickNetwork) -> Workspace:
    places = MOST_CANDIDATES + 1
    return Workspace(
        setting=np.zeros(1, SETTING),
        subjects=np.zeros(2, np.int32),
        last_alike=np.zeros(5, np.int32),
        rivals=np.zeros(2, np.int32),
        pronoun_row=np.zeros(1, PRONOUN_ROW),
        mention_rows=np.empty(mentions, MENTION_ROW),
        is_described=np.zeros(mentions, np.bool_),
        pair_rows=np.zeros(places, PAIR_ROW),
        detail_row=np.zeros(1, DETAIL_ROW),
        candidates=np.zeros(places, np.int32),
        first_pass=np.zeros(places, np.float32),
        chances=np.zeros(places, np.float32),
        keys=np.zeros(PRONOUN_WORDS, np.uint64),
        layers=new_layers(network, len(NAMES)),
    )
