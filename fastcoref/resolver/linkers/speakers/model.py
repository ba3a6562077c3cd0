"""The trained model of speakers, and its file. One model serves every language."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.jit import kernel
from fastcoref.learn.features.declaration import Feature, FeatureGroup, FeatureSet
from fastcoref.learn.features.values import named
from fastcoref.resolver.decode import LEAST_PROBABILITY
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers.candidates import Candidates
from fastcoref.resolver.linkers.speakers.conversation import (
    ADDRESSEE,
    CANDIDATES,
    SPEAKER,
    SUCCESSION_COUNT,
    SUCCESSIONS,
    UNLISTED,
    Weights,
    blank_weights,
)
from fastcoref.resolver.linkers.speakers.features import CANDIDATE_FEATURES, UTTERANCE_FEATURES
from fastcoref.resolver.linkers.speakers.links import KINDS
from fastcoref.resolver.linkers.speakers.ranker import Ranker, Scorer, open_group, score_row
from fastcoref.resolver.linkers.speakers.referents import REFERENT_FEATURES

BUNDLED = Path(__file__).parents[3] / "data" / "speakers.ranker"
_KIND = "model of speakers"


def _as(party: str) -> FeatureGroup:
    """A candidate's features have one set of weights for each party."""
    return FeatureGroup(
        party, {f"{name}_as_{party}": each for name, each in CANDIDATE_FEATURES.features.items()}
    )


PARTY_FEATURES = FeatureSet(
    UTTERANCE_FEATURES,
    _as("speaker"),
    _as("addressee"),
    FeatureGroup("succession", {"succession": Feature("after Ann to Bo", named("none", *SUCCESSIONS))}),
)
_SPEAKER_AT, _ADDRESSEE_AT, _SUCCESSION_AT = map(PARTY_FEATURES.start, ("speaker", "addressee", "succession"))
SUCCESSION_ROWS = np.arange(1, SUCCESSION_COUNT + 1, dtype=np.uint8)[:, None]  # the features of each


@dataclass(frozen=True)
class SpeakerModel:
    parties: Ranker  # scores an utterance's candidates, and its succession to the one before
    referents: Ranker  # scores those of a "he" or a "she"
    calibration: NDArray[np.float32]  # by kind of link, a slope and an intercept for the log odds

    def save(self) -> None:
        arrays = self.parties.arrays("parties_") | self.referents.arrays("referents_")
        write_archive(BUNDLED, _KIND, {}, arrays | {"calibration": self.calibration})

    def calibrated(self, kinds: np.ndarray | int, chances: np.ndarray) -> np.ndarray:
        slopes, intercepts = self.calibration[kinds].T
        return 1 / (1 + np.exp(-slopes * log_odds(chances) - intercepts))


def log_odds(chances: np.ndarray) -> np.ndarray:
    clipped = chances.astype(np.float64).clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return np.log(clipped / (1 - clipped))


@functools.cache
def bundled_model() -> SpeakerModel:
    _, arrays = read_archive(BUNDLED, _KIND)
    return SpeakerModel(
        Ranker.from_arrays(PARTY_FEATURES, "parties_", arrays),
        Ranker.from_arrays(REFERENT_FEATURES, "referents_", arrays),
        checked(arrays, "calibration", np.float32, len(KINDS), 2),
    )


def score_parties(ranker: Ranker, candidates: Candidates) -> Weights:
    scores = blank_weights(len(candidates.persons))
    _score(ranker.scorer(), candidates, SUCCESSION_ROWS, scores)
    return scores


@kernel
def _score(scorer: Scorer, candidates: Candidates, successions: np.ndarray, scores: Weights) -> None:
    for index in range(len(candidates.persons)):
        open_group(scorer, candidates.shared[index].values)
        own = scores.parties[index]
        for place in range(CANDIDATES):
            person, values = candidates.persons[index, place], candidates.features[index, place].values
            if person == UNLISTED[1]:  # the two are alike
                own[SPEAKER, place], own[ADDRESSEE, place] = own[SPEAKER, 0], own[ADDRESSEE, 0]
            elif person != NOBODY:
                own[SPEAKER, place] = score_row(scorer, _SPEAKER_AT, values)
                own[ADDRESSEE, place] = score_row(scorer, _ADDRESSEE_AT, values)
        for succession in range(SUCCESSION_COUNT):
            scores.successions[index, succession] = score_row(scorer, _SUCCESSION_AT, successions[succession])
