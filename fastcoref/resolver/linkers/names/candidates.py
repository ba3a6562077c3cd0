"""Finds the referents that a spelling may name, among those of the spellings read before it."""

import numpy as np

from fastcoref.analysis.relations import bits
from fastcoref.jit import part
from fastcoref.languages.name_rules import MISS, MISTER, MISTRESS, NOBLE, OFFICE
from fastcoref.resolver.knowledge.key_table import mixed, slot_of
from fastcoref.resolver.linkers.names.features import (
    BOTH_ALIKE,
    CLEAR_RIVAL,
    SURE_TYPE,
    UNRIVALLED,
    meetings,
    rivalry,
)
from fastcoref.resolver.linkers.names.matching import LAST_WORDS, NICKNAME, NO_MATCH, match
from fastcoref.resolver.linkers.names.records import MOST_CANDIDATES, Cast
from fastcoref.resolver.mentions.labels import PERSON
from fastcoref.resolver.mentions.spellings import BRACKETS
from fastcoref.resolver.mentions.traits import can_be_one
from fastcoref.resolver.scales import CERTAIN_SEX

MOST_POSTINGS = 40  # that are tried for one word, so that a list of a thousand Smiths takes linear time
RARE_USES = 2
SETTLED_USES = 10  # in the narration, which show what it calls somebody
GIVEN_NAME_SEX = 65  # on the scale of `sex`: that of a given name which the lexicon is all but sure of
OFTEN_TOGETHER = 0.04  # of a spelling's uses; two names of one person seldom share a sentence
HARDLY_PERSON = 0.2  # a probability
KEYS_A_SPELLING = 2  # besides its words: its title and its acronym

# By title, those that its bearer cannot have too: "Miss Lee" is not "Mrs. Lee", "Lady Lee" or "Captain Lee".
_CLASHES = np.zeros(OFFICE + 1, np.int64)
_CLASHES[MISS] = bits(MISTRESS, NOBLE, OFFICE)
_CLASHES[MISTRESS] = bits(MISS, OFFICE)
_CLASHES[NOBLE] = bits(MISS)
_CLASHES[OFFICE] = bits(MISS, MISTRESS)


@part
def _post(cast: Cast, number: int, word: np.uint64) -> None:
    key = mixed(word, cast.names.spellings[number].opening)
    entry = cast.entries[slot_of(cast.entries, key)]
    new = cast.postings[0].next = cast.postings[0].next + 1
    cast.postings[new].spelling, cast.postings[new].next = number, 0
    if entry.key:
        cast.postings[entry.last].next = new
    else:
        entry.key, entry.first = key, new
    entry.last = new


@part
def enter(cast: Cast, number: int) -> None:
    """Let later spellings find this one by its words, its title and its initials."""
    spelling = cast.names.spellings[number]
    for place in range(spelling.length):
        _post(cast, number, spelling.words[place])
    if spelling.title_key:
        _post(cast, number, spelling.title_key)
    if spelling.acronym:
        _post(cast, number, np.uint64(spelling.acronym))


@part
def _titles_clash(title: int, titles: int) -> bool:
    """`titles` has a bit for each that a referent has been given."""
    return titles & _CLASHES[title] != 0


@part
def _must_differ(cast: Cast, number: int, referent: int) -> bool:
    spelling, fullest = cast.names.spellings[number], cast.names.spellings[referent]
    if spelling.suffix and fullest.suffix and spelling.suffix != fullest.suffix:
        return True  # "Henry VII" and "Henry VIII"
    own_sex, their_sex = np.int64(spelling.sex), np.int64(fullest.sex)
    has_other_sex = abs(own_sex) == CERTAIN_SEX and own_sex * their_sex < -CERTAIN_SEX * GIVEN_NAME_SEX
    if has_other_sex and fullest.length > 1:
        return True  # "Mr. Wilcox" and "Ruth Wilcox"
    if spelling.title and spelling.type == PERSON and fullest.person < HARDLY_PERSON:
        return True  # "Miss Lucas" and "Lucas Lodge"
    if _titles_clash(spelling.title, cast.referents[referent].titles):
        return True
    is_surname = spelling.title in (MISTER, MISTRESS) and spelling.words[0] != fullest.words[0]
    rivals = rivalry(spelling, cast.referents[referent]) if is_surname else UNRIVALLED
    is_settled = is_surname and spelling.title == MISTRESS and spelling.narrated >= SETTLED_USES
    if is_settled and not fullest.title and (rivals >= CLEAR_RIVAL or fullest.first_use > spelling.first_use):
        return True  # beside a steady "Mrs. Ashby", "Clara Ashby" is more likely a daughter
    if rivals == BOTH_ALIKE:
        sampled, together, _ = meetings(cast, number, referent)
        if together > OFTEN_TOGETHER * sampled:
            return True  # "Mr. Ashby wrote to Tom"
    return not can_be_one(cast.traits[number], cast.traits[referent])


@part
def _may_be_alias(spellings: np.ndarray, number: int, other: int) -> bool:
    """Whether syntax may join two names that have no word in common. Brackets and commas hold much else."""
    spelling, partner = spellings[number], spellings[other]
    if spelling.tied_to != other:
        return False
    if spelling.tie == BRACKETS:  # an alias is brought in to be used, or is a defined term
        later = spelling if number > other else partner
        return bool(later.uses > 1 or later.with_article or later.is_acronym)
    are_people = min(spelling.person, partner.person) >= SURE_TYPE
    return bool(are_people and spelling.uses <= RARE_USES)  # a parser's slip must not take a common name


@part
def _add(cast: Cast, number: int, other: int, found: np.ndarray, count: int) -> int:
    spellings, reading = cast.names.spellings, cast.readings[other]
    how = match(spellings[number], spellings[other], cast.nicknames.pairs)
    if reading.count != 1 or (how == NO_MATCH and not _may_be_alias(spellings, number, other)):
        return count
    referent = reading.referents[0]
    if how == NICKNAME and match(spellings[number], spellings[referent], cast.nicknames.pairs) == NO_MATCH:
        return count  # "Eliza" is short for "Louisa" and for "Elizabeth", which are two names
    for place in range(count):
        if found[place].referent == referent:
            return count
    if count == MOST_CANDIDATES or _must_differ(cast, number, referent):
        return count
    found[count].referent, found[count].spelling, found[count].match = referent, other, how
    return count + 1


@part
def _add_by_word(cast: Cast, number: int, word: np.uint64, found: np.ndarray, count: int) -> int:
    posting = cast.entries[slot_of(cast.entries, mixed(word, cast.names.spellings[number].opening))].first
    for _ in range(MOST_POSTINGS):
        if not posting:
            break
        count = _add(cast, number, cast.postings[posting].spelling, found, count)
        posting = cast.postings[posting].next
    return count


@part
def _with_same_title(cast: Cast, spelling: np.record, found: np.ndarray, count: int) -> int:
    """Where there is a "Major John Sholto", "Major Sholto" is no other Sholto."""
    kept = 0
    for place in range(count):
        if cast.names.spellings[found[place].spelling].title_key == spelling.title_key:
            found[kept] = found[place]
            kept += 1
    return kept or count


@part
def _eldest_sisters(cast: Cast, spelling: np.record, found: np.ndarray, count: int) -> int:
    """Of sisters, "Miss Ashby" is the eldest, and the others go by "Miss Clara" or "Miss Clara Ashby"."""
    kept = 0
    for place in range(count):
        referent = cast.referents[found[place].referent]
        is_surname = found[place].match == LAST_WORDS
        if is_surname and not referent.titled_given and referent.uses >= spelling.uses:
            found[kept] = found[place]
            kept += 1
    return kept or count


@part
def list_candidates(cast: Cast, number: int, found: np.ndarray) -> int:
    """Fill in the CANDIDATEs, and return their number."""
    spelling, nicknames = cast.names.spellings[number], cast.nicknames
    if spelling.is_pointed_at:
        return 0
    count = _add_by_word(cast, number, spelling.words[spelling.length - 1], found, 0)
    if spelling.is_acronym:
        count = _add_by_word(cast, number, np.uint64(spelling.acronym), found, count)
    elif spelling.length == 1:
        at = np.searchsorted(nicknames.words, spelling.words[0])
        while at < len(nicknames.words) and nicknames.words[at] == spelling.words[0]:
            count = _add_by_word(cast, number, nicknames.others[at], found, count)
            at += 1
    if spelling.tied_to >= 0:
        count = _add(cast, number, spelling.tied_to, found, count)
    if spelling.title == MISS and spelling.length == 1:
        return _eldest_sisters(cast, spelling, found, count)
    return _with_same_title(cast, spelling, found, count) if spelling.title >= NOBLE else count
