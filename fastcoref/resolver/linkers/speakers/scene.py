"""The records that the kernels share: utterances, the people who may speak, and the words around speech."""

import functools
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import COORDINATION, NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, PLURAL, Language
from fastcoref.languages.speech_rules import SpeechRules

# A quotation or a turn. Its parties are indices into `Scene.people`, or -1.
UTTERANCE = np.dtype(
    [
        ("first", np.int32),  # rows, `last` included
        ("last", np.int32),
        ("document", np.int32),
        ("opening", np.int32),  # its mentions, `stop` excluded
        ("stop", np.int32),
        ("tag", np.int32),  # the mention that the narration gives as the speaker
        ("told", np.int32),  # and as the hearer: "she told Bo"
        ("vocative", np.int32),
        ("party", np.int32, 2),  # by SPEAKER and HEARER
        ("confidence", np.float32, 2),
        ("tag_kind", np.uint8),
        ("gap", np.uint8),  # what parts it from the quotation before
        ("goes_on", np.bool_),  # that one is left open, as at the end of a paragraph
        ("has_paragraphs", np.bool_),  # its document has
        ("has_you", np.bool_),
        ("asks", np.bool_),
    ],
    align=True,
)
SPEAKER, HEARER = range(2)

# There is one for each mention, and then one for each voice that may have no mention.
# All but `root`, `next` and `quoted` hold at an entity's root.
PERSON = np.dtype(
    [
        ("root", np.int32),
        ("next", np.int32),  # the entity's next mention, by the links that came before; 0 for none
        ("latest", np.int32),  # the mention to which its next "I" links, plus one
        ("we", np.int32),  # its last "we", plus one
        ("you", np.int32),  # its last "you" to no one in particular, plus one
        ("sex", np.int32),  # the sum of `sex_of` over its mentions
        ("mentions", np.uint8),
        ("tags", np.uint8),  # quotations that the narration gives to it
        ("signs", np.uint8),
        ("quoted", np.bool_),
    ],
    align=True,
)
HUMAN, SEVERAL, NAMED, NARRATOR, UNQUOTED = 1, 2, 4, 8, 16  # bits of `signs`
MOST_COUNTED = 255
MOST_STEPS = 64  # along an entity's mentions

VERB, ADDRESS, SINGLE_MARK, STOP, INTRODUCER, HEARER_MARKER, FILLER, WE, DASH = (1 << bit for bit in range(9))
LISTED = np.dtype([("key", np.uint64), ("lists", np.uint16)], align=True)
_SLOTS = 2048

_HUMAN_WORDS = word_class.MALE | word_class.FEMALE | word_class.PERSON


class Scene(NamedTuple):
    words: np.ndarray
    mentions: np.ndarray
    documents: NDArray[np.int32]  # the first row of each, and the end
    people: np.ndarray  # of PERSON
    listed: np.ndarray  # of LISTED


@functools.cache
def listed_words(language: Language) -> np.ndarray:
    """A hash table with linear probing."""
    rules = language.rules("speech", SpeechRules())
    lists: dict[int, int] = defaultdict(int)
    for bit, forms in {
        VERB: rules.verbs,
        ADDRESS: rules.addresses,
        SINGLE_MARK: rules.single_marks,
        STOP: rules.stops,
        DASH: rules.dashes,
        INTRODUCER: language.speech_introducers,
        HEARER_MARKER: language.addressee_markers,
        FILLER: language.filler_verbs,
        WE: language.first_person_plural,
    }.items():
        for form in forms:
            lists[key_of(form)] |= bit
    table = np.zeros(_SLOTS + len(lists), LISTED)
    for key, bits in sorted(lists.items()):
        slot = key % _SLOTS
        while table[slot]["lists"]:
            slot += 1
        table[slot] = key, bits
    return table


@part
def is_listed(scene: Scene, row: int, lists: int) -> bool:
    key = scene.words[row].key
    slot = np.int64(key) & (_SLOTS - 1)
    while scene.listed[slot].lists and scene.listed[slot].key != key:
        slot += 1
    return scene.listed[slot].lists & lists != 0


@part
def says(scene: Scene, row: int) -> bool:
    return scene.words[row].classes & word_class.SPEECH != 0 or is_listed(scene, row, VERB)


@part
def root_of(people: np.ndarray, person: int) -> int:
    while person >= 0 and people[person].root != person:
        people[person].root = people[people[person].root].root
        person = people[person].root
    return person


@part
def join(people: np.ndarray, person: int, other: int) -> bool:
    """Make `person` part of `other`, unless they are one already or both have names."""
    own, root = root_of(people, person), root_of(people, other)
    if own == root or people[own].signs & people[root].signs & NAMED:
        return False
    people[own].root = root
    people[root].signs |= people[own].signs
    people[root].mentions = min(people[root].mentions + people[own].mentions, MOST_COUNTED)
    people[root].tags = min(people[root].tags + people[own].tags, MOST_COUNTED)
    people[root].sex += people[own].sex
    return True


@part
def sex_of(scene: Scene, index: int) -> int:
    """1 for a mention that shows a woman, -1 for a man, and 0 for one that does not show."""
    mention = scene.mentions[index]
    word = scene.words[mention.head]
    if mention.kind == PRONOUN:
        return 1 * (word.gender == FEMININE) - 1 * (word.gender == MASCULINE)
    classes = mention.title if mention.kind == NAME else word.classes
    return 1 * (classes & word_class.FEMALE != 0) - 1 * (classes & word_class.MALE != 0)


@part
def mentions_before(mentions: np.ndarray, row: int) -> int:
    low, high = 0, len(mentions) - 1
    while low < high:
        middle = (low + high) >> 1
        if mentions[middle].head < row:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def gather_people(scene: Scene, links: np.ndarray, threshold: float) -> None:
    """Make entities of the sure links, and note what their mentions show."""
    people, count = scene.people, len(scene.mentions) - 1
    for index in range(len(people)):
        people[index].root = index
    for index in range(count):
        if links[index].antecedent >= 0 and links[index].confidence >= threshold:
            one, other = root_of(people, index), root_of(people, links[index].antecedent)
            people[max(one, other)].root = min(one, other)
    for index in range(count):
        mention, root = scene.mentions[index], root_of(people, index)
        person, word = people[root], scene.words[mention.head]
        if root != index:  # for now, `latest` is the end of the list
            people[max(person.latest, root)].next = index
            person.latest = index
        person.mentions += person.mentions < MOST_COUNTED
        person.sex += sex_of(scene, index)
        if mention.kind == PRONOUN:
            person.signs |= HUMAN * (word.gender <= FEMININE) | SEVERAL * (word.gender == PLURAL)
        elif mention.kind != PARTICIPANT:
            is_human = word.classes & _HUMAN_WORDS != 0 or word.ner == ner.PERSON or mention.title != 0
            is_several = word.flags & flag.PLURAL != 0 or mention.kind == COORDINATION
            person.signs |= HUMAN * is_human | SEVERAL * is_several | NAMED * (mention.kind == NAME)
    for index in range(count):
        people[index].latest = 0
