"""Chooses the two parties of each utterance: its speaker and its addressee."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.speakers import links
from fastcoref.resolver.linkers.speakers.candidates import Candidates, list_candidates
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, SPEAKER, UNLISTED, weigh
from fastcoref.resolver.linkers.speakers.features import AS_DESCRIPTION, AS_PRONOUN
from fastcoref.resolver.linkers.speakers.first_and_second import PARTY
from fastcoref.resolver.linkers.speakers.model import score_parties
from fastcoref.resolver.linkers.speakers.people import People, find_people
from fastcoref.resolver.linkers.speakers.ranker import Ranker
from fastcoref.resolver.linkers.speakers.referents import Parties
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE
from fastcoref.resolver.linkers.speakers.third_person import (
    plain_chances,
)
from fastcoref.resolver.linkers.speakers.utterances import Speech, find_speech
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.voices import voices_at
from fastcoref.resolver.proposals import Proposals

LEAST_CHANCE = 0.1  # of a speaker or an addressee who is chosen at all
LIKELIER_THAN_NOT = 0.5


class Reading(NamedTuple):
    """All that is found before any model is asked."""

    speech: Speech
    people: People
    voice_names: np.ndarray  # of LINK
    chances: np.ndarray  # of PROPOSAL, for the third-person pronouns
    candidates: Candidates
    voices: NDArray[np.int32]  # by utterance, the voice that quotes it


def read_speech(evidence: Evidence, draft: Table, pronouns: Proposals) -> Reading:
    speech, chances = find_speech(evidence), plain_chances(pronouns)
    people, voice_names = find_people(evidence, draft, speech)
    voices = voices_at(evidence.turns, speech.utterances["first"])
    return Reading(speech, people, voice_names, chances, list_candidates(speech, people, chances), voices)


def weigh_parties(ranker: Ranker, reading: Reading) -> Parties:
    persons, scores = reading.candidates.persons, score_parties(ranker, reading.candidates)
    # The narrator says "I": "said he" and "said the doctor" are somebody else.
    shared = reading.candidates.shared
    is_other = (shared["tag_kind"] >= SAID_BEFORE) & np.isin(shared["tag_form"], (AS_PRONOUN, AS_DESCRIPTION))
    scores.parties[:, SPEAKER][is_other[:, None] & (persons == reading.voices[:, None])] = -np.inf
    return Parties(persons, weigh(persons, reading.speech.utterances["opens_document"], scores).parties)


def choose_parties(reading: Reading, parties: Parties, all_mentions: bool) -> np.ndarray:
    """By utterance, a PARTY for its likeliest speaker, and one for the likeliest addressee among the rest."""
    utterances = reading.speech.utterances
    chosen, each = np.zeros((len(utterances), 2), PARTY), np.arange(len(utterances))
    listed, chances = parties.persons[:, len(UNLISTED) :], parties.chances[:, :, len(UNLISTED) :].copy()
    for party in (SPEAKER, ADDRESSEE):
        best = chances[:, party].argmax(axis=1)
        chance = chosen["chance"][:, party] = chances[each, party, best]
        chosen["person"][:, party] = np.where(chance >= LEAST_CHANCE, listed[each, best], NOBODY)
        chances[each, ADDRESSEE, best] = 0
    chosen["row"] = _rows_in_tags(reading, chosen["person"], all_mentions)
    return chosen


def _rows_in_tags(reading: Reading, persons: np.ndarray, all_mentions: bool) -> np.ndarray:
    """For each party, the mention in the tag that stands for them, or NOBODY."""
    utterances = reading.speech.utterances
    rows = np.column_stack([utterances["tag"], utterances["told"]])
    is_theirs = (reading.people.of_mention[rows] == persons) & (persons != NOBODY)
    is_pronoun = reading.speech.script.mentions["kind"][rows] == kinds.PRONOUN
    is_speaking = np.column_stack([utterances["tag_kind"] >= SAID_BEFORE, np.zeros(len(rows), bool)])
    if all_mentions:  # the "he" of "he said" will go to the speaker, but another may yet go to somebody else
        is_theirs &= ~is_pronoun | is_speaking
    else:  # it keeps its link, and the quotation's "I" goes with it
        is_theirs |= is_pronoun & is_speaking
    return np.where(is_theirs, rows, NOBODY)


def link_descriptions(reading: Reading, chosen: np.ndarray) -> np.ndarray:
    """LINKs from the nameless of "said the old man" to the named person who speaks in most of their tags."""
    utterances, people, speakers = reading.speech.utterances, reading.people, chosen[:, SPEAKER]
    described, records = people.of_mention[utterances["tag"]], people.records
    is_wanted = reading.speech.script.mentions["kind"][utterances["tag"]] == kinds.NOUN
    is_wanted &= (
        (utterances["tag_kind"] >= SAID_BEFORE) & (described != NOBODY) & (records["names"][described] == 0)
    )
    is_wanted &= (records["names"][speakers["person"]] > 0) & ~records["is_voice"][speakers["person"]]
    wanted = np.flatnonzero(is_wanted)
    pairs = described[wanted] * np.int64(len(records)) + speakers["person"][wanted]
    _, firsts, places = np.unique(pairs, return_index=True, return_inverse=True)
    firsts = wanted[firsts]
    chances = np.bincount(places, speakers["chance"][wanted]) / records["tags"][described[firsts]]
    found = links.links_of(
        utterances["tag"][firsts],
        records["anchor"][speakers["person"][firsts]],
        links.DESCRIBED_SPEAKER,
        chances,
    )
    return found[found["chance"] > LIKELIER_THAN_NOT]
