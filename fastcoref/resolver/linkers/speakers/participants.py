"""Who says each quotation and turn, and whom "I", "you" and "we" mean there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.languages.speech_rules import SpeechRules
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.linkers.speakers.pronouns import find_speakers, link_pronouns, name_voices
from fastcoref.resolver.linkers.speakers.quotations import pair_marks
from fastcoref.resolver.linkers.speakers.ranker import Trace, bundled_weights, choose_parties
from fastcoref.resolver.linkers.speakers.scene import (
    HEARER,
    PERSON,
    SPEAKER,
    UTTERANCE,
    Scene,
    gather_people,
    listed_words,
)
from fastcoref.resolver.linkers.speakers.tags import read_quotations
from fastcoref.resolver.linkers.speakers.turns import face_each_other, find_turns, named_voices
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.resolver.resolution import QUOTE


class Speech(NamedTuple):
    """A batch's utterances, with the pronouns of its turns linked and its quotations yet to attribute."""

    scene: Scene
    quotations: np.ndarray  # of UTTERANCE
    labelled_turns: np.ndarray
    strangers: tuple[int, int]  # by role, the person who is new in the first quotation


class Proposed(NamedTuple):
    pronouns: Proposals  # of the third person, weighed anew
    participants: list[Proposals]
    quotes: np.ndarray  # of QUOTE, in text order


def propose_speakers(evidence: Evidence, draft: Table, pronouns: Proposals, all_mentions: bool) -> Proposed:
    """`draft` has every other link. Without `all_mentions`, no guess comes before a third-person pronoun."""
    analysis = evidence.analysis
    links = draft.links[: len(analysis.mentions)].copy()
    scene, quotations, turns, strangers = find_speech(analysis, links, 0.0, all_mentions)
    for role in (SPEAKER, HEARER):
        choose_parties(scene, quotations, role, strangers[role], bundled_weights(), 1.0, links, Trace.blank())
    link_pronouns(scene, quotations, True, all_mentions, links)

    utterances = np.concatenate([turns, quotations], dtype=UTTERANCE)
    quotes, speakers = np.zeros(len(utterances), QUOTE), np.empty(len(utterances), np.int32)
    find_speakers(scene, utterances, speakers)
    quotes["first"], quotes["last"], quotes["speaker"] = utterances["first"], utterances["last"], speakers
    quotes["is_turn"][: len(turns)] = True
    quotes["addressee"], quotes["confidence"] = -1, utterances["confidence"][:, SPEAKER]
    voices, spoke = evidence.turns["voice"][evidence.turns["label"] != 0], speakers[: len(turns)]
    quotes["speaker"][: len(turns)] = voices
    new = np.flatnonzero((analysis.mentions["kind"] == PARTICIPANT) & (links["antecedent"] >= 0))
    participants = [
        Proposals(proposed(new, links["antecedent"][new], links["confidence"][new])),
        Proposals(proposed(voices[spoke >= 0], spoke[spoke >= 0], 1)),
    ]
    return Proposed(pronouns, participants, quotes[quotes["first"].argsort(kind="stable")])


def find_speech(analysis: Analysis, links: np.ndarray, threshold: float, all_mentions: bool) -> Speech:
    batch, language = analysis.batch, analysis.language
    if not all_mentions:
        _settle(analysis, links, threshold)
    documents = batch.sentence_starts[batch.document_starts]
    scene = Scene(analysis.words, analysis.mentions, documents, np.zeros(0, PERSON), listed_words(language))
    found = np.zeros(len(batch) // 2 + 1, UTTERANCE)  # pages that stay untouched cost nothing
    found = found[: pair_marks(scene, language.rules("speech", SpeechRules()).colon_opens, found)]
    turns, sentences = find_turns(analysis)
    strangers = len(analysis.mentions) + len(turns)
    scene = scene._replace(people=np.zeros(strangers + 2 * len(found), PERSON))
    gather_people(scene, links, threshold)
    quotations = found[: read_quotations(scene, found)]
    face_each_other(scene, turns)
    if all_mentions and len(pairs := named_voices(analysis, turns, sentences)):
        name_voices(scene, pairs, links)
    link_pronouns(scene, turns, False, all_mentions, links)
    return Speech(
        scene, quotations, turns[batch.speaker[sentences] != 0], (strangers, strangers + len(found))
    )


def _settle(analysis: Analysis, links: np.ndarray, threshold: float) -> None:
    """Drop the links that `chain` would, so that a speaker brings back none but those of its name."""
    kinds = analysis.mentions["kind"]
    linked = (links["antecedent"] >= 0) & (links["confidence"] >= np.float64(threshold))
    roots: NDArray[np.intp] = np.where(linked, links["antecedent"], np.arange(len(links)))
    for _ in range(len(roots).bit_length()):
        roots = roots[roots]
    has_pronoun = np.zeros(len(links), bool)
    has_pronoun[roots[linked & (kinds == PRONOUN)]] = True
    links[~(linked & (has_pronoun[roots] | (kinds == NAME)))] = -1, 1
