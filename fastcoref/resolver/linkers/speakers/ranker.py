"""Chooses each quotation's speaker, and then its hearer, by a maximum entropy ranker."""

import functools
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.jit import kernel, part
from fastcoref.resolver.linkers.speakers.candidates import (
    CANDIDATE,
    FEATURES,
    MOST_CANDIDATES,
    list_candidates,
)
from fastcoref.resolver.linkers.speakers.revision import identify, is_open
from fastcoref.resolver.linkers.speakers.scene import HEARER, SPEAKER, Scene, root_of
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE

BUNDLED = Path(__file__).parents[3] / "data" / "speakers.ranker"
VALUES = max(feature.values.size for feature in FEATURES.features.values())
IDENTITY = 2  # after SPEAKER and HEARER, the third question: who is the subject of a tag?
SHAPE = (3, len(FEATURES.features), VALUES)  # of the weights, by question, feature and value
TAGGED, TOLD = 0.94, 0.83  # how often a tag's subject speaks and its object hears, on the training splits
LIKELY = 0.5  # the probability from which a tag is linked anew

_KIND = "speaker ranker"


class Trace(NamedTuple):
    """The candidates for one role in each quotation. With room for one quotation, it keeps nothing."""

    found: np.ndarray
    rows: np.ndarray
    counts: NDArray[np.int32]  # 0 where there was nothing to choose

    @classmethod
    def blank(cls, size: int = 1) -> Self:
        shape = (size, MOST_CANDIDATES)
        return cls(np.zeros(shape, CANDIDATE), np.zeros(shape, FEATURES.row_type), np.zeros(size, np.int32))


@functools.cache
def bundled_weights() -> NDArray[np.float32]:
    _, arrays = read_archive(BUNDLED, _KIND)
    return np.stack(
        [checked(arrays, name, np.float32, SHAPE[0], VALUES) for name in FEATURES.features], axis=1
    )


def save_weights(weights: NDArray[np.float32], path: Path) -> None:
    write_archive(path, _KIND, {}, {name: weights[:, at] for at, name in enumerate(FEATURES.features)})


@part
def _rank(
    scene: Scene, speaker: int, weights: NDArray[np.float32], found: np.ndarray, rows: np.ndarray
) -> tuple[int, float]:
    """The best candidate and its probability. The entity of `speaker` is struck off."""
    own = root_of(scene.people, speaker)
    best, highest, total = 0, 0.0, 0.0
    for place in range(found[0].root):
        if place and found[place].root == own:
            found[place].root = -1
            continue
        score = 0.0
        for feature in range(len(weights)):
            score += weights[feature, rows[place].values[feature]]
        odds = np.exp(score)
        total += odds
        if odds > highest:
            best, highest = place, odds
    return best, highest / total


@kernel
def choose_parties(
    scene: Scene,
    quotations: np.ndarray,
    role: int,
    strangers: int,
    weights: NDArray[np.float32],
    least: float,
    links: np.ndarray,
    trace: Trace,
) -> None:
    """Somebody new is the person `strangers` plus the quotation's index.

    A tag is linked anew where another is its speaker with a probability over `least`.
    """
    for index in range(len(quotations)):
        quotation, before = quotations[index], quotations[index - 1]
        is_tagged = role == SPEAKER and quotation.tag_kind >= SAID_BEFORE
        if is_tagged and (least >= 1 or not is_open(scene, quotation.tag)):
            quotation.party[role], quotation.confidence[role] = quotation.tag, TAGGED
            continue
        if role == SPEAKER and quotation.goes_on and not is_tagged:
            quotation.party[role], quotation.confidence[role] = before.party[role], before.confidence[role]
            continue
        if role == HEARER and quotation.told >= 0:
            quotation.party[role], quotation.confidence[role] = quotation.told, TOLD
            continue
        slot = index % len(trace.counts)
        found, rows = trace.found[slot], trace.rows[slot]
        for place in range(MOST_CANDIDATES):
            for feature in range(weights.shape[1]):
                rows[place].values[feature] = 0
        trace.counts[slot] = list_candidates(scene, quotations, index, role, found, rows)
        question = weights[IDENTITY if is_tagged else role]
        best, probability = _rank(scene, quotation.party[SPEAKER], question, found, rows)
        if is_tagged:
            if best and probability > least:
                identify(scene, links, quotation.tag, found[best].person, probability)
            quotation.party[role], quotation.confidence[role] = quotation.tag, TAGGED
        else:
            quotation.party[role] = found[best].person if best else strangers + index
            quotation.confidence[role] = probability
