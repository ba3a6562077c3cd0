"""What fills each slot of a verb or noun.

A slot is a governor's form, a relation and a preposition. In "She went to her office", "she" fills
"went nsubj", "her" fills "office nmod:poss" and "office" fills "went obl to".
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastcoref.corpus.keys cimport fc_join, fc_key
from fastcoref.counting.counts cimport CountTable
from fastcoref.lexicon.names cimport last_word, noun_text
from fastcoref.counting.contexts.phrases cimport (
    RELATIONS, Phrase, Token, Wording, count_phrase, name_relations
)
from fastcoref.lexicon.records cimport FC_MAX_TEXT
from fastcoref.lexicon.words cimport Text, Words, vocabulary_of
from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, entry_of

import numpy as np

from fastcoref.corpus.tags import pos, rel
from fastcoref.languages import language as grammar
from fastcoref.languages import vocabulary as kinds
from fastcoref.lexicon import schema
from fastcoref.lexicon.words import checked_rows

cdef Token[RELATIONS] NAMES
name_relations(NAMES, "")

cdef uint64_t ARGUMENTS = tag_set([
    rel.NSUBJ, rel.NSUBJ_PASS, rel.NSUBJ_OUTER, rel.EXPL, rel.OBJ, rel.IOBJ,
    rel.OBL, rel.OBL_AGENT, rel.OBL_UNMARKED, rel.NMOD, rel.NMOD_POSS, rel.NMOD_UNMARKED,
])
cdef uint64_t STAND_INS = tag_set([rel.CONJ, rel.APPOS])
cdef uint8_t NOUN = pos.NOUN, PROPN = pos.PROPN, RELATIVE_CLAUSE = rel.ACL_RELCL, ANY = grammar.ANY
cdef uint8_t FIRST_PERSON = kinds.FIRST_PERSON, SECOND_PERSON = kinds.SECOND_PERSON
cdef uint8_t THIRD_PERSON = kinds.THIRD_PERSON, DEMONSTRATIVE = kinds.DEMONSTRATIVE
cdef int BY_PARTICIPANT = schema.PARTICIPANT, BY_DEMONSTRATIVE = schema.DEMONSTRATIVE
cdef int BY_NOUN = schema.NOUN, BY_NAME = schema.NAME


cdef bint find_slot(Wording wording, int row, Phrase *slot) noexcept nogil:
    """A later conjunct or an apposition fills the slot of the word that it hangs on."""
    cdef const Words *words = &wording.words
    if among(words.rel[row], STAND_INS) and words.head[row] >= 0:
        row = words.head[row]
    if not among(words.rel[row], ARGUMENTS) or words.head[row] < 0:
        return False
    slot.size = 0
    wording.add_word(slot, words.head[row])
    wording.add_edge(slot, row, NAMES)
    return True


cdef int filler_kind(const Words *words, Vocabulary vocabulary, int row) noexcept nogil:
    """A column of the slots table, or -1."""
    if words.pos[row] == NOUN:
        return BY_NOUN
    if words.pos[row] == PROPN:
        return BY_NAME
    cdef const Entry *entry = entry_of(vocabulary, words.key[row])
    if entry.kind == THIRD_PERSON and entry.gender != ANY:
        return entry.gender
    if entry.kind == FIRST_PERSON or entry.kind == SECOND_PERSON:
        return BY_PARTICIPANT
    if entry.kind == DEMONSTRATIVE and words.head[row] >= 0 and words.rel[words.head[row]] != RELATIVE_CLAUSE:
        return BY_DEMONSTRATIVE
    return -1


def slot_keys(batch, rows):
    """The key of the slot that each row fills, or 0."""
    cdef const int32_t[::1] fillers = checked_rows(batch, rows)
    cdef Wording wording = Wording(batch)
    cdef Phrase slot
    cdef Py_ssize_t i
    keys = np.zeros(fillers.shape[0], np.uint64)
    cdef uint64_t[::1] out = keys
    with nogil:
        for i in range(fillers.shape[0]):
            if find_slot(wording, fillers[i], &slot):
                out[i] = slot.key
    return keys


def count_slots(batch, language, CountTable slots not None, CountTable fillers not None):
    """Count each slot's kinds of filler, and each noun both with its slot and alone."""
    cdef Wording wording = Wording(batch)
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef uint8_t[FC_MAX_TEXT] buffer
    cdef Phrase slot
    cdef Text word
    cdef uint64_t noun, pairs = 0
    cdef int first = batch.first_own_row, row, kind
    with nogil:
        for row in range(first, wording.words.size):
            kind = filler_kind(&wording.words, vocabulary, row)
            if kind < 0 or not find_slot(wording, row, &slot):
                continue
            count_phrase(slots, &slot, kind)
            if kind >= BY_NOUN:
                word = last_word(noun_text(&wording.words, vocabulary, row, buffer))
                noun = fc_key(word.start, word.length)
                fillers.add(fc_join(slot.key, noun), 0, 1, NULL, 0)
                fillers.add(noun, 0, 1, NULL, 0)
                pairs += 1
    fillers.add(schema.ALL_FILLERS, 0, pairs, NULL, 0)
