"""The entities that could take part in a conversation, and the mentions that show them.

A person is known by one row of the entity table: a voice if it has one, and else its root in the draft.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.language import FEMININE
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.speakers.links import LINK
from fastcoref.resolver.linkers.speakers.script import OATH, WE, is_listed
from fastcoref.resolver.linkers.speakers.utterances import CALLED, QUOTED, TAG, Speech
from fastcoref.resolver.linkers.speakers.voices import name_labels, name_narrators
from fastcoref.resolver.mentions import labels
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.spellings import Names
from fastcoref.resolver.mentions.traits import ANIMATE, NOT_LISTED, SEVERAL
from fastcoref.resolver.mentions.voices import voices_at

PERSON = np.dtype(
    [
        ("anchor", np.int32),  # a row to link to: its voice, or else its first name, noun or other mention
        ("names", np.int32),  # counts over its document
        ("narrated", np.int32),  # names outside quotations
        ("tags", np.int32),  # but for pronouns, which may be another's
        ("calls", np.int32),
        ("mentions", np.int32),
        ("genders", np.uint8),  # as in TRAITS
        ("title", np.uint8),  # the role of the last that its names had; see `name_rules`
        ("is_human", np.bool_),
        ("is_animal", np.bool_),
        ("is_several", np.bool_),
        ("is_voice", np.bool_),
    ],
    align=True,
)

_HUMAN_WORDS = word_class.MALE | word_class.FEMALE | word_class.PERSON


class People(NamedTuple):
    of_mention: NDArray[np.int32]  # by row of the table: whom it stands for, or NOBODY
    records: np.ndarray  # of PERSON, by row of the table
    cues: NDArray[np.int32]  # the mentions of those who could speak, in order
    traits: np.ndarray  # of TRAITS: what each mention says of itself


def find_people(evidence: Evidence, draft: Table, speech: Speech) -> tuple[People, np.ndarray]:
    """Also returns the LINKs from voices to their names."""
    persons = draft.roots()
    _give_to_voices(speech, evidence.turns, persons)
    found = [name_labels(evidence), name_narrators(evidence, speech, persons)]
    named = np.concatenate(found, dtype=LINK)
    named = named[np.sort(np.unique(persons[named["candidate"]], return_index=True)[1])]
    if len(named):
        renamed = np.append(np.arange(len(persons) - 1, dtype=np.int32), np.int32(NOBODY))
        renamed[persons[named["candidate"]]] = named["mention"]
        persons = renamed[persons]
        _keep_third_person_apart(speech, evidence.turns, persons)
    cues = np.empty(len(speech.places), np.int32)
    people = People(persons, np.zeros(len(persons), PERSON), cues, evidence.traits)
    return people._replace(cues=cues[: _describe(speech, evidence.names, draft, people)]), named


def own_voices(speech: Speech, turns: np.ndarray, mentions: np.ndarray) -> NDArray[np.int32]:
    """The voice that utters each of some mentions, or NOBODY for one in a quotation."""
    voices = voices_at(turns, speech.script.mentions["head"][mentions])
    return np.where(speech.places["part"][mentions] < QUOTED, voices, np.int32(NOBODY))


def _keep_third_person_apart(speech: Speech, turns: np.ndarray, persons: NDArray[np.int32]) -> None:
    """A voice does not call itself "he" or "the doctor", whatever the draft says."""
    mentions = np.flatnonzero(np.isin(speech.script.mentions["kind"][:-1], (PRONOUN, NOUN)))
    persons[mentions[persons[mentions] == own_voices(speech, turns, mentions)]] = NOBODY


@kernel
def _give_to_voices(speech: Speech, turns: np.ndarray, persons: NDArray[np.int32]) -> None:
    """An "I" outside quotations is its turn's voice. Other such pronouns are nobody's as yet."""
    script, turn = speech.script, 0
    for index in range(len(script.mentions) - 1):
        mention = script.mentions[index]
        if mention.kind == PARTICIPANT:
            while turns[turn].last < mention.head:
                turn += 1
            is_first = script.words[mention.head].token == vocabulary.FIRST_TOKEN
            is_own = is_first and speech.places[index].part < QUOTED
            persons[index] = (
                turns[turn].voice if is_own and not is_listed(script, mention.head, WE) else NOBODY
            )
    persons[len(script.mentions) - 1] = NOBODY


@part
def _worth_as_anchor(mentions: np.ndarray, row: int) -> int:
    kind = mentions[row].kind
    return 2 if kind == NAME else 1 if kind in (NOUN, COORDINATION) else 0


@part
def _count(speech: Speech, names: Names, index: int, person: np.record) -> None:
    mentions, its_part = speech.script.mentions, speech.places[index].part
    mention = mentions[index]
    word = speech.script.words[mention.head]
    if not person.is_voice and (
        not person.mentions or _worth_as_anchor(mentions, index) > _worth_as_anchor(mentions, person.anchor)
    ):
        person.anchor = index
    person.mentions += 1
    person.tags += its_part == TAG and mention.kind != PRONOUN
    person.calls += its_part == CALLED
    person.is_several |= mention.kind == COORDINATION
    if mention.kind == NAME:
        spelling = names.spellings[names.uses[names.use_of[index]].spelling]
        person.title = spelling.title or person.title
        person.is_human |= spelling.type == labels.PERSON or its_part == CALLED
    elif mention.kind == PRONOUN:
        person.is_human |= word.gender <= FEMININE
    elif mention.kind == NOUN:
        person.is_human |= word.classes & _HUMAN_WORDS != 0
        person.is_animal |= word.classes & word_class.ANIMAL != 0
    if mention.kind in (NAME, PARTICIPANT):
        person.names += 1
        person.narrated += its_part < QUOTED


@kernel
def _describe(speech: Speech, names: Names, draft: Table, people: People) -> int:
    """Fill in the records and the cues, and return the number of cues."""
    mentions, count = speech.script.mentions, 0
    for row in range(len(people.records) - 1):
        person, traits = people.records[row], draft.traits[row]
        person.anchor, person.genders, person.is_voice = row, traits.genders, row >= len(mentions)
        person.is_human = person.is_voice or traits.animacies == ANIMATE
        person.is_several = traits.numbers == SEVERAL
        person.names = traits.listed != NOT_LISTED
    people.records[NOBODY].anchor = NOBODY
    for index in range(len(mentions) - 1):
        if people.of_mention[index] != NOBODY:
            person = people.records[people.of_mention[index]]
            _count(speech, names, index, person)
            if person.is_voice and draft.parents[index] == index:
                person.genders &= draft.traits[index].genders
    for index in range(len(mentions) - 1):
        person, its_part = people.records[people.of_mention[index]], speech.places[index].part
        could_speak = person.is_human or person.is_animal or person.tags > 0 or its_part == TAG
        is_mere_noun = its_part >= QUOTED and not person.names and not person.tags
        is_oath = its_part == QUOTED and is_listed(speech.script, mentions[index].head, OATH)
        if could_speak and not (is_mere_noun or is_oath) and people.of_mention[index] != NOBODY:
            people.cues[count] = index
            count += 1
    return count
