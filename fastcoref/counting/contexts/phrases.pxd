from libc.stdint cimport int32_t, uint64_t

from fastcoref.counting.counts cimport CountTable
from fastcoref.lexicon.words cimport Text, Words


cdef enum:
    MAX_TOKENS = 32
    RELATIONS = 64


cdef struct Token:
    uint64_t key
    Text text


cdef struct Phrase:
    int size
    uint64_t key
    Text[MAX_TOKENS] texts


cdef class Wording:
    cdef object batch
    cdef Words words
    cdef int32_t[::1] marker, content
    cdef void add_word(self, Phrase *phrase, int row) noexcept nogil
    cdef void add_edge(self, Phrase *phrase, int row, const Token *names) noexcept nogil


cdef Token token_of(str text) except *
cdef int name_relations(Token *names, str prefix) except -1
cdef void add_token(Phrase *phrase, Token token) noexcept nogil
cdef void count_phrase(CountTable table, const Phrase *phrase, int column) noexcept nogil
