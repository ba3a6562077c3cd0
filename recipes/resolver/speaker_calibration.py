"""Judges the links of the model of speakers by the labels, and fits the calibration of each kind."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.maxent_ranker import fit_log_odds
from fastcoref.resolver.linkers.speakers import links as kinds
from fastcoref.resolver.linkers.speakers.conversation import (
    ADDRESSEE,
    SPEAKER,
)
from fastcoref.resolver.linkers.speakers.first_and_second import link_participants
from fastcoref.resolver.linkers.speakers.links import LINK, links_of
from fastcoref.resolver.linkers.speakers.model import log_odds
from fastcoref.resolver.linkers.speakers.parties import (
    choose_parties,
    link_descriptions,
)
from fastcoref.resolver.linkers.speakers.quotes import how_found
from fastcoref.resolver.linkers.speakers.ranker import Ranker
from fastcoref.resolver.linkers.speakers.referents import (
    MOST_REFERENTS,
    Parties,
    Referents,
)
from fastcoref.resolver.linkers.speakers.third_person import choose_referents
from recipes.resolver.speaker_labels import (
    UNKNOWN,
    Material,
    majorities,
)


def referents_of(material: Material, parties: Parties, ranker: Ranker | None) -> Referents:
    reading = material.reading
    return choose_referents(
        ranker, reading.speech, reading.people, parties, material.draft.table, reading.chances
    )


Judged = tuple[np.ndarray, NDArray[np.bool_]]  # LINKs, and whether each is right


def _judge_parties(material: Material, chosen: np.ndarray) -> Iterator[Judged]:
    for party, kind in (
        (SPEAKER, how_found(material.reading, chosen)),
        (ADDRESSEE, kinds.ADDRESSEE_OF_QUOTATION),
    ):
        own, due = chosen[:, party], material.parties[:, party]
        said = material.of_person[own["person"]]
        is_judged = (due[:, 0] != UNKNOWN) & (said != UNKNOWN)
        links = links_of(own["row"], own["person"], kind, own["chance"])
        yield links[is_judged], (said[:, None] == due).any(axis=1)[is_judged]


def _judge_links(material: Material, chosen: np.ndarray) -> Iterator[Judged]:
    reading, persons = material.reading, material.reading.people.of_mention
    pronouns = link_participants(
        reading.speech, reading.people, chosen, material.draft.evidence.turns, material.draft.table
    )[0]
    own = pronouns["mention"][pronouns["kind"] == kinds.VOICE_I]
    of_voice = majorities(persons[own], material.of_mention[own], np.ones(len(own)), len(persons))

    links = np.concatenate([pronouns, link_descriptions(reading, chosen)], dtype=LINK)
    candidates, due = links["candidate"], material.of_mention[links["mention"]]
    said = np.where(
        persons[candidates] < 0, material.of_mention[candidates], material.of_person[persons[candidates]]
    )
    # Where whole chains are labelled, a pronoun with none, such as a general "you", has no right link.
    is_judged = material.has_chains | ((due != UNKNOWN) & (said != UNKNOWN))
    yield links[is_judged], ((due == said) & (due != UNKNOWN))[is_judged]

    # A voice's name is right if it is whom the voice's "I" means.
    names = reading.voice_names[of_voice[reading.voice_names["mention"]] != UNKNOWN]
    yield names, of_voice[names["mention"]] == material.of_mention[names["candidate"]]


def _judge_referents(material: Material, parties: Parties, ranker: Ranker) -> Judged:
    records = referents_of(material, parties, ranker).records
    chances = records["chances"] * (np.arange(MOST_REFERENTS) < records["count"][:, None])
    best = np.arange(len(records)), 1 + chances[:, 1:].argmax(axis=1)
    due, said = material.of_mention[records["pronoun"]], material.of_person[records["persons"][best]]
    is_judged = (due != UNKNOWN) & (said != UNKNOWN) & (records["count"] > 1) & ~records["is_speaking"]
    links = links_of(records["pronoun"], records["rows"][best], kinds.THIRD_PERSON, chances[best])
    return links[is_judged], (due == said)[is_judged]


def judged_links(material: Material, parties: Parties, ranker: Ranker) -> list[Judged]:
    chosen = choose_parties(material.reading, parties, all_mentions=True)
    return [
        *_judge_parties(material, chosen),
        *_judge_links(material, chosen),
        _judge_referents(material, parties, ranker),
    ]


def calibrate(
    materials: Sequence[Material], parties: Sequence[Parties], ranker: Ranker
) -> NDArray[np.float32]:
    judged = [part for each in zip(materials, parties, strict=True) for part in judged_links(*each, ranker)]
    links, right = (np.concatenate(column) for column in zip(*judged, strict=True))
    calibration = np.zeros((len(kinds.KINDS), 2), np.float32)
    for kind, name in enumerate(kinds.KINDS):
        own = links["kind"] == kind
        calibration[kind] = fit_log_odds(log_odds(links["chance"][own])[:, None], right[own])
        print(f"{name}: {right[own].sum():,} of {own.sum():,} right", calibration[kind].round(2))
    return calibration
