"""Which words of a mention are its name: "Ann Lee" in "the Labour politician Ann Lee, 52"."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import bits
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import part
from fastcoref.languages import name_rules, word_class
from fastcoref.resolver.mentions.name_words import is_title, role_of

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
def _joins_words(words: np.ndarray, listed: np.ndarray, row: int, head: int) -> bool:
    """Whether a word may stand between two of a name's."""
    word = words[row]
    if is_hyphen(words, row):
        return True
    if word.classes & BREAKS:
        return False
    if word.pos == pos.ADP or role_of(listed, word) == name_rules.PARTICLE:
        return True
    return words[head].ner != ner.PERSON and (among(word.pos, INNER) or word.pos == pos.SYM)


@part
def _opens_name(words: np.ndarray, listed: np.ndarray, row: int) -> bool:
    """ "Mr." and "Miss" stand inside no name."""
    return name_rules.MISTER <= role_of(listed, words[row]) <= name_rules.MS


@part
def _name_end(
    words: np.ndarray, listed: np.ndarray, head: int, limit: int, genitive: np.uint64, takes_genitive: bool
) -> int:
    """ "Ada King", "Bank of England" and "Apollo 11", but no possessive ending and nothing that describes."""
    last, is_person, is_tagged = head, words[head].ner == ner.PERSON, True
    for row in range(head + 1, limit + 1):
        word = words[row]
        if _opens_name(words, listed, row) and not words[row - 1].classes & TITLES:
            break
        is_tagged = is_tagged and _in_one_name(words, row)
        is_attached = head <= word.head <= last
        is_genitive = word.rel == rel.NMOD and word.left == last + 1 and words[word.left].key == genitive
        is_tied = is_tagged or (
            is_attached and (among(word.rel, NAME_PARTS) or (is_genitive and takes_genitive))
        )
        is_preposition = word.rel == rel.CASE and role_of(listed, word) != name_rules.PARTICLE
        if is_person and is_preposition and not (word.key == genitive and takes_genitive):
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
        elif not _joins_words(words, listed, row, head):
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
def _name_start(words: np.ndarray, listed: np.ndarray, head: int, limit: int) -> int:
    """ "Mrs. Cass" and "New York", but not "poor Silas" or "Labour politician Ann Lee"."""
    first, is_person, is_tagged = head, words[head].ner == ner.PERSON, True
    for row in range(head - 1, limit - 1, -1):
        word = words[row]
        if _opens_name(words, listed, row + 1) and not word.classes & TITLES:
            break
        is_tagged = is_tagged and _in_one_name(words, row + 1)
        if among(word.pos, INNER) or not is_name_word(words, row, head):
            if is_hyphen(words, row) or (is_tagged and _joins_words(words, listed, row, head)):
                first = row if role_of(listed, word) == name_rules.PARTICLE else first
                continue
            break
        is_epithet = among(word.rel, EPITHETS) and word.head >= first and row == first - 1
        is_a_title = word.classes & TITLES != 0 and word.flags & flag.CAPITAL != 0
        if is_person:  # "Poor Silas" may open a sentence
            is_own = word.pos == pos.PROPN and word.ner == ner.PERSON
        else:
            is_own = word.pos == pos.PROPN or word.flags & flag.CAPITAL != 0
            is_own = is_own and word.ner != ner.GROUP and (word.pos == pos.PROPN or words[head].ner == 0)
        if not (is_tagged or (is_epithet and (is_a_title or is_own)) or is_hyphen(words, row + 1)):
            break
        first = row
    return first


@part
def _proper_head(words: np.ndarray, mention: np.record) -> int:
    """A tree may hang a name on a word in lower case: "politician Ann Lee", "Eeyore gloomily"."""
    head = mention.head
    if not words[head].flags & flag.CAPITAL:
        for row in range(max(mention.first, head - REACH), min(mention.last, head + REACH) + 1):
            word = words[row]
            is_part = word.head == head and among(word.rel, EPITHETS)
            if is_part and word.pos == pos.PROPN and word.flags & flag.CAPITAL:
                return row
    return head


@part
def _suffix_after(words: np.ndarray, last: int, limit: int) -> int:
    """The last word of "Zenith, Inc." and "King Jr.", given that of "Zenith" and "King"."""
    after = last + 1 + (words[last + 1].classes & word_class.COMMA != 0)
    return after if after <= limit and words[after].classes & word_class.NAME_SUFFIX else last


@part
def name_span(
    words: np.ndarray, listed: np.ndarray, mention: np.record, genitive: np.uint64
) -> tuple[int, int]:
    """The first and last word of a name, with its titles. `genitive` is the key of "of"."""
    head = _proper_head(words, mention)
    if words[head].classes & word_class.NAME_SUFFIX and head > mention.first:
        head -= 1 + (words[head - 1].pos == pos.PUNCT and head - 1 > mention.first)
    first = _name_start(words, listed, head, max(mention.first, head - REACH))
    # "The University of Ely" and "Countess Ilse of Tarnau", but not "Ann Lee of Reuters".
    has_article = first > mention.first and words[first - 1].classes & word_class.DEFINITE != 0
    role = role_of(listed, words[first])
    is_ruler = role in (name_rules.NOBLE, name_rules.OFFICE)
    takes_genitive = has_article or is_ruler or (words[head].ner == ner.NONE and not is_title(role))
    last = _name_end(words, listed, head, min(mention.last, head + REACH), genitive, takes_genitive)
    last = _suffix_after(words, last, mention.last)
    return first, last + _has_own_ending(words, head, last)
