"""Links "I" to an utterance's speaker, "you" to its hearer, and "we" to the speaker's last "we"."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.tags import rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary
from fastcoref.resolver.linkers.speakers.scene import (
    FILLER,
    HEARER,
    MOST_STEPS,
    NAMED,
    SPEAKER,
    WE,
    Scene,
    is_listed,
    join,
    root_of,
)

# How often such links are right on the training splits.
SAME_UTTERANCE, SAME_GROUP, CALLED, AUDIENCE = 0.89, 0.84, 0.8, 0.5
SURE = 0.8  # a link that is less so is a guess


@part
def _link(people: np.ndarray, links: np.ndarray, mention: int, antecedent: int, confidence: float) -> None:
    if antecedent >= 0 and links[mention].antecedent < 0 and join(people, mention, antecedent):
        links[mention].antecedent, links[mention].confidence = antecedent, confidence


@part
def _is_harmful(scene: Scene, utterance: np.record, role: int) -> bool:
    """Whether a party is also "he" in the utterance, or is a guess that would come just before its "he"."""
    member = utterance.party[role]
    root = root_of(scene.people, member)
    for inner in range(utterance.opening, utterance.stop):
        if scene.mentions[inner].kind == PRONOUN and root_of(scene.people, inner) == root:
            return True
    for _ in range(MOST_STEPS if utterance.confidence[role] < SURE else 0):
        if member >= utterance.stop:
            return scene.mentions[member].kind == PRONOUN
        member = scene.people[member].next
        if not member:
            break
    return False


@kernel
def link_pronouns(
    scene: Scene, utterances: np.ndarray, quoted: bool, all_mentions: bool, links: np.ndarray
) -> None:
    """Those in quotations, or those outside them in turns."""
    people, words, voices = scene.people, scene.words, len(scene.mentions)
    for utterance in utterances:
        i = you = called = -1
        for index in range(utterance.opening, utterance.stop):
            mention = scene.mentions[index]
            if people[index].quoted != quoted:
                continue
            if mention.kind != PARTICIPANT:
                if not quoted and mention.kind == NAME and words[mention.head].rel == rel.VOCATIVE:
                    called, you = index, -1
                continue
            row, speaker = mention.head, people[root_of(people, utterance.party[SPEAKER])]
            if is_listed(scene, row, WE):
                _link(people, links, index, speaker.we - 1, SAME_GROUP)
                speaker.we = index + 1
                continue
            role = HEARER if words[row].token == vocabulary.SECOND_TOKEN else SPEAKER
            is_aside = words[row + 1].rel in (rel.PARATAXIS, rel.DISCOURSE)
            if role == HEARER and is_aside and is_listed(scene, row + 1, FILLER):
                continue
            party, confidence = utterance.party[role], utterance.confidence[role]
            antecedent = you if role == HEARER else i
            if antecedent >= 0:
                confidence = SAME_UTTERANCE
            elif role == HEARER and called >= 0:
                antecedent, confidence = called, CALLED
            elif party < 0:
                antecedent, confidence, speaker.you = speaker.you - 1, AUDIENCE, index + 1
            elif party >= voices:
                voice = people[root_of(people, party)]
                antecedent = voice.latest - 1
                if antecedent < 0:
                    join(people, index, party)
                if antecedent < 0 or role == SPEAKER:
                    voice.latest = index + 1
            elif all_mentions or not _is_harmful(scene, utterance, role):
                antecedent = party
            _link(people, links, index, antecedent, confidence)
            i, you = (index, you) if role == SPEAKER else (i, index)


@kernel
def name_voices(scene: Scene, pairs: NDArray[np.int32], links: np.ndarray) -> None:
    """Give each voice the entity of the first name that is paired with it, and join later ones to that."""
    people, voices = scene.people, len(scene.mentions)
    for at in range(len(pairs)):
        voice, root = people[pairs[at, 0]], root_of(people, pairs[at, 1])
        if root >= voices:
            continue
        people[root].root = pairs[at, 0]
        voice.signs |= NAMED
        if not voice.latest:
            voice.latest = pairs[at, 1] + 1
            continue
        top = pairs[at, 1]
        while links[top].antecedent >= 0 and root_of(people, links[top].antecedent) == pairs[at, 0]:
            top = links[top].antecedent
        links[top].antecedent, links[top].confidence = voice.latest - 1, SAME_UTTERANCE


@kernel
def find_speakers(scene: Scene, utterances: np.ndarray, speakers: NDArray[np.int32]) -> None:
    """A mention of each one's speaker, or -1."""
    for index in range(len(utterances)):
        party = utterances[index].party[SPEAKER]
        is_voice = party >= len(scene.mentions)
        speakers[index] = scene.people[root_of(scene.people, party)].latest - 1 if is_voice else party
