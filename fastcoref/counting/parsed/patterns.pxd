from libc.stdint cimport int32_t, uint8_t

from fastcoref.counting.parsed.match cimport Match
from fastcoref.languages.vocabulary cimport Entry, Vocabulary
from fastcoref.lexicon.words cimport Words


# What hangs on a word.
cdef enum:
    HAS_SUBJECT = 1
    HAS_COPULA = 2
    HAS_AUXILIARY = 4
    HAS_FINITE_AUXILIARY = 8
    HAS_INFINITIVE_MARK = 16
    HAS_PREPOSITION = 32
    HAS_CONJUNCT = 64
    COORDINATED = 128  # with another noun


cdef struct Tree:
    Words words
    uint8_t *facts
    int32_t *subject  # the row of a word's subject, where it has one


cdef class Cues:
    cdef object batch
    cdef Tree tree
    cdef Vocabulary vocabulary
    cdef int count
    cdef int32_t *rows
    cdef Match *room
    cdef object memory, matches
    cdef object row_array(self)
    cdef object matches_before(self, const Match *end)


cdef Match *report(const Tree *tree, Match *out, Match match) noexcept nogil
cdef Match *match_cue(const Tree *tree, int row, const Entry *cue, Match *out) noexcept nogil
