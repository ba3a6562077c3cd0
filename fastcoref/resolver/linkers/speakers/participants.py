"""Who says each quotation and turn, to whom, and whom the pronouns mean there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.speakers import links
from fastcoref.resolver.linkers.speakers.candidates import Candidates, list_candidates
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, SPEAKER, UNLISTED, weigh
from fastcoref.resolver.linkers.speakers.features import AS_DESCRIPTION, AS_PRONOUN
from fastcoref.resolver.linkers.speakers.first_and_second import PARTY, link_participants
from fastcoref.resolver.linkers.speakers.model import SpeakerModel, bundled_model, score_parties
from fastcoref.resolver.linkers.speakers.people import People, find_people
from fastcoref.resolver.linkers.speakers.ranker import Ranker
from fastcoref.resolver.linkers.speakers.referents import Parties
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE
from fastcoref.resolver.linkers.speakers.third_person import (
    choose_referents,
    plain_chances,
    reweighted,
    without_own_voices,
)
from fastcoref.resolver.linkers.speakers.utterances import Speech, find_speech
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.voices import voices_at
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.resolver.resolution import EVIDENCE, QUOTE

LEAST_CHANCE = 0.1  # of a speaker or an addressee who is chosen at all
LIKELIER_THAN_NOT = 0.5

# How a speaker was found, by the kind of mention that the tag has.
_BY_TAG = np.full(kinds.CLAUSE + 1, links.SPEAKER_BY_DESCRIPTION)
_BY_TAG[kinds.NAME] = links.SPEAKER_BY_NAME
_BY_TAG[[kinds.PRONOUN, kinds.PARTICIPANT]] = links.SPEAKER_BY_PRONOUN
_EVIDENCE = np.zeros(len(links.KINDS), np.uint8)
_EVIDENCE[
    [links.SPEAKER_BY_NAME, links.SPEAKER_BY_PRONOUN, links.SPEAKER_BY_DESCRIPTION, links.SPEAKER_BY_TURN]
] = [EVIDENCE.index(name) for name in ("name", "pronoun", "description", "turn")]


class Proposed(NamedTuple):
    pronouns: Proposals  # of the third person, weighed anew
    participants: list[Proposals]
    quotes: np.ndarray  # of QUOTE, in text order


class Reading(NamedTuple):
    """All that is found before any model is asked."""

    speech: Speech
    people: People
    voice_names: np.ndarray  # of LINK
    chances: np.ndarray  # of PROPOSAL, for the third-person pronouns
    candidates: Candidates
    voices: NDArray[np.int32]  # by utterance, the voice that quotes it


def propose_speakers(
    evidence: Evidence, draft: Table, pronouns: Proposals, all_mentions: bool, threshold: float = 0.0
) -> Proposed:
    """`draft` has every other link. Without `all_mentions`, only "I", "we" and "you" get proposals."""
    model = bundled_model()
    reading = read_speech(evidence, draft, pronouns)
    speech, people = reading.speech, reading.people
    parties = weigh_parties(model.parties, reading)
    chosen = choose_parties(reading, parties, all_mentions)
    of_pronouns, addressees = link_participants(speech, people, chosen, evidence.turns, draft)
    found = [of_pronouns]
    if all_mentions:
        choices = choose_referents(model.referents, speech, people, parties, draft, reading.chances)
        pronouns = reweighted(pronouns, choices, model.calibration)
        pronouns = without_own_voices(pronouns, speech, people, evidence.turns)
        found = [reading.voice_names, link_descriptions(reading, chosen), of_pronouns]
    participants = [
        Proposals(
            proposed(each["mention"], each["candidate"], model.calibrated(each["kind"], each["chance"]))
        )
        for each in found
    ]
    quotations = _quotations(model, reading, chosen, threshold)
    quotes = np.concatenate([_turns(evidence.turns, addressees), quotations], dtype=QUOTE)
    return Proposed(pronouns, participants, quotes[quotes["first"].argsort(kind="stable")])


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
    utterances, persons = reading.speech.utterances, reading.people.of_mention
    chosen, each = np.zeros((len(utterances), 2), PARTY), np.arange(len(utterances))
    listed, chances = parties.persons[:, len(UNLISTED) :], parties.chances[:, :, len(UNLISTED) :].copy()
    for party, field in ((SPEAKER, "tag"), (ADDRESSEE, "told")):
        best, own, in_tag = chances[:, party].argmax(axis=1), chosen[:, party], utterances[field]
        own["person"], own["chance"] = listed[each, best], chances[each, party, best]
        own["person"][own["chance"] < LEAST_CHANCE] = NOBODY
        is_pronoun = reading.speech.script.mentions["kind"][in_tag] == kinds.PRONOUN
        is_in_tag = (persons[in_tag] == own["person"]) & (own["person"] != NOBODY)
        if party == SPEAKER and not all_mentions:  # the tag's pronoun keeps its link, and "I" goes with it
            is_in_tag |= is_pronoun & (utterances["tag_kind"] >= SAID_BEFORE)
        elif all_mentions:  # a pronoun may yet go to somebody else, unless it is the speaker's
            is_in_tag &= ~is_pronoun | ((party == SPEAKER) & (utterances["tag_kind"] >= SAID_BEFORE))
        own["row"] = np.where(is_in_tag, in_tag, NOBODY)
        chances[each, ADDRESSEE, best] = 0
    return chosen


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


def _turns(turns: np.ndarray, addressees: NDArray[np.int32]) -> np.ndarray:
    labelled = np.flatnonzero(turns["label"])
    quotes = np.zeros(len(labelled), QUOTE)
    quotes["first"], quotes["last"] = turns["first"][labelled], turns["last"][labelled]
    quotes["speaker"], quotes["addressee"] = turns["voice"][labelled], addressees[labelled]
    quotes["confidence"], quotes["evidence"], quotes["is_turn"] = 1, EVIDENCE.index("label"), True
    return quotes


def how_found(reading: Reading, chosen: np.ndarray) -> NDArray[np.int64]:
    """The kind of link from each utterance to its speaker. A tag that names somebody else is no evidence."""
    utterances = reading.speech.utterances
    by_tag = _BY_TAG[reading.speech.script.mentions["kind"][utterances["tag"]]]
    is_open = (utterances["tag_kind"] >= SAID_BEFORE) & (by_tag != links.SPEAKER_BY_NAME)
    return np.where(is_open | (chosen["row"][:, SPEAKER] != NOBODY), by_tag, links.SPEAKER_BY_TURN)


def _quotations(model: SpeakerModel, reading: Reading, chosen: np.ndarray, threshold: float) -> np.ndarray:
    quotations, found = reading.speech.quotations, how_found(reading, chosen)
    anchors = reading.people.records["anchor"][chosen["person"]]
    rows = np.where(chosen["row"] != NOBODY, chosen["row"], anchors)
    confidences = model.calibrated(found, chosen["chance"][:, SPEAKER]).astype(np.float32)
    rows[confidences < threshold, SPEAKER] = NOBODY
    rows[
        model.calibrated(links.ADDRESSEE_OF_QUOTATION, chosen["chance"][:, ADDRESSEE]) < threshold, ADDRESSEE
    ] = NOBODY

    quotes, within = np.zeros(len(quotations), QUOTE), quotations["utterance"]
    quotes["first"], quotes["last"] = quotations["first"], quotations["last"]
    quotes["speaker"], quotes["addressee"] = rows[within].T
    quotes["confidence"], quotes["evidence"] = confidences[within], _EVIDENCE[found[within]]
    return quotes
