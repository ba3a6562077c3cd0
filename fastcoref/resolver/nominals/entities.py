"""How entities grow, and which of them must stay apart."""

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.jit import part
from fastcoref.languages.language import FEMININE, MASCULINE
from fastcoref.resolver.entities.discourse import SURE
from fastcoref.resolver.nominals.phrases import bit_of
from fastcoref.resolver.nominals.records import LIKELY_PERSON, Text

FIRM = SURE * 6 // 10  # a `sex` beyond this rules out a sure one of the other sign
PRONOUN_DOUBT = 1  # pronouns that speak for neither sex
RARE_USES = 2  # later uses of a name that is still only somebody's other name
_ONE_LETTER = 0xFF


@part
def root_of(text: Text, index: int) -> int:
    parents = text.parents
    while parents[index] != index:
        parents[index] = parents[parents[index]]
        index = parents[index]
    return index


@part
def open_entity(text: Text, index: int) -> None:
    mention, phrase, entity = text.mentions[index], text.phrases[index], text.entities[index]
    entity.words = phrase.near | phrase.far | phrase.name | bit_of(phrase.head)
    entity.name_words, entity.title, entity.size = phrase.name, phrase.title, 1
    entity.latest = entity.noun = index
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
    entity, added = text.entities[root], text.entities[other]
    text.parents[other] = root
    entity.words |= added.words
    entity.name_words |= added.name_words
    entity.size += added.size
    entity.latest = max(entity.latest, added.latest)
    if added.name >= 0 and (
        entity.name < 0 or (is_full_name(text, added.name) and not is_full_name(text, entity.name))
    ):
        entity.name = added.name
    entity.title = entity.title or added.title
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
    return SURE * (women - men) // (women + men + PRONOUN_DOUBT) if men or women else 0


@part
def is_person(entity: np.record) -> bool:
    people = entity.pronouns[MASCULINE] + entity.pronouns[FEMININE]
    return entity.person >= LIKELY_PERSON or 4 * people > entity.size


@part
def _sex(entity: np.record) -> int:
    """A title or a stated gender decides; else the lexicon and the pronouns have their say together."""
    if abs(entity.sex) == SURE:
        return entity.sex
    return max(1 - SURE, min(SURE - 1, entity.sex + pronoun_sex(entity)))


@part
def _is_rare(text: Text, index: int) -> bool:
    if text.mentions[index].repeats:
        return False
    for _ in range(RARE_USES + 1):
        index = text.mentions[index].next_same
    return index < 0


@part
def _are_namesakes(text: Text, one: np.record, other: np.record) -> bool:
    """Two people with one surname or one given name: "Godfrey Cass" and "Dunstan Cass"."""
    first, second = text.types[text.mentions[one.name].type], text.types[text.mentions[other.name].type]
    if first.given == first.last or second.given == second.last:
        return False
    if first.last != second.last:
        return not (bit_of(first.last) & other.name_words or bit_of(second.last) & one.name_words)
    if first.given == second.given or bit_of(first.given) & other.name_words:
        return False
    if bit_of(second.given) & one.name_words:
        return False
    own, theirs = text.phrases[one.name].prefix, text.phrases[other.name].prefix
    is_initial = min(own, theirs) <= _ONE_LETTER and own & _ONE_LETTER == theirs & _ONE_LETTER
    return not own or not (own == theirs or is_initial)


@part
def must_differ(text: Text, root: int, other_root: int) -> bool:
    one, other = text.entities[root], text.entities[other_root]
    if max(abs(one.sex), abs(other.sex)) == SURE and _sex(one) * _sex(other) < -FIRM * SURE:
        return True
    if one.name < 0 or other.name < 0 or not (is_person(one) or is_person(other)):
        return False
    if not one.name_words & other.name_words:
        if text.phrases[one.name].is_acronym or text.phrases[other.name].is_acronym:
            return False
        return not (_is_rare(text, one.name) or _is_rare(text, other.name))
    return is_person(one) and is_person(other) and _are_namesakes(text, one, other)
