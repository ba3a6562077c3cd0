"""How a shorter name can stand for a longer one."""

import numpy as np

from fastcoref.jit import part
from fastcoref.languages.name_rules import KIN, OFFICE
from fastcoref.learn.features.values import named
from fastcoref.resolver.knowledge.key_table import mixed, slot_of

# From the closest match to the loosest.
(
    SAME_WORDS,  # "Mr. Darcy" and "Darcy"
    SAME_ENDS,  # "Ann Lee" for "Ann Maria Lee"
    VARIANT,  # "A. Lee" and "Annie Lee" for "Ann Lee"
    FIRST_WORDS,  # "Ann" for "Ann Lee", "Harvard" for "Harvard University"
    LAST_WORDS,  # "Lee" for "Ann Lee"
    ACRONYM,
    NICKNAME,  # "Lizzy" for "Elizabeth Bennet"
    INNER_WORDS,
    TITLE_ALONE,  # "the Colonel" for "Colonel Brandon"
    NO_MATCH,
) = range(10)
MATCH = named(
    *("the same words", "the same first and last words", "another form of its given name"),
    *("its first words", "its last words", "its acronym", "its nickname", "inner words of it"),
    *("its title", "no word of it"),
)


@part
def _is_same_word(name: np.record, place: int, other: np.record, other_place: int) -> bool:
    """An initial stands for any word that opens with it."""
    if name.words[place] == other.words[other_place]:
        return True
    has_initial = (name.initials >> place | other.initials >> other_place) & 1
    return bool(has_initial and name.length > 1 and name.letters[place] == other.letters[other_place])


@part
def _stands_at(name: np.record, other: np.record, start: int) -> bool:
    place = 0
    while place < name.length and _is_same_word(name, place, other, start + place):
        place += 1
    return bool(place == name.length)


@part
def _is_within(name: np.record, other: np.record) -> bool:
    """Whether the other has all of a name's words, in their order."""
    found = 0
    for place in range(other.length):
        found += found < name.length and _is_same_word(name, found, other, place)
    return found == name.length


@part
def are_nicknames(nicknames: np.ndarray, word: np.uint64, other: np.uint64) -> bool:
    """Whether one given name is a familiar form of the other."""
    return bool(nicknames[slot_of(nicknames, mixed(min(word, other), max(word, other)))].key)


@part
def match(name: np.record, other: np.record, nicknames: np.ndarray) -> int:
    """Of two SPELLINGs, the first with no more words than the other."""
    length, extra = np.int64(name.length), np.int64(other.length) - name.length
    if extra < 0:
        return NO_MATCH
    has_same_last = name.words[length - 1] == other.words[length + extra - 1]
    if _stands_at(name, other, 0):
        return FIRST_WORDS if extra else VARIANT if name.initials != other.initials else SAME_WORDS
    if _stands_at(name, other, extra):
        return LAST_WORDS
    if _is_within(name, other):
        return SAME_ENDS if has_same_last and _is_same_word(name, 0, other, 0) else INNER_WORDS
    if (length == 1 or has_same_last) and are_nicknames(nicknames, name.words[0], other.words[0]):
        return NICKNAME if length == 1 else VARIANT
    if name.is_acronym and name.acronym == other.acronym:
        return ACRONYM
    is_its_title = length == 1 and name.words[0] == other.title_key
    return (
        TITLE_ALONE if is_its_title and other.title in (KIN, OFFICE) else NO_MATCH
    )  # a "Sir" may be anybody
