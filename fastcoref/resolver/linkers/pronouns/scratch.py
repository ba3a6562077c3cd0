"""Scratch arrays for reading one batch: kernels cannot allocate."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.languages.language import ANY
from fastcoref.learn.features.declaration import FeatureSet
from fastcoref.learn.scorers.network import Layers, QuantisedNetwork, new_layers
from fastcoref.resolver.linkers.pronouns.candidates import MOST_CANDIDATES
from fastcoref.resolver.linkers.pronouns.discourse import SETTING
from fastcoref.resolver.linkers.pronouns.features.words import PRONOUN_WORDS


class Scratch(NamedTuple):
    setting: np.ndarray
    subjects: NDArray[np.int32]  # see `setting.note_subject`
    last_alike: NDArray[np.int32]  # by gender
    rivals: NDArray[np.int32]  # see `describe_pair`

    pronoun_row: np.ndarray
    mention_rows: np.ndarray  # by mention
    is_described: NDArray[np.bool_]
    pair_rows: np.ndarray  # by candidate, NOBODY last
    language_rows: np.ndarray
    detail_row: np.ndarray
    candidates: NDArray[np.int32]
    first_pass: NDArray[np.float32]  # scores, then probabilities
    chances: NDArray[np.float32]

    keys: NDArray[np.uint64]
    layers: Layers


def new_scratch(features: FeatureSet, mentions: int, network: QuantisedNetwork) -> Scratch:
    places = MOST_CANDIDATES + 1
    return Scratch(
        setting=np.zeros(1, SETTING),
        subjects=np.zeros(2, np.int32),
        last_alike=np.zeros(ANY + 1, np.int32),
        rivals=np.zeros(3, np.int32),
        pronoun_row=features.new_rows("pronoun", 1),
        mention_rows=np.empty(mentions, features.groups["mention"].row_type),
        is_described=np.zeros(mentions, np.bool_),
        pair_rows=features.new_rows("pair", places),
        language_rows=features.new_rows("language", places),
        detail_row=features.new_rows("detail", 1),
        candidates=np.zeros(places, np.int32),
        first_pass=np.zeros(places, np.float32),
        chances=np.zeros(places, np.float32),
        keys=np.zeros(PRONOUN_WORDS, np.uint64),
        layers=new_layers(network, len(features.names)),
    )


@part
def first_columns(scratch: Scratch) -> tuple[int, int, int, int]:
    """Those of the mention, pair, language and detail groups. They are constants once compiled."""
    mention = len(scratch.pronoun_row[0].values)
    pair = mention + len(scratch.mention_rows[0].values)
    language = pair + len(scratch.pair_rows[0].values)
    return mention, pair, language, language + len(scratch.language_rows[0].values)
