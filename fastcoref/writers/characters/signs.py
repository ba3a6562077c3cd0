"""Decides whether an entity is a character.

Its type is not enough: one wrong "he" makes a person of "a large fan", and a talking rabbit is no person. So
the decision rests on signs in the text, each of which is a bit.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, NOUN, PRONOUN
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag
from fastcoref.languages import word_class
from fastcoref.languages.language import Language
from fastcoref.languages.speech_rules import SpeechRules
from fastcoref.resolver.entities.cast import Member
from fastcoref.resolver.entities.wordings import GIVEN, NARRATOR
from fastcoref.resolver.resolution import EVIDENCE, Resolution
from fastcoref.writers.characters.attributes import ADJECTIVE, AGENT

# From the mention that it is named after.
HAS_NAME = 1 << 0  # a proper one, unlike "Madam"
IS_HUMAN = 1 << 1  # "her sister", "the Colonel", "she"
IS_ANIMAL = 1 << 2  # "an old fox", "the White Rabbit"
IS_VOUCHED_FOR = 1 << 3  # the narrator, a transcript's speaker, or someone in the user's aliases
LOOKS_PLURAL = 1 << 4  # "the Gardiners", but perhaps "Mr. Collins" too
# From the trees.
TAKES_PART = 1 << 5  # it does, undergoes or owns something, if only in what people say
ACTS = 1 << 6  # in the narration, unlike the "man" of "A man must eat," she said
ACTS_BY_NOUN = 1 << 7  # "the coachman stopped", which rests on no pronoun's link
SAYS_BY_NOUN = 1 << 8  # "said the teapot"
# From the quotations.
SPEAKS = 1 << 9
IS_TAGGED = 1 << 10  # a quotation's tag has its name or a noun for it

_FEWEST_PRONOUNS = 10  # of a "she" who is never called anything else; fewer have lost their antecedent
_INDIRECT = EVIDENCE.index("pronoun"), EVIDENCE.index("turn")
_HUMANS = word_class.MALE | word_class.FEMALE | word_class.PERSON | word_class.TITLE


def is_character(member: Member, signs: int) -> bool:
    """A person with a name is one. Other people, and animals, are if they speak or act.

    A thing or a group is one only where the text says outright that it speaks.
    """
    is_person = member.type == "person"
    if signs & IS_VOUCHED_FOR and (is_person or signs & (SPEAKS | ACTS)):
        return True
    if signs & IS_TAGGED and signs & SAYS_BY_NOUN:
        return True
    if member.gender == "plural" or (signs & LOOKS_PLURAL and not member.gender):
        return False
    if is_person and signs & HAS_NAME:
        return bool(member.gender or signs & (TAKES_PART | SPEAKS))
    if signs & IS_ANIMAL or (is_person and signs & IS_HUMAN):
        return bool(signs & (ACTS | SPEAKS))
    return is_person and bool(signs & ACTS_BY_NOUN)


def find_signs(resolution: Resolution, attributes: np.ndarray) -> NDArray[np.uint16]:
    """The signs of each entity of the cast, given the batch's ATTRIBUTE records."""
    words, language = resolution.analysis.words, resolution.analysis.language
    summaries = resolution.cast.summaries
    signs = np.zeros(len(summaries), np.uint16)

    def mark(sign: int, chosen: np.ndarray) -> None:
        signs[chosen] |= sign

    named = np.flatnonzero(summaries["main_mention"] >= 0)
    places = summaries["main_mention"][named]
    mains, labels = resolution.mentions[places], resolution.labels[places]
    is_name, is_noun = mains["kind"] == NAME, mains["kind"] == NOUN
    nouns = words[np.where(is_name, labels["last"], mains["head"])]
    is_human = (is_name | is_noun) & (nouns["classes"] & _HUMANS != 0)
    is_animal = (nouns["classes"] & word_class.ANIMAL != 0) | np.isin(nouns["key"], _animals(language))
    is_proper = is_name & ~(is_human & (labels["first"] == labels["last"]))
    if language.capitals_mark_names:
        is_proper &= nouns["flags"] & flag.CAPITAL != 0
    mark(HAS_NAME, named[is_proper])
    mark(IS_HUMAN, named[is_human])
    mark(IS_HUMAN, named[(mains["kind"] == PRONOUN) & (summaries["mentions"][named] >= _FEWEST_PRONOUNS)])
    mark(IS_ANIMAL, named[is_animal & (is_name | is_noun)])
    mark(LOOKS_PLURAL, named[is_name & (nouns["flags"] & flag.PLURAL != 0)])
    mark(IS_VOUCHED_FOR, np.isin(summaries["worth"], (NARRATOR, GIVEN)))

    mark(TAKES_PART, attributes["summary"][attributes["role"] != ADJECTIVE])
    deeds = attributes[(attributes["role"] == AGENT) & (words["quoted"][attributes["word"]] == 0)]
    mark(ACTS, deeds["summary"])
    deeds = deeds[deeds["is_outright"]]
    mark(ACTS_BY_NOUN, deeds["summary"])
    verbs = words[deeds["word"]]
    is_saying = np.isin(verbs["key"], _verbs_of_saying(language))
    is_saying |= verbs["classes"] & word_class.SPEECH != 0
    mark(SAYS_BY_NOUN, deeds["summary"][is_saying])

    if resolution.quotes is not None:
        quotes = resolution.quotes[resolution.quotes["speaker"] >= 0]
        mark(SPEAKS, quotes["speaker"])
        mark(IS_TAGGED, quotes["speaker"][~np.isin(quotes["evidence"], _INDIRECT)])
        mark(IS_VOUCHED_FOR, quotes["speaker"][quotes["is_turn"]])
    return signs


@functools.cache
def _animals(language: Language) -> NDArray[np.uint64]:
    return keys_of(language.rules("animals", frozenset[str]()))


@functools.cache
def _verbs_of_saying(language: Language) -> NDArray[np.uint64]:
    return keys_of(language.rules("speech", SpeechRules()).verbs)
