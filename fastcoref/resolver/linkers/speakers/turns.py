"""The runs of sentences with one speaker's label. A text with no labels is one turn of its author."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.tags import ner
from fastcoref.jit import kernel
from fastcoref.lexicon.names import text_keys
from fastcoref.resolver.linkers.speakers.scene import (
    HEARER,
    HUMAN,
    NARRATOR,
    SPEAKER,
    UTTERANCE,
    Scene,
)
from fastcoref.resolver.linkers.speakers.tags import read_inside

SAME_VOICE, OTHER_PARTY = 0.88, 0.6  # how often "I" and "you" are so linked rightly, on the training splits

_ASIDE = re.compile(r"\s*[(\[].*")  # "Ann Lee (Chair)"
_JOINT = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")  # "Ann_Lee", "AnnLee"


def find_turns(analysis: Analysis) -> tuple[np.ndarray, NDArray[np.intp]]:
    """The UTTERANCEs, whose speakers are the voices that follow the mentions, and their first sentences."""
    batch = analysis.batch
    opens = np.zeros(len(batch.speaker) + 1, bool)
    opens[1:-1] = batch.speaker[1:] != batch.speaker[:-1]
    opens[batch.document_starts] = True
    edges = np.flatnonzero(opens)
    sentences, turns = edges[:-1], np.zeros(len(edges) - 1, UTTERANCE)
    turns["first"], turns["last"] = batch.sentence_starts[sentences], batch.sentence_starts[edges[1:]] - 1
    turns["document"] = batch.document_starts.searchsorted(sentences, side="right") - 1
    labels = np.unique(batch.speaker[sentences], return_inverse=True)[1]
    voices = np.unique(labels * len(batch.document_starts) + turns["document"], return_inverse=True)[1]
    turns["party"][:, SPEAKER] = len(analysis.mentions) + voices
    return turns, sentences


@kernel
def face_each_other(scene: Scene, turns: np.ndarray) -> None:
    """A turn is said to whoever spoke just before it, or else answers it."""
    for index in range(len(turns)):
        turn = turns[index]
        read_inside(scene, turn)
        scene.people[turn.party[SPEAKER]].signs |= HUMAN | NARRATOR
        turn.party[HEARER] = -1
        turn.confidence[SPEAKER], turn.confidence[HEARER] = SAME_VOICE, OTHER_PARTY
        for other in (index + 1, index - 1):
            if 0 <= other < len(turns) and turns[other].document == turn.document:
                turn.party[HEARER] = turns[other].party[SPEAKER]


def named_voices(analysis: Analysis, turns: np.ndarray, sentences: NDArray[np.intp]) -> NDArray[np.int32]:
    """Pairs of a voice and a name that is its label, or a part of its label alone: "Mark" for MARK LEE."""
    batch, mentions = analysis.batch, analysis.mentions
    labelled = np.flatnonzero(batch.speaker[sentences])
    if not len(labelled):
        return np.zeros((0, 2), np.int32)
    firsts = labelled[np.unique(turns["party"][labelled, SPEAKER], return_index=True)[1]]
    labels = [_JOINT.sub(" ", _ASIDE.sub("", batch.speaker_name(at))) for at in sentences[firsts].tolist()]
    wholes, parts = defaultdict(set), defaultdict(set)
    for turn, label, (whole, *ends) in zip(turns[firsts], labels, text_keys(labels).tolist(), strict=True):
        document, voice = int(turn["document"]), int(turn["party"][SPEAKER])
        if len(label) > 1:  # "A" and "Q" name no one
            wholes[document, whole].add(voice)
        for key in ends * label.replace(" ", "").replace(".", "").isalpha():
            parts[document, key].add(voice)

    names = np.flatnonzero(mentions["kind"] == NAME)
    types, classes = analysis.types[mentions["type"][names]], analysis.words["ner"][mentions["head"][names]]
    documents = batch.document_starts.searchsorted(mentions["sentence"][names], side="right") - 1
    pairs = []
    columns = (names, documents, types["whole"], types["given"], classes)
    for name, document, whole, given, name_class in zip(*(each.tolist() for each in columns), strict=True):
        voices = wholes.get((document, whole))
        if not voices and name_class in (ner.NONE, ner.PERSON):
            voices = parts.get((document, whole)) or (name_class and wholes.get((document, given)))
        if voices and len(voices) == 1:
            pairs.append((*voices, name))
    return np.array(pairs, np.int32).reshape(-1, 2)
