"""What a single mention says of its entity: its clean name or description, its type and its gender."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import bits
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL, Language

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
        ("gender", np.uint8),
    ],
    align=True,
)

LONGEST_NAME = 10  # words on either side of the head
LONGEST_DESCRIPTION = 6  # words, beyond which it loses what follows its head

_NAME_PARTS = bits(rel.FLAT, rel.COMPOUND, rel.FIXED, rel.GOESWITH)
_EPITHETS = bits(rel.AMOD, rel.COMPOUND, rel.FLAT, rel.NUMMOD, rel.NMOD_DESC)
_INNER = bits(pos.PUNCT, pos.ADP, pos.PART, pos.DET, pos.CCONJ)  # may not open or close a name
_SEXES = word_class.MALE | word_class.FEMALE
_TITLES = _SEXES | word_class.TITLE
_MIX = np.uint64(0x9E3779B97F4A7C15)


def label_mentions(words: np.ndarray, mentions: np.ndarray, language: Language) -> np.ndarray:
    """A LABEL for each of the `mentions`, which need only `first`, `last`, `head` and `kind`."""
    labels = np.zeros(len(mentions), LABEL)
    columns = (np.ascontiguousarray(mentions[name]) for name in ("first", "last", "head", "kind"))
    genitive = np.uint64(key_of(min(language.genitive_markers, default="")))
    _label(words, *columns, language.head_first, genitive, labels)
    if not language.has_gender:
        labels["gender"][labels["gender"] <= FEMININE] = UNKNOWN
    return labels


@kernel
def _label(
    words: np.ndarray,
    firsts: NDArray[np.int32],
    lasts: NDArray[np.int32],
    heads: NDArray[np.int32],
    kinds: NDArray[np.uint8],
    head_first: bool,
    genitive: int,
    labels: np.ndarray,
) -> None:
    for index in range(len(labels)):
        label, head, kind = labels[index], heads[index], kinds[index]
        label.first, label.last, label.type, label.gender = firsts[index], lasts[index], UNKNOWN, UNKNOWN
        word = words[head]
        if kind == PRONOUN:
            label.gender = UNKNOWN if word.gender == ANY else word.gender
            label.type = PERSON if word.gender in (MASCULINE, FEMININE) else UNKNOWN
        elif kind == PARTICIPANT:
            label.type = PERSON
        elif kind == COORDINATION:
            label.gender = PLURAL
        elif kind == NAME:
            _label_name(words, head, genitive, label)
        elif kind == NOUN:
            _label_noun(words, head, head_first, label)
        for row in range(label.first, (label.last + 1) * (kind in (NAME, NOUN))):
            label.key = (label.key ^ label.key >> np.uint64(29)) * _MIX + words[row].key


@part
def _in_one_name(words: np.ndarray, row: int) -> bool:
    """Whether the name tagger puts a word together with the one before."""
    return words[row].ner != ner.NONE and not words[row].flags & flag.NAME_START


@part
def _name_end(words: np.ndarray, head: int, limit: int, genitive: int) -> int:
    """ "Ada King", "Bank of England" and "Apollo 11", but no possessive ending and nothing that describes."""
    last, is_person = head, words[head].ner == ner.PERSON
    for row in range(head + 1, limit + 1):
        word = words[row]
        is_attached = head <= word.head <= last
        if word.pos == pos.PROPN:
            is_part = is_attached and among(word.rel, _NAME_PARTS)
            # Where no name tagger tells, "England" belongs to "Bank" by its "of".
            is_genitive = word.rel == rel.NMOD and words[word.left].key == genitive and word.left == last + 1
            is_part |= is_attached and is_genitive and words[head].ner == ner.NONE
        else:
            is_part = is_attached and word.rel == rel.FLAT and not among(word.pos, _INNER)
        if is_part or (
            _in_one_name(words, row) and not among(word.pos, _INNER) and _unbroken(words, last, row)
        ):
            if is_person and row > last + 1 and not is_part and word.pos != pos.PROPN:
                break
            last = row
        elif word.pos != pos.PROPN and not among(word.pos, _INNER):
            break
    return last


@part
def _unbroken(words: np.ndarray, first: int, last: int) -> bool:
    row = first + 1
    while row < last and _in_one_name(words, row):
        row += 1
    return row == last


@part
def _name_start(words: np.ndarray, head: int, limit: int) -> int:
    """ "Mrs. Cass" and "New York", but not "poor Silas" or "Labour politician Ann Lee"."""
    first, is_person = head, words[head].ner == ner.PERSON
    for row in range(head - 1, limit - 1, -1):
        word = words[row]
        is_epithet = among(word.rel, _EPITHETS) and word.head >= first and row == first - 1
        is_title = word.classes & _TITLES != 0 and word.flags & flag.CAPITAL != 0
        is_own = word.flags & flag.CAPITAL != 0 and (word.pos == pos.PROPN or not is_person) and word.ner == 0
        if among(word.pos, _INNER):
            if not (_in_one_name(words, row + 1) or word.flags & words[row - 1].flags & flag.NO_SPACE):
                break
        elif (
            _in_one_name(words, row + 1)
            or (is_epithet and (is_title or (is_own and words[head].ner == 0)))
            or (row < first - 1 and word.pos == pos.PROPN)
        ):
            first = row
        else:
            break
    return first


@part
def _label_name(words: np.ndarray, head: int, genitive: int, label: np.record) -> None:
    label.first = _name_start(words, head, max(label.first, head - LONGEST_NAME))
    label.last = _name_end(words, head, min(label.last, head + LONGEST_NAME), genitive)
    start, titles = label.first, np.uint32(0)
    while start < label.last and words[start].classes & _TITLES:
        titles |= words[start].classes
        start += 1
    label.length = label.last + 1 - start
    name_class = words[head].ner if words[head].ner else words[label.last].ner
    if titles & _SEXES:
        label.gender = FEMININE if titles & word_class.FEMALE else MASCULINE
    if name_class == ner.PERSON or (titles and name_class == ner.NONE):
        label.type = PERSON
    elif name_class == ner.ORG or (name_class == ner.NONE and words[head].classes & word_class.COLLECTIVE):
        label.type = ORGANIZATION
    elif name_class != ner.NONE:
        label.type = PLACE if name_class == ner.PLACE else OTHER
    if label.type != PERSON and label.type != UNKNOWN:
        label.gender = UNKNOWN  # "Queen Street"


@part
def _label_noun(words: np.ndarray, head: int, head_first: bool, label: np.record) -> None:
    word = words[head]
    if label.last - label.first >= LONGEST_DESCRIPTION:
        label.first, label.last = max(label.first, head - LONGEST_NAME), head
        while head_first and label.last < head + 2 and words[label.last + 1].rel in (rel.AMOD, rel.NMOD_POSS):
            label.last += 1
    while label.last > head and among(words[label.last].pos, _INNER):
        label.last -= 1
    if word.classes & (_SEXES | word_class.PERSON):
        label.type = PERSON
    elif word.classes & word_class.COLLECTIVE:
        label.type = ORGANIZATION
    if word.flags & flag.PLURAL or word.classes & word_class.PLURAL_WORD:
        label.gender = PLURAL
    elif word.classes & _SEXES:
        label.gender = FEMININE if word.classes & word_class.FEMALE else MASCULINE
    elif label.type == ORGANIZATION:
        label.gender = NEUTRAL
