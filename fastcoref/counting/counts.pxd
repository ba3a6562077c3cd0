from libc.stdint cimport uint8_t, uint64_t

from fastcoref.lexicon.words cimport Text


cdef extern from "counting/count_table.h" nogil:
    ctypedef struct fc_table:
        bint out_of_memory


cdef class CountTable:
    cdef fc_table table
    cdef void add(
        self, uint64_t key, int column, uint64_t count, const uint8_t *text, size_t length
    ) noexcept nogil


cdef class NounCounts:
    cdef CountTable gender, given_names, last_words, kinds
    cdef void add_match(self, Text noun, int column, bint is_name) noexcept nogil
    cdef void add(self, const uint8_t *text, size_t length, int column, uint64_t count) noexcept nogil
