"""Who says each quotation and turn, and whom "I", "you" and "we" mean there."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.analysis.links import QUOTE
from fastcoref.languages.speech_rules import SpeechRules
from fastcoref.resolver.speakers.pronouns import find_speakers, link_pronouns, name_voices
from fastcoref.resolver.speakers.quotations import pair_marks
from fastcoref.resolver.speakers.ranker import LIKELY, Trace, bundled_weights, choose_parties
from fastcoref.resolver.speakers.scene import (
    HEARER,
    PERSON,
    SPEAKER,
    UTTERANCE,
    Scene,
    gather_people,
    listed_words,
)
from fastcoref.resolver.speakers.tags import read_quotations
from fastcoref.resolver.speakers.turns import face_each_other, find_turns, named_voices


class Speech(NamedTuple):
    """A batch's utterances, with the pronouns of its turns linked and its quotations yet to attribute."""

    scene: Scene
    quotations: np.ndarray  # of UTTERANCE
    labelled_turns: np.ndarray
    strangers: tuple[int, int]  # by role, the person who is new in the first quotation


def link_participants(
    analysis: Analysis, links: np.ndarray, threshold: float = 0.0, all_mentions: bool = False
) -> np.ndarray:
    """Add to `links` those of first- and second-person pronouns. Returns the QUOTEs, in text order.

    Without `all_mentions` no two entities become one, and no guess comes between a third-person pronoun
    and its antecedent.
    """
    scene, quotations, turns, strangers = find_speech(analysis, links, threshold, all_mentions)
    least, trace = max(LIKELY, threshold) if all_mentions else 1.0, Trace.blank()
    for role in (SPEAKER, HEARER):
        choose_parties(scene, quotations, role, strangers[role], bundled_weights(), least, links, trace)
    link_pronouns(scene, quotations, True, all_mentions, links)

    utterances = np.concatenate([turns, quotations], dtype=UTTERANCE)
    quotes, speakers = np.zeros(len(utterances), QUOTE), np.empty(len(utterances), np.int32)
    find_speakers(scene, utterances, speakers)
    quotes["first"], quotes["last"], quotes["speaker"] = utterances["first"], utterances["last"], speakers
    quotes["is_turn"][: len(turns)] = True
    return quotes[quotes["first"].argsort(kind="stable")]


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
