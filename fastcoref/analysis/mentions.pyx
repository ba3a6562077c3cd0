"""Finds the phrases that a pronoun might refer to, and the pronouns."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastcoref.analysis.records cimport Mention, Word
from fastcoref.corpus.tags.sets cimport among, either

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import language, vocabulary, word_class
from fastcoref.analysis import relations
from fastcoref.analysis import kinds
from fastcoref.analysis.records import MENTION

cdef uint8_t NOUN = kinds.NOUN, NAME = kinds.NAME, COORDINATION = kinds.COORDINATION
cdef uint8_t PRONOUN = kinds.PRONOUN, PARTICIPANT = kinds.PARTICIPANT
cdef uint8_t OTHER_PRONOUN = kinds.OTHER_PRONOUN, CLAUSE = kinds.CLAUSE
cdef uint8_t POS_NOUN = pos.NOUN, PROPN = pos.PROPN, PRON = pos.PRON, DET = pos.DET
cdef uint8_t PUNCT = pos.PUNCT, VERB = pos.VERB
cdef uint8_t CONJ = rel.CONJ, APPOS = rel.APPOS, COMPOUND = rel.COMPOUND, FLAT = rel.FLAT, COP = rel.COP
cdef uint8_t NMOD = rel.NMOD, ACL = rel.ACL, ACL_RELCL = rel.ACL_RELCL
cdef uint8_t PLURAL = flag.PLURAL, POSSESSIVE = language.POSSESSIVE
cdef uint8_t PERSON_TOKEN = vocabulary.PERSON_TOKEN, ANY_TOKEN = vocabulary.ANY_TOKEN
cdef uint8_t FIRST_TOKEN = vocabulary.FIRST_TOKEN, SECOND_TOKEN = vocabulary.SECOND_TOKEN
cdef uint64_t INSIDE_PHRASE = relations.INSIDE_PHRASE, NARROWING = relations.NARROWING
cdef uint64_t NOMINALS = relations.NOMINALS
cdef uint64_t NOMINAL_ROLES = relations.ARGUMENTS | relations.NOUN_MODIFIERS
cdef uint64_t CLAUSES = relations.CLAUSES, OF_CLAUSES = relations.ANY_SUBJECT | relations.bits(rel.COP)
cdef uint64_t DETACHABLE = relations.bits(rel.ACL, rel.NMOD)
cdef uint64_t STAND_INS = relations.bits(pos.NUM, pos.ADJ, pos.DET, pos.SYM, pos.X)  # "the rich"
cdef uint64_t WORD_PARTS = relations.bits(rel.FLAT, rel.FIXED, rel.GOESWITH, rel.NMOD_DESC, rel.COMPOUND_LVC)
cdef uint64_t NAME_PARTS = relations.bits(rel.FLAT, rel.COMPOUND, rel.NMOD_DESC)
cdef uint32_t RELATIVE = word_class.RELATIVE, DEMONSTRATIVE = word_class.DEMONSTRATIVE
cdef uint32_t MALE = word_class.MALE, FEMALE = word_class.FEMALE, PERSON = word_class.PERSON
cdef uint32_t TITLE = word_class.TITLE, NAME_SUFFIX = word_class.NAME_SUFFIX, COMMA = word_class.COMMA
cdef uint16_t CAPITAL = flag.CAPITAL
cdef uint64_t COMMA_KEY = key_of(",")
cdef uint32_t OPENERS = word_class.OPEN_QUOTE | word_class.OPEN_BRACKET
cdef uint32_t CLOSERS = word_class.CLOSE_QUOTE | word_class.CLOSE_BRACKET

cdef enum:
    NONE = 255
    LOOK_BACK = 24  # words; keeps trimming linear in the sentence


cdef struct Phrase:  # what a word's dependents add to its noun phrase
    uint64_t modifiers
    int32_t first, last, last_conjunct
    uint8_t title, has_name, of_plural


cdef struct Options:
    bint capitals_mark_names
    bint in_compounds  # whether the first noun of "climate policy" is a mention
    bint relatives  # whether a relative pronoun is one


cdef inline uint8_t title_of(uint32_t classes) noexcept nogil:
    return classes & (MALE | FEMALE) | PERSON * (classes & TITLE != 0)


cdef inline bint is_detached(const Word* words, int32_t row) noexcept nogil:
    """Whether commas set a modifier off from its noun: "Born in Ely, Ada" and "Ada, unable to sleep"."""
    cdef const Word* word = &words[row]
    if row < word.head:
        return words[word.head].commas != word.commas
    return word.rel == ACL and words[word.head].commas != words[word.left].commas


cdef int32_t grow_phrases(
    const Word* words, Phrase* phrases, int32_t start, int32_t end, int32_t* heads
) noexcept nogil:
    """Also lists the words that might head a mention, and returns their number."""
    cdef int32_t row, count = 0
    cdef bint is_inside, is_conjunct
    cdef const Word* word
    cdef Phrase* phrase
    for row in range(start, end):
        phrases[row] = Phrase(0, row, row, -1, 0, 0, 0)
    for row in range(start, end):
        word = &words[row]
        heads[count] = row
        count += (
            among(word.pos, NOMINALS) & ((not among(word.rel, WORD_PARTS)) | (word.pos == PRON))
            | among(word.pos, STAND_INS) & (among(word.rel, NOMINAL_ROLES) | (word.case == POSSESSIVE))
            | among(word.rel, CLAUSES)
        )
        phrase, is_inside = &phrases[either(word.head >= 0, word.head, end)], among(word.rel, INSIDE_PHRASE)
        if among(word.rel, DETACHABLE) and is_detached(words, row):
            is_inside = False
        phrase.first = min(phrase.first, either(is_inside, word.left, end))
        phrase.last = max(phrase.last, either(is_inside, word.right, start))
        phrase.modifiers += word.key * among(word.rel, NARROWING)
        phrase.of_plural |= (word.rel == NMOD) & (word.flags & PLURAL != 0)
        phrase.has_name |= (word.rel == FLAT) & (word.pos == PROPN)
        phrase.title |= title_of(word.classes) * (among(word.rel, NAME_PARTS) & (row < word.head))
        is_conjunct = (word.rel == CONJ) & among(word.pos, NOMINALS) & (word.children & OF_CLAUSES == 0)
        phrase.last_conjunct = either(is_conjunct, row, phrase.last_conjunct)
    return count


cdef inline int32_t coordination_end(const Phrase* phrases, int32_t row) noexcept nogil:
    """Some parsers hang each conjunct on the one before."""
    cdef int32_t last = phrases[row].last, step
    for step in range(LOOK_BACK):
        if phrases[row].last_conjunct <= row:
            break
        row = phrases[row].last_conjunct
        last = max(last, phrases[row].last)
    return last


cdef inline int32_t suffix_after(const Word* words, int32_t row) noexcept nogil:
    """The row of "Jr." in "King Jr." and "King, Jr.", given that of "King"; else that row itself."""
    cdef int32_t after = row + 1 + (words[row + 1].classes & COMMA != 0)
    cdef bint is_suffix = words[after].classes & NAME_SUFFIX and words[after].sentence == words[row].sentence
    return after if is_suffix and words[row].pos == PROPN else row


cdef inline bint is_stray_suffix(const Word* words, int32_t row) noexcept nogil:
    """Whether a parser has made a phrase of its own of the suffix of the name before it."""
    if not words[row].classes & NAME_SUFFIX or row < 2:
        return False
    cdef int32_t name = row - 1 - (words[row - 1].classes & COMMA != 0)
    return suffix_after(words, name) == row and words[row].left > name


cdef inline bint is_defined_term(const Word* words, int32_t row) noexcept nogil:
    """A noun whose capital is not that of a sentence or a headline: "the Program", "asked Mother"."""
    cdef const Word* word = &words[row]
    cdef int32_t before = row - 1, verb = word.head
    if not word.flags & CAPITAL or before < 0:
        return False
    if words[before].pos == PUNCT and word.determiner:  # the "Program"
        before -= 1
    if words[before].sentence != word.sentence:
        return False
    if words[before].pos == PUNCT:  # "Is that right, Owl?"
        return words[before].key == COMMA_KEY and not words[row + 1].flags & CAPITAL
    return not words[before].flags & CAPITAL or (verb >= 0 and not words[verb].flags & CAPITAL)


cdef inline uint8_t noun_kind(const Word* words, int32_t row, const Phrase* phrase, Options options) noexcept nogil:
    cdef const Word* word = &words[row]
    cdef const Word* head = &words[max(word.head, 0)]
    cdef bint is_in_name
    if is_stray_suffix(words, row):
        return NONE
    if word.rel == COMPOUND:
        # Of a compound's parts only a name is picked up by pronouns: "the Obama years and his rise".
        if word.pos == PROPN:
            is_in_name = head.pos == PROPN or (options.capitals_mark_names and is_defined_term(words, max(word.head, 0)))
            return NONE if is_in_name and not head.classes & TITLE else NAME
        return NOUN if options.in_compounds and head.pos == POS_NOUN and not head.flags & CAPITAL else NONE
    if word.pos == PROPN or phrase.has_name or (options.capitals_mark_names and is_defined_term(words, row)):
        return NAME
    return NOUN


cdef inline uint8_t kind_of(const Word* words, int32_t row, const Phrase* phrase, Options options) noexcept nogil:
    cdef const Word* word = &words[row]
    if word.pos == POS_NOUN or word.pos == PROPN:
        return noun_kind(words, row, phrase, options)
    if word.pos == PRON or (word.pos == DET and word.case == POSSESSIVE):
        if PERSON_TOKEN <= word.token <= ANY_TOKEN:
            return PRONOUN
    if word.pos == PRON:
        if word.token == FIRST_TOKEN or word.token == SECOND_TOKEN:
            return PARTICIPANT
        if word.classes & RELATIVE and not options.relatives:
            if not word.classes & DEMONSTRATIVE or words[word.head].rel == ACL_RELCL:
                return NONE
        return OTHER_PRONOUN
    if among(word.pos, STAND_INS) and among(word.rel, NOMINAL_ROLES):
        return OTHER_PRONOUN if word.pos == DET else NOUN
    if among(word.rel, CLAUSES) and (word.pos == VERB or among(COP, word.children)):
        return CLAUSE
    return NONE


cdef inline bint holds(const Word* words, int32_t first, int32_t last, uint32_t classes) noexcept nogil:
    cdef int32_t row
    for row in range(first, last + 1):
        if words[row].classes & classes and words[row].pos == PUNCT:
            return True
    return False


cdef inline void set_span(Mention* mention, const Word* words, int32_t first, int32_t last) noexcept nogil:
    """Punctuation at an edge is left out, unless it pairs with a mark inside: "the film (1999)"."""
    cdef int32_t head = mention.head, limit = min(head, first + LOOK_BACK)
    while first < limit and words[first].pos == PUNCT:
        if words[first].classes & OPENERS and holds(words, first + 1, limit, CLOSERS):
            break
        first += 1
    limit = max(head, last - LOOK_BACK)
    while last > limit and words[last].pos == PUNCT:
        if words[last].classes & CLOSERS and holds(words, max(first, last - LOOK_BACK), last - 1, OPENERS):
            break
        last -= 1
    mention.first, mention.last = first, last


cdef int32_t list_mentions(
    Word* words, const Phrase* phrases, const int32_t* heads, int32_t listed,
    Mention* mentions, int32_t count, int32_t opening, Options options,
) noexcept nogil:
    cdef int32_t place, row
    cdef Word* word
    cdef const Word* head
    cdef const Phrase* phrase
    cdef Mention mention
    for place in range(listed):
        row = heads[place]
        word, phrase = &words[row], &phrases[row]
        mention.kind = kind_of(words, row, phrase, options)
        if mention.kind == NONE:
            continue
        head = &words[word.head]
        mention.head, mention.sentence, mention.opening = row, word.sentence, opening
        mention.type = mention.same_last = mention.same_given = mention.next_same = -1
        mention.modifiers, mention.of_plural, mention.repeats = phrase.modifiers, phrase.of_plural, 0
        mention.title = phrase.title | title_of(word.classes) if mention.kind == NAME else 0
        mention.role, mention.conjunct = word.rel, 0
        if (word.rel == CONJ or word.rel == APPOS) and among(head.pos, NOMINALS) and mention.kind != CLAUSE:
            mention.role, mention.conjunct = head.rel, 2 * (word.rel == CONJ)
        word.mention = count
        if mention.kind == CLAUSE:
            set_span(&mention, words, word.left, word.right)
        else:
            if phrase.last_conjunct > row:
                mentions[count] = mention
                mentions[count].kind, mentions[count].title = COORDINATION, 0
                set_span(&mentions[count], words, phrase.first, coordination_end(phrases, row))
                mention.conjunct = 1
                count += 1
            if mention.kind == PRONOUN or mention.kind == PARTICIPANT:
                mention.first = mention.last = row
            else:
                set_span(&mention, words, phrase.first, phrase.last)
                mention.last = suffix_after(words, mention.last)
        mentions[count] = mention
        count += 1
    return count


def find_mentions(
    batch, Word[::1] words, bint capitals_mark_names=False, bint in_compounds=False, bint relatives=False
):
    """MENTION records in the order of their heads, a coordination just before its first conjunct."""
    cdef const int32_t[::1] starts = batch.sentence_starts, documents = batch.document_starts
    records = np.empty(2 * len(batch) + 1, MENTION)  # pages that stay untouched cost nothing
    cdef Mention[::1] mentions = records
    longest = np.diff(batch.sentence_starts).max(initial=0) + 1
    cdef uint8_t[::1] scratch = np.zeros(sizeof(Phrase) * longest, np.uint8)
    cdef int32_t[::1] heads = np.empty(longest, np.int32)
    cdef Phrase* phrases
    cdef Options options = Options(capitals_mark_names, in_compounds, relatives)
    cdef int32_t document, sentence, start, end, opening, listed, count = 0
    with nogil:
        for document in range(documents.shape[0] - 1):
            opening = count
            for sentence in range(documents[document], documents[document + 1]):
                start, end = starts[sentence], starts[sentence + 1]
                phrases = <Phrase*>&scratch[0] - start  # indexed by row; `end` absorbs the roots
                listed = grow_phrases(&words[0], phrases, start, end, &heads[0])
                count = list_mentions(
                    &words[0], phrases, &heads[0], listed, &mentions[0], count, opening, options
                )
    mentions[count] = Mention(0, -1, -1, -1, -1, -1, -1, -1, -1, -1, CLAUSE, 0, 0, 0, 0, 0)
    return records[: count + 1]
