"""What a single mention says of its entity: its clean name or description, its type and its gender."""

from typing import Any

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
        ("parts", np.uint8),  # its `length` without numbers and particles: 1 for "Apollo 11" and "van Gogh"
    ],
    align=True,
)

FULL_NAME = 2  # parts; a longer name is no better for that
REACH = 10  # words on either side of the head
LONGEST_DESCRIPTION = 7  # words up to which it keeps a complement: "the president of France"

_NAME_PARTS = bits(rel.FLAT, rel.COMPOUND, rel.FIXED, rel.GOESWITH)
_EPITHETS = bits(rel.AMOD, rel.COMPOUND, rel.FLAT, rel.NUMMOD, rel.NMOD_DESC)
_BEFORE_NOUN = _EPITHETS | bits(rel.DET, rel.NMOD, rel.NMOD_POSS, rel.NMOD_UNMARKED, rel.GOESWITH, rel.ADVMOD)
_AFTER_NOUN = _NAME_PARTS | bits(rel.NUMMOD)
_AFTER_FIRST_NOUN = bits(rel.AMOD, rel.NMOD, rel.NMOD_POSS)  # where the head comes first
_INNER = bits(pos.PUNCT, pos.ADP, pos.PART, pos.DET, pos.CCONJ, pos.SCONJ)  # may not open or close a name
_UNCASED = bits(pos.PROPN, pos.NOUN, pos.ADJ, pos.X)  # may be in a name where capitals do not tell
_PARTICLES = bits(pos.PROPN, pos.X, pos.ADP)  # "van", "de", "of"
_BREAKS = (
    word_class.COMMA
    | word_class.QUESTION
    | word_class.OPEN_QUOTE
    | word_class.CLOSE_QUOTE
    | word_class.OPEN_BRACKET
    | word_class.CLOSE_BRACKET
)
_SEXES = word_class.MALE | word_class.FEMALE
_TITLES = _SEXES | word_class.TITLE
_MIX = np.uint64(0x9E3779B97F4A7C15)


def label_mentions(words: np.ndarray, mentions: np.ndarray, language: Language) -> np.ndarray:
    """A LABEL for each of the `mentions`, which need only `first`, `last`, `head` and `kind`."""
    labels = np.zeros(len(mentions), LABEL)
    firsts, lasts, heads, kinds = (
        np.ascontiguousarray(mentions[name]) for name in ("first", "last", "head", "kind")
    )
    genitive: Any = np.uint64(key_of(min(language.genitive_markers, default="")))
    _label(words, firsts, lasts, heads, kinds, language.head_first, genitive, labels)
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
            _label_noun(words, head, head_first, genitive, label)
        for row in range(label.first, (label.last + 1) * (kind in (NAME, NOUN))):
            label.key = (label.key ^ label.key >> np.uint64(29)) * _MIX + words[row].key


@part
def _in_one_name(words: np.ndarray, row: int) -> bool:
    """Whether the name tagger puts a word together with the one before."""
    return words[row].ner != ner.NONE and not words[row].flags & flag.NAME_START


@part
def _is_name_word(words: np.ndarray, row: int, head: int) -> bool:
    """Capitals are surer than the tagger, which may run on into "Laura impetuously"."""
    word = words[row]
    if not words[head].flags & flag.CAPITAL:
        return among(word.pos, _UNCASED)
    return word.flags & flag.CAPITAL != 0 and word.pos != pos.PRON


@part
def _is_hyphen(words: np.ndarray, row: int) -> bool:
    word = words[row]
    touches = word.flags & words[row - 1].flags & flag.NO_SPACE != 0
    return touches and word.pos in (pos.PUNCT, pos.SYM) and not word.classes & _BREAKS


@part
def _joins_words(words: np.ndarray, row: int, head: int) -> bool:
    """Whether a word may stand between two of a name's."""
    word = words[row]
    if _is_hyphen(words, row):
        return True
    if words[head].ner == ner.PERSON:
        return among(word.pos, _PARTICLES) and not word.classes & _BREAKS
    return (among(word.pos, _INNER) or word.pos in (pos.PROPN, pos.SYM)) and not word.classes & _BREAKS


@part
def _name_end(words: np.ndarray, head: int, limit: int, genitive: int, takes_genitive: bool) -> int:
    """ "Ada King", "Bank of England" and "Apollo 11", but no possessive ending and nothing that describes."""
    last, is_person, is_tagged = head, words[head].ner == ner.PERSON, True
    for row in range(head + 1, limit + 1):
        word = words[row]
        is_tagged = is_tagged and _in_one_name(words, row)
        is_attached = head <= word.head <= last
        is_genitive = word.rel == rel.NMOD and word.left == last + 1 and words[word.left].key == genitive
        is_tied = is_tagged or (
            is_attached and (among(word.rel, _NAME_PARTS) or (is_genitive and takes_genitive))
        )
        if is_person and word.pos == pos.ADP and word.key != genitive and word.rel == rel.CASE:
            break
        if word.pos == pos.PART and word.rel == rel.CASE and words[head].rel != rel.NMOD_POSS:
            break
        if word.pos == pos.NUM and not word.flags & flag.CAPITAL:
            if is_person or not is_tied:
                break
            last = row
        elif _is_name_word(words, row, head) or (row == last + 2 and _is_hyphen(words, row - 1)):
            if is_tied and not among(word.pos, _INNER):
                last = row
            elif word.head < row and not is_tied:
                break
        elif not _joins_words(words, row, head):
            break
    return last


@part
def _has_own_ending(words: np.ndarray, head: int, last: int) -> bool:
    """The "'s" of "Macy's opened" is part of the name. That of "it is Macy's" or "Ann's opened" is not."""
    word, ending = words[head], words[last + 1]
    is_ending = ending.pos == pos.PART and ending.rel == rel.CASE and ending.head == head
    return (
        is_ending and word.ner == ner.ORG and word.rel != rel.NMOD_POSS and not among(rel.COP, word.children)
    )


@part
def _name_start(words: np.ndarray, head: int, limit: int) -> int:
    """ "Mrs. Cass" and "New York", but not "poor Silas" or "Labour politician Ann Lee"."""
    first, is_person, is_tagged = head, words[head].ner == ner.PERSON, True
    for row in range(head - 1, limit - 1, -1):
        word = words[row]
        is_tagged = is_tagged and _in_one_name(words, row + 1)
        if among(word.pos, _INNER) or not _is_name_word(words, row, head):
            if _is_hyphen(words, row) or (is_tagged and _joins_words(words, row, head)):
                first = row if word.pos == pos.PROPN else first
                continue
            break
        is_epithet = among(word.rel, _EPITHETS) and word.head >= first and row == first - 1
        is_title = word.classes & _TITLES != 0 and word.flags & flag.CAPITAL != 0
        if is_person:  # "Poor Silas" may open a sentence
            is_own = word.pos == pos.PROPN and word.ner == ner.PERSON
        else:
            is_own = word.pos == pos.PROPN or word.flags & flag.CAPITAL != 0
            is_own = is_own and word.ner != ner.GROUP and (word.pos == pos.PROPN or words[head].ner == 0)
        if not (is_tagged or (is_epithet and (is_title or is_own)) or _is_hyphen(words, row + 1)):
            break
        first = row
    return first


@part
def _label_name(words: np.ndarray, head: int, genitive: int, label: np.record) -> None:
    earliest = label.first
    label.first = _name_start(words, head, max(earliest, head - REACH))
    # "The University of Ely" and "Countess Ilse of Tarnau", but not "Ann Lee of Reuters".
    has_article = label.first > earliest and words[label.first - 1].classes & word_class.DEFINITE != 0
    takes_genitive = has_article or words[head].ner == ner.NONE or words[label.first].classes & _TITLES != 0
    label.last = _name_end(words, head, min(label.last, head + REACH), genitive, takes_genitive)
    label.last += _has_own_ending(words, head, label.last)
    start, titles = label.first, np.uint32(0)
    while start < label.last and words[start].classes & _TITLES:
        titles |= words[start].classes
        start += 1
    label.length = label.last + 1 - start
    for row in range(start, label.last + 1):
        label.parts += _is_name_word(words, row, head) and not _is_hyphen(words, row - 1)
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
        if word.head < head or word.classes & _BREAKS:
            break
        if word.head < row and word.pos != pos.PUNCT:
            if not (among(word.rel, _AFTER_NOUN) or is_bare):
                break
            last = row
    return last


@part
def _label_noun(words: np.ndarray, head: int, head_first: bool, genitive: int, label: np.record) -> None:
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
