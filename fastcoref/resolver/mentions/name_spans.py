"""Which words of a mention are its name: "Ann Lee" in "the Labour politician Ann Lee, 52"."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import bits
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import part
from fastcoref.languages import word_class

REACH = 10  # words on either side of the head

TITLES = word_class.MALE | word_class.FEMALE | word_class.TITLE
BREAKS = (
    word_class.COMMA
    | word_class.QUESTION
    | word_class.OPEN_QUOTE
    | word_class.CLOSE_QUOTE
    | word_class.OPEN_BRACKET
    | word_class.CLOSE_BRACKET
)
NAME_PARTS = bits(rel.FLAT, rel.COMPOUND, rel.FIXED, rel.GOESWITH)
EPITHETS = bits(rel.AMOD, rel.COMPOUND, rel.FLAT, rel.NUMMOD, rel.NMOD_DESC)
INNER = bits(pos.PUNCT, pos.ADP, pos.PART, pos.DET, pos.CCONJ, pos.SCONJ)  # may not open or close a name
_UNCASED = bits(pos.PROPN, pos.NOUN, pos.ADJ, pos.X)  # may be in a name where capitals do not tell
_PARTICLES = bits(pos.PROPN, pos.X, pos.ADP)  # "van", "de", "of"


@part
def _in_one_name(words: np.ndarray, row: int) -> bool:
    """Whether the name tagger puts a word together with the one before."""
    return words[row].ner != ner.NONE and not words[row].flags & flag.NAME_START


@part
def is_name_word(words: np.ndarray, row: int, head: int) -> bool:
    """Capitals are surer than the tagger, which may run on into "Laura impetuously"."""
    word = words[row]
    if not words[head].flags & flag.CAPITAL:
        return among(word.pos, _UNCASED)
    return word.flags & flag.CAPITAL != 0 and word.pos != pos.PRON


@part
def is_hyphen(words: np.ndarray, row: int) -> bool:
    word = words[row]
    touches = word.flags & words[row - 1].flags & flag.NO_SPACE != 0
    return touches and word.pos in (pos.PUNCT, pos.SYM) and not word.classes & BREAKS


@part
def _joins_words(words: np.ndarray, row: int, head: int) -> bool:
    """Whether a word may stand between two of a name's."""
    word = words[row]
    if is_hyphen(words, row):
        return True
    if words[head].ner == ner.PERSON:
        return among(word.pos, _PARTICLES) and not word.classes & BREAKS
    return (among(word.pos, INNER) or word.pos in (pos.PROPN, pos.SYM)) and not word.classes & BREAKS


@part
def _name_end(words: np.ndarray, head: int, limit: int, genitive: np.uint64, takes_genitive: bool) -> int:
    """ "Ada King", "Bank of England" and "Apollo 11", but no possessive ending and nothing that describes."""
    last, is_person, is_tagged = head, words[head].ner == ner.PERSON, True
    for row in range(head + 1, limit + 1):
        word = words[row]
        is_tagged = is_tagged and _in_one_name(words, row)
        is_attached = head <= word.head <= last
        is_genitive = word.rel == rel.NMOD and word.left == last + 1 and words[word.left].key == genitive
        is_tied = is_tagged or (
            is_attached and (among(word.rel, NAME_PARTS) or (is_genitive and takes_genitive))
        )
        if is_person and word.pos == pos.ADP and word.key != genitive and word.rel == rel.CASE:
            break
        if word.pos == pos.PART and word.rel == rel.CASE and words[head].rel != rel.NMOD_POSS:
            break
        if word.pos == pos.NUM and not word.flags & flag.CAPITAL:
            if is_person or not is_tied:
                break
            last = row
        elif is_name_word(words, row, head) or (row == last + 2 and is_hyphen(words, row - 1)):
            if is_tied and not among(word.pos, INNER):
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
        if among(word.pos, INNER) or not is_name_word(words, row, head):
            if is_hyphen(words, row) or (is_tagged and _joins_words(words, row, head)):
                first = row if word.pos == pos.PROPN else first
                continue
            break
        is_epithet = among(word.rel, EPITHETS) and word.head >= first and row == first - 1
        is_title = word.classes & TITLES != 0 and word.flags & flag.CAPITAL != 0
        if is_person:  # "Poor Silas" may open a sentence
            is_own = word.pos == pos.PROPN and word.ner == ner.PERSON
        else:
            is_own = word.pos == pos.PROPN or word.flags & flag.CAPITAL != 0
            is_own = is_own and word.ner != ner.GROUP and (word.pos == pos.PROPN or words[head].ner == 0)
        if not (is_tagged or (is_epithet and (is_title or is_own)) or is_hyphen(words, row + 1)):
            break
        first = row
    return first


@part
def _proper_head(words: np.ndarray, mention: np.record) -> int:
    """A tree may hang a name on a common noun: "politician Ann Lee"."""
    head = mention.head
    if words[head].pos == pos.NOUN and not words[head].flags & flag.CAPITAL:
        for row in range(head + 1, min(mention.last, head + REACH) + 1):
            if words[row].pos == pos.PROPN and words[row].rel == rel.FLAT:
                return row
    return head


@part
def _suffix_after(words: np.ndarray, last: int, limit: int) -> int:
    """The last word of "Zenith, Inc." and "King Jr.", given that of "Zenith" and "King"."""
    after = last + 1 + (words[last + 1].classes & word_class.COMMA != 0)
    return after if after <= limit and words[after].classes & word_class.NAME_SUFFIX else last


@part
def name_span(words: np.ndarray, mention: np.record, genitive: np.uint64) -> tuple[int, int]:
    """The first and last word of a name, with its titles. `genitive` is the key of "of"."""
    head = _proper_head(words, mention)
    if words[head].classes & word_class.NAME_SUFFIX and head > mention.first:
        head -= 1 + (words[head - 1].pos == pos.PUNCT and head - 1 > mention.first)
    first = _name_start(words, head, max(mention.first, head - REACH))
    # "The University of Ely" and "Countess Ilse of Tarnau", but not "Ann Lee of Reuters".
    has_article = first > mention.first and words[first - 1].classes & word_class.DEFINITE != 0
    takes_genitive = has_article or words[head].ner == ner.NONE or words[first].classes & TITLES != 0
    last = _name_end(words, head, min(mention.last, head + REACH), genitive, takes_genitive)
    last = _suffix_after(words, last, mention.last)
    return first, last + _has_own_ending(words, head, last)
