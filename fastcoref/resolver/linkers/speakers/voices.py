"""Finds the name in the text that belongs to a voice: to a speaker's label, or to the narrator."""

import functools
import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import ner
from fastcoref.languages.language import Language
from fastcoref.lexicon.names import text_keys
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers.links import LABEL_NAME, NARRATOR_NAME, links_of
from fastcoref.resolver.linkers.speakers.script import speech_rules
from fastcoref.resolver.linkers.speakers.utterances import CALLED, QUOTED, Speech
from fastcoref.resolver.mentions.evidence import Evidence

EXCHANGE = 80  # words of narration, at most, between an utterance and its answer
SCENE = 1000  # words
TAGS_A_CALL, ENOUGH_CALLS = 20, 3  # a narrator who speaks often must be called more than once
MOST_NARRATED = 0.2  # the share of a narrator's names that may stand outside quotations

_ASIDE = re.compile(r"\s*[(\[].*")  # "Ann Lee (Chair)"
_WORD_BREAK = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")  # "Ann_Lee", "AnnLee"


def name_labels(evidence: Evidence) -> np.ndarray:
    """LINKs from voices to names that are their label, or a part of theirs alone: "Mark" for MARK LEE."""
    analysis, turns = evidence.analysis, evidence.turns[evidence.turns["label"] != 0]
    if not len(turns):
        return links_of([], [], LABEL_NAME)
    turns = turns[np.unique(turns["voice"], return_index=True)[1]]
    labels = map(analysis.batch.speaker_name, turns["sentence"].tolist())
    spelled = [_WORD_BREAK.sub(" ", _ASIDE.sub("", label)) for label in labels]
    by_whole, by_part = defaultdict(set), defaultdict(set)
    for turn, label, (whole, *ends) in zip(turns, spelled, text_keys(spelled).tolist(), strict=True):
        document, voice = int(turn["document"]), int(turn["voice"])
        if len(label) > 1:  # "A" and "Q" name no one
            by_whole[document, whole].add(voice)
        if label.replace(" ", "").replace(".", "").isalpha():  # nor does the first word of "Speaker 2"
            words = label.replace(".", " ").split()
            for key, word in zip(ends, (words[0], words[-1]), strict=True):
                if len(word) > 1:
                    by_part[document, key].add(voice)

    names = evidence.names.uses["mention"][evidence.names.spellings["first_use"]]
    mentions = analysis.mentions[names]
    types, classes = analysis.types[mentions["type"]], analysis.words["ner"][mentions["head"]]
    documents = analysis.batch.document_starts.searchsorted(mentions["sentence"], side="right") - 1
    exact: list[tuple[int, ...]] = []
    partial: list[tuple[int, ...]] = []
    columns = names, documents, types["whole"], types["given"], classes
    for name, document, whole, given, name_class in zip(*(each.tolist() for each in columns), strict=True):
        voices = by_whole.get((document, whole), set())
        found = exact if voices else partial
        if not voices and name_class in (ner.NONE, ner.PERSON):
            voices = by_part.get((document, whole), set())
        if not voices and name_class == ner.PERSON:  # "Mark Lee" for MARK
            voices = by_whole.get((document, given), set())
        if len(voices) == 1:
            found.append((*voices, name))
    pairs = np.array(exact + partial, np.int32).reshape(-1, 2)
    pairs = pairs[np.unique(pairs[:, 0], return_index=True)[1]]
    return links_of(pairs[:, 0], pairs[:, 1], LABEL_NAME)


@functools.cache
def _addresses(language: Language) -> NDArray[np.uint64]:
    """Words such as "Mamma" and "Monsieur" have capitals, but are no narrator's name."""
    rules = speech_rules(language)
    return keys_of(rules.addresses | rules.polite_addresses | rules.elder_addresses | rules.younger_addresses)


def name_narrators(evidence: Evidence, speech: Speech, persons: NDArray[np.int32]) -> np.ndarray:
    """LINKs from narrators to the names that others call them. `persons` is whom each mention stands for.

        "You are late, Harris," said Morton.
        "So I am!" I cried.

    Such a name is called next to the narrator's own words more often than in them, and the narration, which
    says "I", hardly ever has it. Of several, the one that is called in the most scenes wins.
    """
    utterances, places, mentions = speech.utterances, speech.places, speech.script.mentions
    narrators = evidence.turns["voice"][evidence.turns["label"] == 0]
    speakers = np.where(np.isin(persons[utterances["tag"]], narrators), persons[utterances["tag"]], NOBODY)
    if (speakers == NOBODY).all():
        return links_of([], [], NARRATOR_NAME)
    is_answer = ~utterances["opens_document"] & (utterances["words_before"] <= EXCHANGE)
    answers = np.where(is_answer, np.roll(speakers, 1), NOBODY)
    answered_by = np.roll(np.where(is_answer, speakers, NOBODY), -1)
    neighbours = np.maximum(answers, answered_by)  # by utterance, the narrator if they speak next to it

    def by_person(chosen: np.ndarray) -> NDArray[np.intp]:
        return np.bincount(persons[chosen], minlength=len(persons))

    names = np.flatnonzero(mentions["kind"] == NAME)
    calls = names[places["part"][names] == CALLED]
    calls = calls[
        ~np.isin(speech.script.words["key"][mentions["head"][calls]], _addresses(evidence.analysis.language))
    ]
    within = places["utterance"][calls]
    is_by_narrator = speakers[within] != NOBODY
    is_to_narrator = (neighbours[within] != NOBODY) & ~is_by_narrator
    could_be = by_person(calls[is_to_narrator]) > by_person(calls[is_by_narrator])
    could_be &= by_person(names[places["part"][names] < QUOTED]) <= MOST_NARRATED * by_person(names)

    scenes = (mentions["head"][calls] - speech.script.documents[utterances["document"][within]]) // SCENE
    in_scenes = by_person(
        calls[np.unique(scenes * np.int64(len(persons)) + persons[calls], return_index=True)[1]]
    )
    spoken = np.bincount(speakers[speakers != NOBODY], minlength=len(persons))[neighbours[within]]
    is_often = by_person(calls)[persons[calls]] >= np.minimum(1 + spoken // TAGS_A_CALL, ENOUGH_CALLS)
    wanted = np.flatnonzero(is_to_narrator & could_be[persons[calls]] & is_often)
    rivals = persons[calls[wanted]]
    wanted = wanted[np.lexsort((-by_person(calls[wanted])[rivals], -in_scenes[rivals]))]
    voices, firsts = np.unique(neighbours[within[wanted]], return_index=True)
    return links_of(voices, calls[wanted[firsts]], NARRATOR_NAME)
