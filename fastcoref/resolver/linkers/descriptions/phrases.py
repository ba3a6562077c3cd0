"""Reads each mention's words once, and gathers the pronouns that lead to it."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import FULL_NOUN_PHRASES, LATER_CONJUNCT, NARROWING, OBLIQUES, bits
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import noun_rules, word_class
from fastcoref.languages.language import FEMININE, MASCULINE, PLURAL
from fastcoref.resolver.knowledge.vectors import find_word
from fastcoref.resolver.linkers.descriptions import records
from fastcoref.resolver.linkers.descriptions.records import Text
from fastcoref.resolver.mentions import entity_types
from fastcoref.resolver.mentions.name_spans import TITLES
from fastcoref.resolver.mentions.name_words import is_address, key_in_full, role_of
from fastcoref.resolver.mentions.spellings import Names
from fastcoref.resolver.scales import CERTAIN, CERTAIN_SEX, MOST_IN_BYTE, log_odds_step

REACH = 8  # words of a phrase that are read on either side of its head
_LONGEST_CHAIN = 24  # links from a pronoun to its noun

_CONTENT = bits(pos.NOUN, pos.PROPN, pos.ADJ, pos.NUM, pos.VERB, pos.X, pos.SYM)
_NAME_PARTS = bits(rel.FLAT, rel.COMPOUND, rel.NMOD_DESC)
_PEOPLE = TITLES | word_class.PERSON


@part
def bit_of(key: np.uint64) -> np.uint64:
    return np.uint64(1) << (key >> np.uint64(58))


@part
def _noun_class(classes: int, listed: int) -> int:
    if listed and listed < noun_rules.CONTRASTING:
        return listed
    if classes & _PEOPLE:
        return noun_rules.PERSON
    if classes & word_class.COLLECTIVE:
        return noun_rules.ORGANISATION
    if classes & word_class.ANIMAL:
        return noun_rules.ANIMAL
    if classes & (word_class.TIME | word_class.DATE):
        return noun_rules.TIME
    if classes & (word_class.MONEY | word_class.MEASURE):
        return noun_rules.AMOUNT
    return noun_rules.PARTITIVE if classes & word_class.PARTITIVE else noun_rules.UNLISTED


@part
def _determined(classes: int, form: int) -> int:
    if classes & word_class.DEMONSTRATIVE:
        return records.DEMONSTRATIVE
    if classes & word_class.DEFINITE:
        return records.DEFINITE
    if classes & word_class.INDEFINITE:
        return records.INDEFINITE
    return records.QUANTIFIED if classes & word_class.QUANTIFIER else form


@part
def _read_words(text: Text, mention: np.record, phrase: np.record) -> None:
    head = mention.head
    for row in range(max(mention.first, head - REACH), min(mention.last, head + REACH) + 1):
        word = text.words[row]
        if row == head:
            continue
        is_child = word.head == head
        if is_child and word.rel == rel.NMOD_POSS:
            phrase.possessor = word.mention
            phrase.form = records.POSSESSED if phrase.form == records.BARE else phrase.form
        elif is_child and row < head and not among(word.pos, _CONTENT):
            phrase.form = _determined(word.classes, phrase.form)
        if not among(word.pos, _CONTENT):
            continue
        in_name = mention.kind == kinds.NAME and among(word.rel, _NAME_PARTS)
        if in_name and row < head and word.classes & TITLES:
            continue
        phrase.text += word.key
        if in_name and (is_child or text.words[word.head].head == head) and word.pos == pos.PROPN:
            phrase.name |= bit_of(word.key)
        if row < head or in_name or (among(word.rel, NARROWING) and row - head <= REACH // 2):
            phrase.near |= bit_of(word.key)
        else:
            phrase.far |= bit_of(word.key)
        if word.pos == pos.NUM:
            phrase.numbers += np.uint32(word.key)
        elif word.pos == pos.ADJ and is_child:
            listed = text.nouns.traits.values[find_word(text.nouns.traits, word.key), 1]
            if listed >= noun_rules.CONTRASTING:
                phrase.adjective_class = listed


@part
def _read_name(text: Text, spelling: np.record, mention: np.record, phrase: np.record) -> None:
    name = text.types[mention.type]
    phrase.form, phrase.head = records.PROPER, name.last
    phrase.name |= bit_of(name.given) | bit_of(name.last)
    phrase.near &= ~phrase.name
    phrase.title, phrase.sex = np.uint32(spelling.title_key), spelling.sex
    phrase.name_type, phrase.is_acronym = spelling.type + 1, spelling.is_acronym
    phrase.person = log_odds_step(spelling.person)


@part
def _neighbour(text: Text, index: int) -> int:
    """The longest phrase that ends just before a mention, or before a mark between them."""
    row = text.mentions[index].first - 1
    for _ in range(2):
        row -= text.words[row].pos == pos.PUNCT and row > 0
    end, found = row, -1
    for _ in range(REACH // 2):
        other = text.words[row].mention
        if 0 <= other < index and text.mentions[other].kind <= kinds.NAME:
            if text.mentions[other].last > end + 1:
                break
            found = other
        row = text.words[row].head
        if row < 0 or row > end:
            break
    return found if text.mentions[found].sentence == text.mentions[index].sentence else -1


@part
def _tie(text: Text, index: int, role_marker: int) -> tuple[int, int]:
    mention = text.mentions[index]
    word = text.words[mention.head]
    governor = text.words[word.head]
    if word.rel == rel.APPOS:
        other = governor.mention
        is_inside = text.mentions[other].kind == kinds.COORDINATION and text.mentions[other].last > word.right
        return records.BRACKETS if word.bracketed else records.APPOSITION, other + is_inside
    if among(rel.COP, word.children) and not among(rel.CASE, word.children):
        return records.COPULA, text.words[word.subject].mention
    if word.rel == rel.XCOMP or (word.marker == role_marker and among(word.rel, OBLIQUES)):
        described = governor.object if governor.object >= 0 else governor.subject
        return records.COMPLEMENT if word.rel == rel.XCOMP else records.ROLE, text.words[described].mention
    if mention.conjunct == LATER_CONJUNCT and 0 <= governor.mention < index:
        first = text.phrases[governor.mention]
        if first.tie >= records.COPULA:
            return first.tie, first.partner
    if word.marker or word.rel == rel.CONJ or mention.kind > kinds.NAME:
        return records.NO_TIE, -1
    other = _neighbour(text, index)
    has_name = kinds.NAME in (mention.kind, text.mentions[other].kind)
    return records.NEIGHBOUR, other if has_name else -1


@part
def _is_relative(mention: np.record, word: np.record) -> bool:
    """A relative pronoun is a mention only for a model whose gold files made it one."""
    classes = word.classes & (word_class.RELATIVE | word_class.DEMONSTRATIVE)
    return mention.kind == kinds.OTHER_PRONOUN and word.pos == pos.PRON and classes == word_class.RELATIVE


@part
def _noun_above(text: Text, index: int) -> int:
    """The earlier mention on which a relative pronoun's clause hangs; else -1."""
    row = text.mentions[index].head
    for _ in range(REACH // 2):
        row = text.words[row].head
        if text.words[row].rel in (rel.ACL, rel.ACL_RELCL):
            noun = text.words[text.words[row].head].mention
            return noun if noun < index else -1
    return -1


@part
def _read_noun(text: Text, belief: np.record, mention: np.record, phrase: np.record) -> None:
    word = text.words[mention.head]
    phrase.noun_class = _noun_class(word.classes, text.nouns.traits.values[phrase.word, 1])
    if mention.kind == kinds.NAME:
        return
    phrase.person = belief.person
    if belief.stated:
        phrase.sex = belief.sex
    elif word.classes & _PEOPLE:
        phrase.person = CERTAIN
        phrase.sex = CERTAIN_SEX * (
            (word.classes & word_class.FEMALE != 0) - (word.classes & word_class.MALE != 0)
        )


@part
def _office(text: Text, listed: np.ndarray, mention: np.record) -> int:
    """A hash of the office that heads a description or stands before a name; 0 for none."""
    for row in range(mention.head, max(mention.first, mention.head - REACH) - 1, -1):
        if text.words[row].classes & word_class.TITLE and (row == mention.head or mention.kind == kinds.NAME):
            return int(np.uint32(key_in_full(listed, text.words[row])))
    return 0


@part
def _anchor(text: Text, index: int) -> int:
    """The noun that a pronoun's links lead to, or the pronoun at which they end."""
    for _ in range(_LONGEST_CHAIN):
        antecedent = text.table.links[index].antecedent
        if text.mentions[index].kind != kinds.PRONOUN or not 0 <= antecedent < len(text.mentions):
            break
        index = antecedent
    return index


@kernel
def read_phrases(
    text: Text,
    known: entity_types.Text,
    names: Names,
    rows: NDArray[np.int32],
    role_marker: int,
    listed: np.ndarray,
) -> None:
    """Fill in the zeroed `phrases`. `rows` is scratch, by type, and `listed` is `name_words`."""
    for kind in range(len(text.types)):
        rows[kind] = find_word(text.nouns.traits, text.types[kind].last)
    for index in range(len(text.mentions)):
        mention, phrase = text.mentions[index], text.phrases[index]
        word = text.words[mention.head]
        phrase.word = phrase.possessor = phrase.partner = -1
        phrase.head = phrase.text = word.key
        phrase.plural = word.flags & flag.PLURAL != 0 or word.classes & word_class.PLURAL_WORD != 0
        phrase.form = records.NO_NOUN
        if mention.kind == kinds.PRONOUN:
            anchor, antecedent = _anchor(text, index), text.table.links[index].antecedent
            if 0 <= antecedent < index:
                text.phrases[antecedent].next_pronoun = index
            phrase.plural = word.gender == PLURAL
            phrase.person = CERTAIN * (word.gender in (MASCULINE, FEMININE))
            if word.gender <= PLURAL and text.phrases[anchor].pronouns[word.gender] < MOST_IN_BYTE:
                text.phrases[anchor].pronouns[word.gender] += 1
        elif _is_relative(mention, word):
            phrase.form, phrase.tie, phrase.partner = (
                records.DEICTIC,
                records.RELATIVE,
                _noun_above(text, index),
            )
        elif mention.kind == kinds.OTHER_PRONOUN and word.classes & word_class.DEMONSTRATIVE:
            phrase.form = records.DEICTIC
        elif mention.first == mention.last and is_address(role_of(listed, word)):
            phrase.person = CERTAIN
        elif among(mention.kind, FULL_NOUN_PHRASES):
            phrase.form = records.BARE
            _read_words(text, mention, phrase)
            if mention.kind == kinds.COORDINATION:
                phrase.head, phrase.plural = ~word.key, True
            else:
                phrase.word = rows[mention.type]
                if mention.kind == kinds.NAME:
                    _read_name(
                        text, names.spellings[names.uses[names.use_of[index]].spelling], mention, phrase
                    )
                _read_noun(text, known.beliefs[mention.type], mention, phrase)
                phrase.office = _office(text, listed, mention)
            tie, partner = _tie(text, index, role_marker)
            if mention.opening <= partner < index:
                phrase.tie, phrase.partner = tie, partner
