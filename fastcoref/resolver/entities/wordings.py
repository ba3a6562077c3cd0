"""Chooses the name of an entity among the ways in which its mentions are worded."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.tags import flag
from fastcoref.jit import kernel, part
from fastcoref.resolver.mentions.entity_types import Text

MOST_NAMES = 64  # that are kept of one entity
LONGEST_PHRASE = 21  # words of a clause or a list
RARE_NAME = 0.01  # a name that is used once, among so many others, may be a parser's slip

# The worth of a wording: how well it says who its entity is.
PRONOUN, VAGUE, LIST, DESCRIPTION, NARRATOR, RARE, SHORT_NAME, FULL_NAME, TOPIC_NAME, GIVEN = range(10)

# The wordings of one entity are a linked list: all its names, or else the first of the best worth.
WORDING = np.dtype(
    [
        ("key", np.uint64),
        ("first", np.int32),  # its words, or
        ("last", np.int32),
        ("string", np.int32),  # an index into the strings that are no part of the batch's words; else -1
        ("mention", np.int32),  # the first that has it: an index of the Resolution's, or -1
        ("place", np.int32),  # that one's index among its entity's mentions
        ("uses", np.int32),
        ("next", np.int32),  # -1 at the end
        ("worth", np.uint8),
        ("has_number", np.bool_),
    ],
    align=True,
)


class Strings(NamedTuple):
    """Speakers' labels, the names that a user lists, and the word for a narrator."""

    data: NDArray[np.uint8]
    bounds: NDArray[np.int64]


def as_strings(texts: Sequence[str]) -> Strings:
    encoded = [text.encode(errors="surrogatepass") for text in texts]
    return Strings(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))


@part
def add_wording(wordings: np.ndarray, first: int, new: int) -> int:
    """Count the record `new` in the list that opens with `first`. Returns 1 if the record is now in use."""
    added, at, length = wordings[new], first, 1
    added.uses, added.next = 1, -1
    if first == new:
        return 1
    if min(added.worth, wordings[first].worth) < RARE:
        if added.worth > wordings[first].worth:
            wordings[first] = added
        return 0
    while wordings[at].key != added.key and wordings[at].next >= 0:
        at, length = wordings[at].next, length + 1
    if wordings[at].key == added.key:
        wordings[at].uses += 1
        if added.worth > wordings[at].worth:
            wordings[at].worth, wordings[at].first, wordings[at].last = added.worth, added.first, added.last
            wordings[at].string = added.string
    elif length < MOST_NAMES or added.worth == GIVEN:
        wordings[at].next = new
        return 1
    return 0


@part
def _is_better(one: np.record, other: np.record) -> bool:
    """Of "Yale" and "Yale 38", used as often, the name is the one without a number."""
    if one.worth != other.worth:
        return bool(one.worth > other.worth)
    return bool(one.uses > other.uses or (one.uses == other.uses and other.has_number and not one.has_number))


@part
def put_in_order(wordings: np.ndarray, first: int, names: int, order: NDArray[np.int32]) -> int:
    """Fill `order` with a list's wordings: the best, and then the others by their uses. Returns how many."""
    best = at = first
    while at >= 0:
        wording = wordings[at]
        if wording.worth in (SHORT_NAME, FULL_NAME) and wording.uses == 1 and RARE_NAME * names > 1:
            wording.worth = RARE
        best = at if _is_better(wording, wordings[best]) else best
        at = wording.next
    order[0], count, at = best, 1, first
    while at >= 0:
        if at != best:
            place = count
            while place > 1 and wordings[order[place - 1]].uses < wordings[at].uses:
                order[place] = order[place - 1]
                place -= 1
            order[place] = at
            count += 1
        at = wordings[at].next
    return count


def spelled(
    text: Text, strings: Strings, wordings: np.ndarray, order: NDArray[np.int32]
) -> tuple[bytes, NDArray[np.int64]]:
    """The wordings in this order, each as `Batch.phrase` would give it, and their bounds."""
    bounds = np.zeros(len(order) + 1, np.int64)
    _spell(text, strings, wordings, order, bounds, np.empty(0, np.uint8))
    letters = np.empty(bounds[-1], np.uint8)
    _spell(text, strings, wordings, order, bounds, letters)
    return letters.tobytes(), bounds


@part
def _copy(
    source: NDArray[np.uint8], start: np.int64, end: np.int64, letters: NDArray[np.uint8], at: int
) -> int:
    for offset in range((end - start) * (len(letters) > 0)):
        letters[at + offset] = source[start + offset]
    return int(at + end - start)


@kernel
def _spell(
    text: Text,
    strings: Strings,
    wordings: np.ndarray,
    order: NDArray[np.int32],
    bounds: NDArray[np.int64],
    letters: NDArray[np.uint8],
) -> None:
    """With no room for `letters`, this only measures them."""
    at = 0
    for place in range(len(order)):
        wording = wordings[order[place]]
        if wording.string >= 0:
            at = _copy(
                strings.data, strings.bounds[wording.string], strings.bounds[wording.string + 1], letters, at
            )
            bounds[place + 1] = at
            continue
        for row in range(wording.first, wording.last + 1):
            touches = text.words[row - 1].flags & flag.NO_SPACE or text.words[row].flags & flag.JOINED
            if row > wording.first and not touches:
                if len(letters):
                    letters[at] = ord(" ")
                at += 1
            at = _copy(text.data, np.int64(text.starts[row]), np.int64(text.ends[row]), letters, at)
        bounds[place + 1] = at
