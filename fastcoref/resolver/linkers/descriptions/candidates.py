"""Finds the few entities that a mention might belong to, in constant time however long the document is.

A hash table keeps for each word and phrase its latest mentions, each of another entity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import bits
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages import noun_rules
from fastcoref.learn.features.values import named
from fastcoref.resolver.entities.table import can_merge
from fastcoref.resolver.knowledge import nouns
from fastcoref.resolver.linkers.descriptions import records
from fastcoref.resolver.linkers.descriptions.history import is_person, root_of
from fastcoref.resolver.linkers.descriptions.records import Text

MOST_CANDIDATES = 10
DEPTH = 3  # mentions in a slot
SLOTS_A_MENTION = 3
SLOT = np.dtype([("key", np.uint64), ("mentions", np.int32, (DEPTH,))])

BY_TIE, BY_TEXT, BY_HEAD, BY_GIVEN_NAME = range(4)
BY_RECENCY, BY_TOPIC, BY_MEANING = range(5, 8)  # stored rankers know the routes by these numbers
ROUTE = named(
    *("syntax", "its words", "its head", "its first word", "its initials", "being recent"),
    *("being the topic", "its meaning"),
)

# The first slots of the table list the latest entities of a sort, and the two most mentioned.
PEOPLE, NAMED_THINGS, THINGS, GROUPS, CLAUSES, MAIN_PERSON, MAIN_THING = range(7)
LISTS = 7

_PROBES = 8
_NEAR, _MIDDLE, _FAR = 2, 5, 12  # sentences
_COMPARED = 24  # mentions whose nouns are compared by their vectors
_BEFORE_RELATIVE = 5  # mentions
_LEAST_SIMILARITY = 62
_GIVEN = bits(records.DEFINITE, records.DEMONSTRATIVE, records.POSSESSED)


class Shortlist(NamedTuple):
    table: np.ndarray  # of SLOT; an entry from before the document's opening counts as none
    mask: NDArray[np.uint64]  # one number: the part of the table that this document uses
    mentions: NDArray[np.int32]  # by candidate: the one by which its entity was found
    roots: NDArray[np.int32]
    routes: NDArray[np.uint8]


def new_shortlist(longest_document: int) -> Shortlist:
    table = np.empty(LISTS + _PROBES + 2 * SLOTS_A_MENTION * longest_document + 1, SLOT)
    table.view(np.int32)[:] = -1
    mentions, roots = np.zeros((2, MOST_CANDIDATES + 1), np.int32)
    return Shortlist(table, np.zeros(1, np.uint64), mentions, roots, np.zeros(len(roots), np.uint8))


@part
def open_document(found: Shortlist, mentions: int) -> None:
    """The size depends on the document alone, so that its neighbours in a batch change no result."""
    size = 1
    while size < SLOTS_A_MENTION * mentions:
        size *= 2
    found.mask[0] = size - 1


@part
def _slot(found: Shortlist, key: np.uint64, opening: int) -> int:
    """The key's slot, or a free one. A crowded place gives up its last."""
    at = LISTS + np.int64(key & found.mask[0])
    for _ in range(_PROBES - 1):
        if found.table[at].key == key or found.table[at].mentions[0] < opening:
            break
        at += 1
    return int(at)


@part
def _push(text: Text, found: Shortlist, at: int, index: int, root: int) -> None:
    latest, opening = found.table[at].mentions, text.mentions[index].opening
    for place in range(DEPTH):
        index, latest[place] = latest[place], index
        if index < opening or root_of(text, index) == root:
            break


@part
def _text_key(text: Text, index: int) -> np.uint64:
    """The same for two mentions of the same words. For a name, titles count and other modifiers do not."""
    phrase, mention = text.phrases[index], text.mentions[index]
    is_personal = mention.kind == kinds.NAME and phrase.person >= records.LIKELY_PERSON
    words = text.types[mention.type].whole if is_personal else phrase.text
    return words + np.uint64(phrase.title) + np.uint64(1 + mention.kind)


@part
def _key(text: Text, index: int, route: int) -> np.uint64:
    """0 if the mention cannot be found that way."""
    phrase = text.phrases[index]
    if route == BY_TEXT:
        return _text_key(text, index)
    if route == BY_HEAD:
        return phrase.head
    given = text.types[text.mentions[index].type].given
    return given if given != phrase.head else np.uint64(0)


@part
def _last_route(text: Text, index: int) -> int:
    kind = text.mentions[index].kind
    return BY_GIVEN_NAME if kind == kinds.NAME else BY_HEAD if kind <= kinds.COORDINATION else BY_TIE


@part
def enter(text: Text, found: Shortlist, index: int) -> None:
    """Make a mention that has been read a candidate for later ones."""
    mention, root = text.mentions[index], root_of(text, index)
    entity = text.entities[root]
    if mention.kind == kinds.CLAUSE:
        if mention.role == rel.ROOT:
            _push(text, found, CLAUSES, index, root)
        return
    if mention.kind == kinds.PARTICIPANT or text.phrases[index].tie == records.RELATIVE:
        return
    for route in range(BY_TEXT, _last_route(text, index) + 1):
        key = _key(text, index, route)
        if key:
            at = _slot(found, key, mention.opening)
            if found.table[at].key != key:
                found.table[at].key = key
                found.table[at].mentions[:] = -1
            _push(text, found, at, index, root)

    if text.phrases[index].noun_class in (noun_rules.TIME, noun_rules.AMOUNT) or mention.role == rel.COMPOUND:
        return
    if text.phrases[entity.noun].plural and entity.name < 0:
        sort = GROUPS
    else:
        sort = PEOPLE if is_person(entity) else NAMED_THINGS if entity.name >= 0 else THINGS
    _push(text, found, sort, entity.noun if entity.noun <= index else index, root)
    if entity.name >= 0 and entity.noun <= index:
        main = found.table[MAIN_PERSON if sort == PEOPLE else MAIN_THING].mentions
        if main[0] < mention.opening or text.entities[root_of(text, main[0])].size <= entity.size:
            main[0] = entity.noun


@part
def _add(text: Text, found: Shortlist, index: int, other: int, route: int, count: int) -> int:
    root, own = root_of(text, other), root_of(text, index)
    for place in range(count):
        if found.roots[place] == root:
            return count
    shares_head = text.mentions[text.entities[root].noun].head == text.mentions[index].head
    if count == MOST_CANDIDATES or root == own or shares_head or not can_merge(text.table, own, root):
        return count
    office, its_office = text.phrases[index].office, text.entities[root].office
    if route >= BY_RECENCY and office and its_office and office != its_office:
        return count  # "the president" is not "Mayor Reed", unless syntax or the same word says so
    found.mentions[count], found.roots[count], found.routes[count] = other, root, route
    return count + 1


@part
def _wanted(text: Text, index: int, sort: int) -> tuple[int, int]:
    """How many of the latest entities of a sort to try, and from how many sentences back."""
    phrase = text.phrases[index]
    form, is_personal = phrase.form, phrase.person >= records.LIKELY_PERSON
    if form == records.DEICTIC:
        if phrase.plural:
            return 3 * (sort == GROUPS), _NEAR
        return 2 * (sort in (THINGS, CLAUSES)) + (sort == NAMED_THINGS), _NEAR
    if form == records.PROPER:
        return 2 * (sort == PEOPLE and is_personal), _NEAR
    is_pointed = form == records.DEMONSTRATIVE or phrase.adjective_class == noun_rules.RESUMING
    if phrase.plural:
        return 2 * (sort == GROUPS and (is_pointed or (is_personal and form == records.DEFINITE))), _MIDDLE
    if is_personal or phrase.noun_class == noun_rules.ANIMAL:
        return 4 * (sort == PEOPLE) + (sort == MAIN_PERSON), _FAR
    if phrase.noun_class >= noun_rules.ORGANISATION and sort in (NAMED_THINGS, MAIN_THING):
        return 3 + is_pointed, _FAR
    return is_pointed * (sort in (THINGS, NAMED_THINGS, CLAUSES)), _NEAR


@part
def _most_alike(text: Text, index: int) -> int:
    phrase, best, most = text.phrases[index], -1, _LEAST_SIMILARITY
    for other in range(index - 1, max(index - _COMPARED, text.mentions[index].opening) - 1, -1):
        theirs = text.phrases[other]
        if theirs.word >= 0 and theirs.plural == phrase.plural and theirs.word != phrase.word:
            alike = nouns.similarity(text.nouns, phrase.word, theirs.word)
            if alike > most:
                best, most = other, alike
    return best


@part
def _add_nouns_before(text: Text, found: Shortlist, index: int, count: int) -> int:
    """The last few in the sentence, since a parser often hangs a relative clause on the wrong one."""
    for other in range(index - 1, max(index - _BEFORE_RELATIVE, 0) - 1, -1):
        mention = text.mentions[other]
        if mention.sentence == text.mentions[index].sentence and mention.kind <= kinds.PRONOUN:
            count = _add(text, found, index, other, BY_RECENCY, count)
    return count


@part
def find_candidates(text: Text, found: Shortlist, index: int) -> int:
    mention, phrase, count = text.mentions[index], text.phrases[index], 0
    if phrase.partner >= 0:
        count = _add(text, found, index, phrase.partner, BY_TIE, count)
    if phrase.tie == records.RELATIVE:
        return _add_nouns_before(text, found, index, count)
    if root_of(text, index) < index:  # a later use of a name has its entity, and only syntax can add to it
        return count
    tied = count
    for route in range(BY_TEXT, _last_route(text, index) + 1):
        key = _key(text, index, route)
        slot = found.table[_slot(found, key, mention.opening)]
        if key and slot.key == key:
            for other in slot.mentions[: DEPTH - (route == BY_TEXT)]:
                if other < mention.opening:
                    break
                count = _add(text, found, index, other, route, count)

    # Only a phrase that presents its referent as known is worth trying on entities that share no word.
    is_known = among(phrase.form, _GIVEN) or phrase.form == records.DEICTIC
    is_known |= phrase.form == records.BARE and phrase.noun_class == noun_rules.PERSON
    if not (is_known or (phrase.form == records.PROPER and count == tied)):
        return count
    for sort in range(LISTS):
        wanted, reach = _wanted(text, index, sort)
        route = BY_TOPIC if sort >= MAIN_PERSON else BY_RECENCY
        for other in found.table[sort].mentions[:wanted]:
            if other < mention.opening:
                break
            latest = text.mentions[text.entities[root_of(text, other)].latest]
            if route == BY_TOPIC or mention.sentence - latest.sentence <= reach:
                count = _add(text, found, index, other, route, count)
    if phrase.word >= 0 and phrase.form in (records.DEFINITE, records.DEMONSTRATIVE):
        other = _most_alike(text, index)
        if other >= 0:
            count = _add(text, found, index, other, BY_MEANING, count)
    return count
