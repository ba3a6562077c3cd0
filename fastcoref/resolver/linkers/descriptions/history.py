"""The history of an entity: its words, its latest mentions, and what it has been called."""

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.jit import part
from fastcoref.languages.language import FEMININE, MASCULINE
from fastcoref.resolver.entities import table
from fastcoref.resolver.linkers.descriptions.phrases import bit_of
from fastcoref.resolver.linkers.descriptions.records import LIKELY_PERSON, Text
from fastcoref.resolver.scales import CERTAIN_SEX

PRONOUN_DOUBT = 1  # pronouns that speak for neither sex


@part
def root_of(text: Text, index: int) -> int:
    return table.root_of(text.table, index)


@part
def open_entity(text: Text, index: int) -> None:
    mention, phrase, entity = text.mentions[index], text.phrases[index], text.entities[index]
    entity.words = phrase.near | phrase.far | phrase.name | bit_of(phrase.head)
    entity.name_words, entity.title, entity.size = phrase.name, phrase.title, 1
    entity.next_pronoun = phrase.next_pronoun
    entity.office, entity.latest, entity.noun = phrase.office, index, index
    entity.name = index if mention.kind == kinds.NAME else -1
    entity.person, entity.sex, entity.noun_class = phrase.person, phrase.sex, phrase.noun_class
    entity.name_class = text.words[mention.head].ner if mention.kind == kinds.NAME else 0
    for gender in range(len(phrase.pronouns)):
        entity.pronouns[gender] = phrase.pronouns[gender]


@part
def is_full_name(text: Text, index: int) -> bool:
    name = text.types[text.mentions[index].type]
    return name.given != name.last


@part
def absorb(text: Text, root: int, other: int) -> None:
    """Add one history to another."""
    entity, added = text.entities[root], text.entities[other]
    entity.words |= added.words
    entity.name_words |= added.name_words
    entity.size += added.size
    entity.next_pronoun = max(entity.next_pronoun, added.next_pronoun)
    entity.latest = max(entity.latest, added.latest)
    if added.name >= 0 and (
        entity.name < 0 or (is_full_name(text, added.name) and not is_full_name(text, entity.name))
    ):
        entity.name = added.name
    entity.title = entity.title or added.title
    entity.office = added.office or entity.office
    entity.noun_class = entity.noun_class or added.noun_class
    entity.name_class = entity.name_class or added.name_class
    entity.person = max(entity.person, added.person)
    if abs(added.sex) > abs(entity.sex):
        entity.sex = added.sex
    for gender in range(len(entity.pronouns)):
        entity.pronouns[gender] += added.pronouns[gender]


@part
def pronoun_sex(entity: np.record) -> int:
    """What the document's own pronouns say, on the scale of `sex`."""
    men, women = entity.pronouns[MASCULINE], entity.pronouns[FEMININE]
    return CERTAIN_SEX * (women - men) // (women + men + PRONOUN_DOUBT) if men or women else 0


@part
def is_person(entity: np.record) -> bool:
    people = entity.pronouns[MASCULINE] + entity.pronouns[FEMININE]
    return entity.person >= LIKELY_PERSON or 4 * people > entity.size
