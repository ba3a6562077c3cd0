"""Trains the model of speakers on the books, LitBank's quotations, and four corpora's "I" and "you".

    python -m recipes.resolver.speakers

Each member of the parties' network leaves out a share of the documents. Its choices in those train the
ranker of "he" and "she", and calibrate the links. Run it again whenever another linker has changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.features.coding import Coding
from fastcoref.learn.network import Choices, Floats, Member, Settings, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.resolver.linkers.speakers.conversation import (
    CANDIDATES,
    HIGHEST_SCORE,
    SUCCESSION_COUNT,
    Weights,
    weigh,
)
from fastcoref.resolver.linkers.speakers.model import PARTY_FEATURES, SUCCESSION_ROWS, SpeakerModel
from fastcoref.resolver.linkers.speakers.parties import (
    weigh_parties,
)
from fastcoref.resolver.linkers.speakers.ranker import Ranker, coding_of
from fastcoref.resolver.linkers.speakers.referents import (
    MOST_REFERENTS,
    REFERENT_AT,
    REFERENT_FEATURES,
    Parties,
)
from recipes.resolver.speaker_calibration import calibrate, referents_of
from recipes.resolver.speaker_labels import (
    UNKNOWN,
    Material,
    read_materials,
)

MEMBERS = 3
PARTY_SETTINGS = Settings(epochs=5, groups_per_step=96, feature_dropout=0.05, dropout=0.1)
REFERENT_SETTINGS = Settings(epochs=4, feature_dropout=0.2, dropout=0.1)
REFERENT_ROUNDS = 2  # the second learns from the history that the first chose
RUN = 32  # consecutive utterances that are trained as one chain
CORPUS_WEIGHT = 2.0  # of an utterance or a pronoun outside the books

_PARTY_ROWS = 2 * CANDIDATES
_ROWS = _PARTY_ROWS + SUCCESSION_COUNT + 1  # of an utterance; a Member keeps the last for itself


def _slots(coding: Coding, first_feature: int, values: np.ndarray) -> NDArray[np.int32]:
    """The value 0 has none."""
    return coding.table()[first_feature + np.arange(values.shape[-1]), values] * (values > 0)


def _choices(
    shared: np.ndarray, slots: np.ndarray, sizes: np.ndarray, rewards: np.ndarray, weights: np.ndarray
) -> Choices:
    """With no word vectors."""
    shared_words, words = (np.zeros((len(each), 0), np.int32) for each in (shared, slots))
    starts, vectors = np.cumulative_sum(sizes, include_initial=True), np.zeros((1, 1), np.float32)
    return Choices(shared, slots, shared_words, words, vectors, starts, rewards, weights.astype(np.float32))


@dataclass(frozen=True)
class Chains:
    """By utterance."""

    persons: NDArray[np.int32]
    opens: NDArray[np.bool_]
    right: NDArray[np.bool_]  # by party and candidate


class ChainMember(Member):
    """Learns to make the right speakers and addressees of a whole run of utterances likely."""

    def __init__(self, choices: Choices, coding: Coding, chains: Chains, seed: int) -> None:
        super().__init__(choices, smoothing(coding.levels, coding.is_amount), seed)
        self.chains = chains

    def shuffled(self, groups: NDArray[np.int64]) -> NDArray[np.int64]:
        runs = np.split(groups, range(self.random.integers(1, RUN), len(groups), RUN))
        return np.concatenate([runs[at] for at in self.random.permutation(len(runs))])

    def excess(
        self,
        choices: Choices,
        groups: NDArray[np.int64],
        rows: np.ndarray,
        scores: Floats,
        settings: Settings,
    ) -> Floats:
        """The probabilities as they are, less those that hold once the wrong candidates are struck off."""
        table, chains = scores.reshape(len(groups), _ROWS), self.chains
        parties = table[:, :_PARTY_ROWS].reshape(-1, 2, CANDIDATES)
        parties = parties - parties.max(axis=2, keepdims=True) + np.float32(HIGHEST_SCORE / 2)
        successions = table[:, _PARTY_ROWS:-1].copy()
        opens = chains.opens[groups] | (np.diff(groups, prepend=-2) != 1)
        free, bound = (
            weigh(chains.persons[groups], opens, Weights(each, successions))
            for each in (parties, np.where(chains.right[groups], parties, np.float32(-np.inf)))
        )
        excess = np.zeros_like(table)
        excess[:, :_PARTY_ROWS] = (free.parties - bound.parties).reshape(len(groups), -1)
        excess[:, _PARTY_ROWS:-1] = free.successions - bound.successions
        return (excess * (choices.weights[groups] / len(groups))[:, None]).astype(np.float32).ravel()


def _joined(materials: Sequence[Material], column: Callable[[Material], np.ndarray]) -> np.ndarray:
    return np.concatenate([column(each) for each in materials])


def _weight(material: Material) -> float:
    return CORPUS_WEIGHT if material.has_chains else 1.0


def train_parties(materials: Sequence[Material]) -> list[Member]:
    """Member n leaves out the documents whose number is n, modulo MEMBERS."""
    coding = coding_of(PARTY_FEATURES)
    values = _joined(materials, lambda each: each.reading.candidates.features["values"])
    slots = np.zeros((len(values), _ROWS, values.shape[2]), np.int32)
    slots[:, :CANDIDATES] = _slots(coding, PARTY_FEATURES.start("speaker"), values)
    slots[:, CANDIDATES:_PARTY_ROWS] = _slots(coding, PARTY_FEATURES.start("addressee"), values)
    slots[:, _PARTY_ROWS:-1, :1] = _slots(coding, PARTY_FEATURES.start("succession"), SUCCESSION_ROWS)
    shared = _slots(coding, 0, _joined(materials, lambda each: each.reading.candidates.shared["values"]))
    chains = Chains(
        _joined(materials, lambda each: each.reading.candidates.persons),
        _joined(materials, lambda each: each.reading.speech.utterances["opens_document"]),
        _joined(materials, Material.right_candidates),
    )
    weights = _joined(materials, lambda each: np.full(len(each.folds), _weight(each)))
    documents, sizes = _joined(materials, lambda each: each.folds), np.full(len(values), _ROWS)
    trained: list[Member] = []
    for member in range(MEMBERS):
        own = weights * (documents % MEMBERS != member)
        choices = _choices(shared, slots.reshape(-1, slots.shape[2]), sizes, np.zeros(0, np.float32), own)
        trained.append(ChainMember(choices, coding, chains, member).fit(choices, PARTY_SETTINGS))
    return trained


def held_out_parties(material: Material, members: Sequence[Member]) -> Parties:
    """Each document is weighed by the member that never saw it."""
    coding = coding_of(PARTY_FEATURES)
    chances = np.zeros((len(material.folds), 2, CANDIDATES), np.float32)
    for number, member in enumerate(members):
        if (unseen := material.folds % len(members) == number).any():
            chances[unseen] = weigh_parties(Ranker(coding, assemble([member])), material.reading).chances[
                unseen
            ]
    return Parties(material.reading.candidates.persons, chances)


def _referent_rows(material: Material, parties: Parties, ranker: Ranker | None) -> tuple[np.ndarray, ...]:
    """For the labelled pronouns: shared features, rows' features, sizes, rewards and weights."""
    records, shared, features = referents_of(material, parties, ranker)
    due = material.of_mention[records["pronoun"]][:, None]
    is_listed = np.arange(MOST_REFERENTS) < records["count"][:, None]
    identities = material.of_person[records["persons"]]
    rewards = (is_listed & (identities == due)).astype(np.float32)
    if material.has_chains:  # the link measure looks at the nearest mention
        rewards = (rewards + (is_listed & (material.of_mention[records["nearest"]] == due))) / 2
        rewards[:, 0] = ~rewards.any(axis=1)
    else:
        # The books do not say who "the old man" is, so he may be right if no name is.
        rewards += ~rewards.any(axis=1, keepdims=True) & is_listed & (identities == UNKNOWN)
    asked = (due[:, 0] != UNKNOWN) & ~records["is_speaking"]
    # A Member keeps a last row for itself, which is never right here.
    kept = (np.arange(MOST_REFERENTS + 1) <= records["count"][:, None]) & asked[:, None]
    values = np.pad(features["values"] * is_listed[:, :, None], ((0, 0), (0, 1), (0, 0)))
    rewards = np.pad(rewards, ((0, 0), (0, 1)))
    weights = np.full(np.count_nonzero(asked), _weight(material))
    return shared["values"][asked], values[kept], records["count"][asked] + 1, rewards[kept], weights


def train_referents(materials: Sequence[Material], parties: Sequence[Parties]) -> Ranker:
    coding, ranker = coding_of(REFERENT_FEATURES), None
    for _ in range(REFERENT_ROUNDS):
        parts = [_referent_rows(*each, ranker) for each in zip(materials, parties, strict=True)]
        shared, values, sizes, rewards, weights = map(np.concatenate, zip(*parts, strict=True))
        choices = _choices(
            _slots(coding, 0, shared), _slots(coding, REFERENT_AT, values), sizes, rewards, weights
        )
        members = [
            Member(choices, smoothing(coding.levels, coding.is_amount), seed) for seed in range(MEMBERS)
        ]
        ranker = Ranker(coding, assemble([member.fit(choices, REFERENT_SETTINGS) for member in members]))
    assert ranker is not None
    return ranker


def train(materials: Sequence[Material]) -> SpeakerModel:
    members = train_parties(materials)
    parties = [held_out_parties(each, members) for each in materials]
    ranker = Ranker(coding_of(PARTY_FEATURES), assemble(members))
    referents = train_referents(materials, parties)
    return SpeakerModel(ranker, referents, calibrate(materials, parties, referents))


def main() -> None:
    train(read_materials("train", flattened=True)).save()


if __name__ == "__main__":
    main()
