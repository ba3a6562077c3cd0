"""A mention's label: the clean name or description by which its entity can be called.

poor Mrs. Cass, who had died          Mrs. Cass
a young chemist from Lisbon           a young chemist
"""

import functools

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.analysis.relations import SUBJECTS, bits
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import name_rules, word_class
from fastcoref.languages.language import FEMININE, MASCULINE, Language
from fastcoref.resolver.knowledge.key_table import mixed
from fastcoref.resolver.mentions.name_spans import (
    BREAKS,
    EPITHETS,
    NAME_PARTS,
    REACH,
    is_hyphen,
    is_name_word,
    name_span,
)
from fastcoref.resolver.mentions.name_words import is_title, name_words, role_of

TYPES = ("person", "organization", "place", "other")
PERSON, ORGANIZATION, PLACE, OTHER = range(len(TYPES))
UNKNOWN = 4  # type or gender

LABEL = np.dtype(
    [
        ("key", np.uint64),  # of the words from `first` to `last`; 0 unless it is a name or a noun
        ("first", np.int32),
        ("last", np.int32),
        ("length", np.uint8),  # of a name, without its titles
        ("type", np.uint8),
        ("gender", np.uint8),  # by a name's titles
        ("parts", np.uint8),  # its `length` without numbers and particles: 1 for "Apollo 11" and "van Gogh"
    ],
    align=True,
)

FULL_NAME = 2  # parts; a longer name is no better for that
LONGEST_DESCRIPTION = 7  # words up to which it keeps a complement: "the president of France"

_BEFORE_NOUN = EPITHETS | bits(rel.DET, rel.NMOD, rel.NMOD_POSS, rel.NMOD_UNMARKED, rel.GOESWITH, rel.ADVMOD)
_AFTER_NOUN = NAME_PARTS | bits(rel.NUMMOD)
_AFTER_FIRST_NOUN = bits(rel.AMOD, rel.NMOD, rel.NMOD_POSS)  # where the head comes first


@functools.cache
def _genitive(language: Language) -> np.uint64:
    return np.uint64(key_of(min(language.genitive_markers, default="")))


def label_mentions(analysis: Analysis, indices: NDArray[np.int32]) -> np.ndarray:
    """A LABEL for each of some mentions."""
    labels, language = np.zeros(len(indices), LABEL), analysis.language
    grammar = language.head_first, language.has_gender, _genitive(language)
    _label(analysis.words, analysis.mentions, indices, name_words(language), *grammar, labels)
    return labels


@kernel
def _label(
    words: np.ndarray,
    mentions: np.ndarray,
    indices: NDArray[np.int32],
    listed: np.ndarray,
    head_first: bool,
    has_gender: bool,
    genitive: np.uint64,
    labels: np.ndarray,
) -> None:
    for place in range(len(indices)):
        label, mention = labels[place], mentions[indices[place]]
        label.first, label.last, label.type, label.gender = mention.first, mention.last, UNKNOWN, UNKNOWN
        if mention.kind == NAME:
            label.first, label.last = name_span(words, listed, mention, genitive)
            measure_name(words, listed, has_gender, label)
        elif mention.kind == NOUN:
            _label_noun(words, mention.head, head_first, genitive, label)
            _set_key(words, label)


@part
def _set_key(words: np.ndarray, label: np.record) -> None:
    label.key = 0
    for row in range(label.first, label.last + 1):
        label.key = mixed(label.key, words[row].key)


@part
def measure_name(words: np.ndarray, listed: np.ndarray, has_gender: bool, label: np.record) -> None:
    """Fill in the rest of a name's label from its `first` and `last`."""
    start, label.gender, label.parts = label.first, UNKNOWN, 0
    for row in range(label.first, label.last):
        role = role_of(listed, words[row])
        # What stands before a title is one too: "Prime Minister Blair". "Mr. Justice Lee" has two.
        is_in_place = row == start or words[row].classes & word_class.TITLE != 0
        precedes_name = is_name_word(words, row + 1, label.last) and words[row + 1].pos != pos.ADP
        precedes_name |= role_of(listed, words[row + 1]) == name_rules.PARTICLE and row + 1 < label.last
        if is_title(role) and is_in_place and precedes_name:
            start = row + 1
    for row in range(label.first, start * has_gender):
        if words[row].classes & (word_class.MALE | word_class.FEMALE):
            label.gender = FEMININE if words[row].classes & word_class.FEMALE else MASCULINE
    label.length = label.last + 1 - start
    for row in range(start, label.last + 1):
        is_suffix = row > start and role_of(listed, words[row]) == name_rules.GENERATION
        is_part = row == start or is_name_word(words, row, start)
        label.parts += is_part and not is_hyphen(words, row - 1) and not is_suffix
    _set_key(words, label)


@part
def _branch(words: np.ndarray, row: int, head: int) -> int:
    """The dependent of `head` under which a word hangs; else -1."""
    for _ in range(REACH):
        if row < 0 or words[row].head == head:
            return row
        row = words[row].head
    return -1


@part
def _core_end(words: np.ndarray, head: int, limit: int, head_first: bool) -> int:
    """The last of the words after a noun that make one term with it."""
    last = head
    for row in range(head + 1, limit + 1):
        word = words[row]
        is_bare = head_first and among(word.rel, _AFTER_FIRST_NOUN) and not among(rel.CASE, word.children)
        if word.head < head or word.classes & BREAKS:
            break
        if head_first and word.classes & word_class.TIME and among(words[head].rel, SUBJECTS):
            break  # a parser often hangs the time of the action on its subject
        if word.head < row and word.pos != pos.PUNCT:
            if not (among(word.rel, _AFTER_NOUN) or is_bare):
                break
            last = row
    return last


@part
def _label_noun(
    words: np.ndarray, head: int, head_first: bool, genitive: np.uint64, label: np.record
) -> None:
    """The phrase without its appositions, clauses and other trailing matter."""
    word, first = words[head], head
    for row in range(head - 1, max(label.first, head - REACH) - 1, -1):
        branch = _branch(words, row, head)
        if branch < 0 or not (among(words[branch].rel, _BEFORE_NOUN) or words[branch].rel == rel.PUNCT):
            break
        if words[branch].rel == rel.ADVMOD and words[row - 1].rel != rel.DET:
            break
        first = first if words[row].pos == pos.PUNCT else row
    limit = min(label.last, head + REACH)
    last = _core_end(words, head, limit, head_first)
    if last + 1 < limit and words[last + 1].key == genitive and not head_first:
        complement = words[last + 1].head
        if last < complement <= limit and words[complement].head == head:
            end = _core_end(words, complement, limit, head_first)
            if among(rel.CONJ, words[complement].children):
                end = words[complement].right
            last = end if end - first < LONGEST_DESCRIPTION and end <= limit else last
    label.first, label.last = first, last
    if word.classes & (word_class.MALE | word_class.FEMALE | word_class.PERSON):
        label.type = PERSON
    elif word.classes & word_class.COLLECTIVE:
        label.type = ORGANIZATION
