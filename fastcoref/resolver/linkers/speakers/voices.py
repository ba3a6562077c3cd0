"""Finds the name in the text that belongs to a voice: to a speaker's label, or to the narrator."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.tags import ner
from fastcoref.lexicon.names import text_keys
from fastcoref.resolver.linkers.speakers.links import LABEL_NAME, NARRATOR_NAME, links_of
from fastcoref.resolver.linkers.speakers.utterances import CALLED, QUOTED, Speech
from fastcoref.resolver.mentions.evidence import Evidence

EXCHANGE = 80  # words of narration, at most, between an utterance and its answer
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
            for key in ends:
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


def name_narrators(evidence: Evidence, speech: Speech, persons: NDArray[np.int32]) -> np.ndarray:
    """LINKs from narrators to the names that others call them. `persons` is whom each mention stands for.

        "You are late, Harris," said Morton.
        "So I am!" I cried.

    A name has a vote for each time that it is called next to the narrator's own words. The narration, which
    says "I", hardly ever has it, and the narrator does not call it.
    """
    utterances, places, mentions = speech.utterances, speech.places, speech.script.mentions
    narrators = evidence.turns["voice"][evidence.turns["label"] == 0]
    speakers = np.where(np.isin(persons[utterances["tag"]], narrators), persons[utterances["tag"]], -1)
    if not (speakers >= 0).any():
        return links_of([], [], NARRATOR_NAME)
    answers = ~utterances["opens_document"] & (utterances["words_before"] <= EXCHANGE)
    neighbours = np.maximum(
        np.where(answers, np.roll(speakers, 1), -1), np.roll(np.where(answers, speakers, -1), -1)
    )
    names = np.flatnonzero(mentions["kind"] == NAME)
    calls = names[places["part"][names] == CALLED]
    within = places["utterance"][calls]

    def counts(chosen: np.ndarray) -> NDArray[np.intp]:
        return np.bincount(persons[chosen], minlength=len(persons))

    is_vote = (neighbours[within] >= 0) & (speakers[within] < 0)
    votes = counts(calls[is_vote]) - counts(calls[speakers[within] >= 0])
    votes[counts(names[places["part"][names] < QUOTED]) > MOST_NARRATED * counts(names)] = 0

    calls, voices = calls[is_vote], neighbours[within[is_vote]]
    order = np.argsort(-votes[persons[calls]], kind="stable")
    best = order[np.unique(voices[order], return_index=True)[1]]
    best = best[votes[persons[calls[best]]] > 0]
    return links_of(voices[best], calls[best], NARRATOR_NAME)
