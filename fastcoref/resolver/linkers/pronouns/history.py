"""Extends the history of an entity, mention by mention."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import FULL_NOUN_PHRASES, SUBJECTS
from fastcoref.corpus.tags import ner, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE
from fastcoref.resolver.entities.table import root_of
from fastcoref.resolver.linkers.pronouns.accessibility import (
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
from fastcoref.resolver.linkers.pronouns.discourse import NAME_RANK, NOUN_RANK, PRONOUN_RANK, Discourse
from fastcoref.resolver.mentions.traits import ANIMATE, FEMALE, OPEN
from fastcoref.resolver.mentions.votes import votes_for_person, votes_for_thing
from fastcoref.resolver.scales import (
    CERTAIN,
    CERTAIN_SEX,
    IMPOSSIBLE,
    MOST_IN_BYTE,
    at_most,
    log_odds_step,
    step_at,
)

HUMAN = word_class.MALE | word_class.FEMALE | word_class.PERSON
TAGGED_PERSON_STEPS = 4  # of log odds, by which a name tagger's PERSON moves a belief
CONVINCED = step_at(0.92)  # by the document's votes
SEX_DOUBT = 3  # votes that speak for neither sex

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
    if mention.kind == NOUN and mention.role == rel.COMPOUND:
        return 0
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
def _heed_votes(entity: np.record) -> None:
    """Let enough votes overrule what the lexicon believes of a name."""
    if votes_for_person(entity.votes):
        if entity.person < CONVINCED:
            entity.person, entity.thing = CONVINCED, CERTAIN - CONVINCED
        men, women = np.int64(entity.votes[MASCULINE]), np.int64(entity.votes[FEMININE])
        sex = int((CERTAIN_SEX - 1) * (women - men) / (women + men + SEX_DOUBT))
        entity.sex = sex if abs(sex) > abs(entity.sex) else entity.sex
    elif votes_for_thing(entity.votes) and entity.thing < CONVINCED:
        entity.person, entity.thing = CERTAIN - CONVINCED, CONVINCED


@part
def _heed_table(traits: np.record, entity: np.record) -> None:
    """What all of an entity's names have shown holds for each: "Darcy" is a man because "Mr. Darcy" is."""
    if traits.animacies == ANIMATE and entity.person < CONVINCED:
        entity.person, entity.thing = CONVINCED, CERTAIN - CONVINCED
    if traits.genders != OPEN:
        entity.sex = CERTAIN_SEX if traits.genders == FEMALE else -CERTAIN_SEX


@part
def introduce(text: Discourse, index: int) -> None:
    """Make a mention an entity of its own, which no pronoun can take yet."""
    mention, entity = text.mentions[index], text.entities[index]
    word, belief = text.words[mention.head], text.beliefs[mention.type]
    entity.root = entity.last = index
    entity.previous = entity.subject = entity.speech = entity.by_voice[0] = entity.by_voice[1] = -1
    entity.rank = _rank(mention.kind)
    entity.noun = -1 if entity.rank == PRONOUN_RANK else index
    entity.name = index if mention.kind == NAME else -1
    if mention.kind == NAME:
        spelling = text.names.spellings[text.names.uses[text.names.use_of[index]].spelling]
        entity.named_person = 1 + log_odds_step(spelling.person)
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
            entity.sex = CERTAIN_SEX if classes & word_class.FEMALE else -CERTAIN_SEX
    elif word.ner == ner.PERSON and mention.kind == NAME:
        entity.person = at_most(entity.person + TAGGED_PERSON_STEPS, CERTAIN)
        entity.thing = at_most(entity.thing - TAGGED_PERSON_STEPS, CERTAIN)
    if not belief.stated:
        for gender in range(len(entity.votes)):
            entity.votes[gender] = text.votes[index, gender]
        if mention.kind == NAME:
            if not classes & (word_class.MALE | word_class.FEMALE):
                _heed_votes(entity)
            _heed_table(text.table.traits[root_of(text.table, index)], entity)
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
        accessibility = with_precedent(at_any_distance(accessibility | used), used)
    text.accessibility[index] = accessibility


@part
def add_description(text: Discourse, root: int, index: int) -> None:
    """Let an entity learn its gender from another of its nouns."""
    entity, other = text.entities[root], text.entities[index]
    if entity.rank == PRONOUN_RANK or other.person > entity.person:
        entity.person, entity.thing, entity.plural = other.person, other.thing, other.plural
    if abs(other.sex) > abs(entity.sex):
        entity.sex = other.sex
    for gender in range(len(entity.votes)):
        if other.votes[gender] > entity.votes[gender]:
            entity.votes[gender] = other.votes[gender]
    entity.accessibility |= other.accessibility
    if abs(entity.sex) == CERTAIN_SEX:
        entity.accessibility = without(entity.accessibility, HE if entity.sex > 0 else SHE)
    entity.name = max(entity.name, other.name)
    entity.named_person = max(entity.named_person, other.named_person)
    other.root = root


@part
def add_noun(text: Discourse, root: int, index: int) -> None:
    entity = text.entities[root]
    add_description(text, root, index)
    entity.noun, entity.weakest = index, CERTAIN
    if text.entities[index].rank > entity.rank:
        entity.rank = text.entities[index].rank
    extend(text, root, index)
