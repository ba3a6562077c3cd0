"""Grows entities mention by mention."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import FULL_NOUN_PHRASES, SUBJECTS
from fastcoref.corpus.tags import ner
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import GENDERS
from fastcoref.resolver.entities.accessibility import (
    HE,
    IT,
    NEAR,
    SELF,
    SHE,
    THEY,
    at_any_distance,
    only_if,
    pronouns_of,
    with_precedent,
    without,
)
from fastcoref.resolver.entities.callings import learn_gender
from fastcoref.resolver.entities.discourse import NAME_RANK, NOUN_RANK, PRONOUN_RANK, SURE, Discourse
from fastcoref.resolver.features.scales import (
    CERTAIN,
    IMPOSSIBLE,
    MOST_IN_BYTE,
    at_most,
)

HUMAN = word_class.MALE | word_class.FEMALE | word_class.PERSON
TAGGED_PERSON_STEPS = 4  # of log odds, by which a name tagger's PERSON moves a belief

# Salience halves about every two sentences, as Lappin and Leass's does every one.
_FADING = (0.7 ** np.arange(32)).astype(np.float32)


@part
def salience_at(text: Discourse, entity: np.record, sentence: int) -> float:
    return (
        entity.salience * _FADING[at_most(sentence - text.mentions[entity.last].sentence, len(_FADING) - 1)]
    )


@part
def _accessibility(text: Discourse, mention: np.record, entity: np.record) -> int:
    stated = text.beliefs[mention.type].stated
    if stated:
        return at_any_distance(text.rules.stated_pronouns(np.int64(stated)))
    if mention.kind == CLAUSE:
        return IT
    if mention.kind == PARTICIPANT:
        return SELF
    if mention.kind == COORDINATION:
        return at_any_distance(THEY) | IT | SELF
    return text.rules.noun_accessibility(text, mention, entity)


@part
def _rank(kind: int) -> int:
    if kind == NAME:
        return NAME_RANK
    return NOUN_RANK if among(kind, FULL_NOUN_PHRASES) or kind == CLAUSE else PRONOUN_RANK


@part
def introduce(text: Discourse, index: int) -> None:
    """Make a mention an entity of its own, which no pronoun can take yet."""
    mention, entity = text.mentions[index], text.entities[index]
    word, belief = text.words[mention.head], text.beliefs[mention.type]
    entity.root = entity.last = index
    entity.previous = entity.subject = entity.speech = entity.by_voice[0] = entity.by_voice[1] = -1
    entity.rank = _rank(mention.kind)
    entity.noun = -1 if entity.rank == PRONOUN_RANK else index
    entity.weakest = CERTAIN
    entity.person, entity.thing, entity.plural, entity.sex = (
        belief.person,
        belief.thing,
        belief.plural,
        belief.sex,
    )
    classes = (
        mention.title if mention.kind == NAME else word.classes & HUMAN if mention.kind != COORDINATION else 0
    )
    if belief.stated:
        pass
    elif classes:
        entity.person, entity.thing = CERTAIN, IMPOSSIBLE
        if classes & (word_class.MALE | word_class.FEMALE):
            entity.sex = SURE if classes & word_class.FEMALE else -SURE
    elif word.ner == ner.PERSON and mention.kind == NAME:
        entity.person = at_most(entity.person + TAGGED_PERSON_STEPS, CERTAIN)
        entity.thing = at_most(entity.thing - TAGGED_PERSON_STEPS, CERTAIN)
    calling = text.callings[mention.type]
    if calling.document == mention.opening + 1 and not belief.stated:
        for gender in range(len(calling.votes)):
            entity.called[gender] = calling.votes[gender]
        if mention.kind == NAME and not classes & (word_class.MALE | word_class.FEMALE):
            learn_gender(entity)
    entity.accessibility = _accessibility(text, mention, entity)


@part
def _pronouns_used(entity: np.record) -> int:
    used = 0
    for gender in range(len(GENDERS)):
        used |= only_if(entity.pronouns[gender] > 0, pronouns_of(gender, NEAR))
    return used


@part
def extend(text: Discourse, root: int, index: int) -> None:
    """Make a mention the one that stands for an entity."""
    mention, entity = text.mentions[index], text.entities[root]
    word = text.words[mention.head]
    is_subject = among(mention.role, SUBJECTS)
    entity.salience = salience_at(text, entity, mention.sentence) + np.float32(1 + is_subject)
    text.accessibility[entity.last] = 0
    entity.previous = entity.last if entity.size else -1
    entity.last = entity.by_voice[word.quoted] = index
    entity.size = at_most(entity.size + 1, MOST_IN_BYTE)
    if is_subject:
        entity.subject, entity.subjects = index, at_most(entity.subjects + 1, MOST_IN_BYTE)
        if text.words[word.head].classes & word_class.SPEECH and not word.quoted:
            entity.speech = index
    text.entities[index].root = root

    accessibility = int(np.int64(entity.accessibility))
    if mention.kind == PRONOUN:
        entity.pronouns[word.gender] = at_most(entity.pronouns[word.gender] + 1, MOST_IN_BYTE)
        accessibility = text.rules.accessibility_after(text, entity, word.gender)
        accessibility |= at_any_distance(pronouns_of(word.gender, NEAR)) | SELF
        accessibility = with_precedent(accessibility, _pronouns_used(entity))
    elif entity.size > 1:
        used = _pronouns_used(entity)
        accessibility = with_precedent(at_any_distance(accessibility | only_if(text.is_revised, used)), used)
    text.accessibility[index] = accessibility


@part
def add_description(text: Discourse, root: int, index: int) -> None:
    """Let an entity learn its gender from another of its nouns."""
    entity, other = text.entities[root], text.entities[index]
    if entity.rank == PRONOUN_RANK or other.person > entity.person:
        entity.person, entity.thing, entity.plural = other.person, other.thing, other.plural
    if abs(other.sex) > abs(entity.sex):
        entity.sex = other.sex
    for gender in range(len(entity.called)):
        if other.called[gender] > entity.called[gender]:
            entity.called[gender] = other.called[gender]
    entity.accessibility |= other.accessibility
    if abs(entity.sex) == SURE:
        entity.accessibility = without(entity.accessibility, HE if entity.sex > 0 else SHE)
    other.root = root


@part
def add_noun(text: Discourse, root: int, index: int) -> None:
    entity = text.entities[root]
    add_description(text, root, index)
    entity.noun, entity.weakest = index, CERTAIN
    if text.entities[index].rank > entity.rank:
        entity.rank = text.entities[index].rank
    extend(text, root, index)
