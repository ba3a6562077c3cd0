"""Grows entities mention by mention."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, NOUN, OTHER_PRONOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import OBJECTS, SUBJECTS
from fastcoref.corpus.tags import flag, ner, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.entities.discourse import FAR, SURE, TAKEN, Discourse
from fastcoref.resolver.features.rows import at_most

HE, SHE, IT, THEY, SELF = (1 << gender for gender in (MASCULINE, FEMININE, NEUTRAL, PLURAL, ANY))
HE_OR_SHE = HE | SHE
HUMAN = word_class.MALE | word_class.FEMALE | word_class.PERSON
GROUPS = word_class.COLLECTIVE | word_class.PARTITIVE

# Salience halves about every two sentences, as Lappin and Leass's does every one.
_FADING = (0.7 ** np.arange(32)).astype(np.float32)


@part
def salience_at(text: Discourse, entity: np.record, sentence: int) -> float:
    return entity.salience * _FADING[at_most(sentence - text.mentions[entity.last].sentence, 31)]


@part
def _genders(text: Discourse, mention: np.record, entity: np.record) -> int:
    """The pronouns worth trying on a mention. It errs on the side of too many: the model does the rest."""
    word, kind = text.words[mention.head], mention.kind
    stated = text.beliefs[mention.type].stated
    if stated:
        stated = stated if text.has_gender else stated | HE * (stated == SHE) | SELF
        return stated | stated << FAR
    if kind == CLAUSE:
        return IT
    if kind == PARTICIPANT:
        return SELF
    if kind == COORDINATION:
        return THEY | THEY << FAR | IT | SELF
    prominent = among(mention.role, SUBJECTS | OBJECTS) or mention.role == rel.ROOT or mention.repeats > 0
    if not text.has_gender:
        speaks = not word.quoted and (among(mention.role, SUBJECTS) or kind == NAME)
        near = IT | THEY | SELF | HE * (speaks or entity.person >= 5 or (prominent and not word.quoted))
        far = HE * (entity.person >= 9 or (speaks and entity.person >= 3)) | THEY * (entity.plural >= 8)
        return near | far << FAR
    if (word.flags & flag.PLURAL and kind != NAME) or word.classes & word_class.PLURAL_WORD:
        return THEY | THEY << FAR
    sexes = SHE if entity.sex == SURE else HE if entity.sex == -SURE else HE_OR_SHE
    if sexes != HE_OR_SHE:
        return sexes | sexes << FAR | THEY
    belief = text.beliefs[mention.type]
    is_person = entity.person >= 11 and belief.first_word_person >= 12 and belief.last_word_person >= 12
    is_person |= kind == NAME and entity.person >= 13
    may_be_group = prominent or entity.plural >= 5 or mention.of_plural or word.classes & GROUPS != 0
    near = IT * (not is_person) | THEY * (kind != NOUN or entity.person >= 6 or may_be_group)
    near |= sexes * (kind != NOUN or entity.person >= 4 or word.classes & word_class.ANIMAL != 0)
    far = sexes * (entity.person >= 7) | IT * (prominent and entity.person < 10) | THEY * (entity.plural >= 8)
    return near | (far << FAR) * (kind != OTHER_PRONOUN or entity.person >= 7)


@part
def introduce(text: Discourse, index: int) -> None:
    """Make a mention an entity of its own, which no pronoun can reach yet."""
    mention, entity = text.mentions[index], text.entities[index]
    word, belief = text.words[mention.head], text.beliefs[mention.type]
    entity.root = entity.last = index
    entity.previous = entity.subject = entity.speech = entity.by_voice[0] = entity.by_voice[1] = -1
    entity.rank = (mention.kind == NAME) + (mention.kind <= COORDINATION or mention.kind == CLAUSE)
    entity.noun = index if entity.rank else -1
    entity.weakest = 15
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
        entity.person, entity.thing = 15, 0
        if classes & (word_class.MALE | word_class.FEMALE):
            entity.sex = SURE if classes & word_class.FEMALE else -SURE
    elif word.ner == ner.PERSON and mention.kind == NAME:
        entity.person, entity.thing = at_most(entity.person + 4, 15), at_most(entity.thing - 4, 15)
    entity.genders = _genders(text, mention, entity)


@part
def extend(text: Discourse, root: int, index: int) -> None:
    """Make a mention the one that stands for an entity."""
    mention, entity = text.mentions[index], text.entities[root]
    word = text.words[mention.head]
    is_subject = among(mention.role, SUBJECTS)
    entity.salience = salience_at(text, entity, mention.sentence) + np.float32(1 + is_subject)
    text.reach[entity.last] = 0
    entity.previous = entity.last if entity.size else -1
    entity.last = entity.by_voice[word.quoted] = index
    entity.size = at_most(entity.size + 1, 255)
    if is_subject:
        entity.subject, entity.subjects = index, at_most(entity.subjects + 1, 255)
        if text.words[word.head].classes & word_class.SPEECH and not word.quoted:
            entity.speech = index
    text.entities[index].root = root

    reach = entity.genders
    if mention.kind == PRONOUN:
        entity.pronouns[word.gender] = at_most(entity.pronouns[word.gender] + 1, 255)
        own = 1 << word.gender
        if text.has_gender and word.gender != PLURAL:
            reach = reach & THEY if word.gender == NEUTRAL else 0
        reach |= own | own << FAR | SELF
    elif entity.size > 1:
        reach |= reach << FAR & 0xFFFF
    for gender in range(ANY * (entity.size > 1 or mention.kind == PRONOUN)):
        reach |= (reach & (entity.pronouns[gender] > 0) << gender) << TAKEN
    text.reach[index] = reach


@part
def add_description(text: Discourse, root: int, index: int) -> None:
    """Let an entity learn its gender from another of its nouns."""
    entity, other = text.entities[root], text.entities[index]
    if not entity.rank or other.person > entity.person:
        entity.person, entity.thing, entity.plural = other.person, other.thing, other.plural
    if abs(other.sex) > abs(entity.sex):
        entity.sex = other.sex
    entity.genders |= other.genders
    if abs(entity.sex) == SURE:
        excluded = HE if entity.sex > 0 else SHE
        entity.genders &= ~(excluded | excluded << FAR)
    other.root = root


@part
def add_noun(text: Discourse, root: int, index: int) -> None:
    entity = text.entities[root]
    add_description(text, root, index)
    entity.noun, entity.weakest = index, 15
    if text.entities[index].rank > entity.rank:
        entity.rank = text.entities[index].rank
    extend(text, root, index)
