"""Finds the referents that a spelling may name, among those of the spellings read before it."""

import numpy as np

from fastcoref.jit import part
from fastcoref.languages.name_rules import MISS, MISTRESS
from fastcoref.resolver.knowledge.key_table import mixed, slot_of
from fastcoref.resolver.linkers.names.matching import NO_MATCH, match
from fastcoref.resolver.linkers.names.records import MOST_CANDIDATES, Cast
from fastcoref.resolver.mentions.traits import can_be_one

MOST_POSTINGS = 40  # that are tried for one word, so that a list of a thousand Smiths takes linear time
KEYS_A_SPELLING = 2  # besides its words: its title and its acronym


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
def _must_differ(cast: Cast, number: int, referent: int) -> bool:
    spelling, fullest = cast.names.spellings[number], cast.names.spellings[referent]
    if spelling.suffix and fullest.suffix and spelling.suffix != fullest.suffix:
        return True  # "Henry VII" and "Henry VIII"
    titles = cast.referents[referent].titles | 1 << spelling.title
    if titles >> MISS & titles >> MISTRESS & 1:
        return True
    return not can_be_one(cast.traits[number], cast.traits[referent])


@part
def _add(cast: Cast, number: int, other: int, found: np.ndarray, count: int) -> int:
    spellings, reading = cast.names.spellings, cast.readings[other]
    how = match(spellings[number], spellings[other], cast.nicknames.pairs)
    is_tied = spellings[number].tied_to == other or spellings[other].tied_to == number
    if reading.count != 1 or (how == NO_MATCH and not is_tied):
        return count
    referent = reading.referents[0]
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
    return _add(cast, number, spelling.tied_to, found, count) if spelling.tied_to >= 0 else count
