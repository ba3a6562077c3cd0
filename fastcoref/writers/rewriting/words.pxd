from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.writers.rewriting.records cimport Exchanges
from fastcoref.writers.rewriting.text cimport Text


cdef enum:
    REACH = 12  # words; no rule looks further, so a very long sentence costs no more for each mention


cdef class WordList:
    cdef uint64_t *keys
    cdef Text *values
    cdef size_t mask
    cdef list buffers

    cdef size_t slot_of(self, uint64_t key) noexcept nogil
    cdef bint has(self, const Word *word) noexcept nogil
    cdef Text value_of(self, const Word *word) noexcept nogil


cdef class Words:
    cdef readonly object analysis, layout
    cdef int count  # of rows
    cdef Text text
    cdef const Word *records
    cdef const int64_t *start
    cdef const int64_t *end
    cdef const uint8_t *data
    cdef const uint32_t *form_start
    cdef const uint32_t *form_end
    cdef const int32_t *sentence_starts
    cdef const int32_t *document_starts
    cdef int documents
    cdef bint has_curly_marks

    cdef list buffers
    cdef void **chunk
    cdef Py_UCS4 *free_start
    cdef Py_ssize_t free_size
    cdef bint is_out_of_memory

    cdef void *zeros(self, size_t size) except NULL
    cdef Text stored(self, str text) except *
    cdef Py_UCS4 *room(self, Py_ssize_t size) noexcept nogil

    cdef const Word *at(self, int row) noexcept nogil
    cdef int beside(self, int row, int offset) noexcept nogil
    cdef const Word *near(self, int row, int offset) noexcept nogil
    cdef int next_child(self, int row, int after, int reach) noexcept nogil
    cdef int number(self, int row) noexcept nogil
    cdef int document_of(self, int row) noexcept nogil
    cdef bint touches_next(self, int row) noexcept nogil
    cdef bint is_bound(self, int first, int last) noexcept nogil
    cdef bint is_half(self, int first, int last) noexcept nogil

    cdef Text written(self, int first, int last) noexcept nogil
    cdef Text form(self, int row) noexcept nogil
    cdef Text phrase(self, int first, int last, const Exchanges *instead) noexcept nogil
    cdef Py_UCS4 apostrophe(self, int row) noexcept nogil

    cdef Text decoded(self, const uint8_t *data, Py_ssize_t size) noexcept nogil
    cdef Text ascii(self, const char *text) noexcept nogil
    cdef Text joined(self, Text one, Text other) noexcept nogil
    cdef Text prefixed(self, const char *prefix, Text text) noexcept nogil
    cdef Text suffixed(self, Text text, const char *suffix) noexcept nogil
    cdef Text with_first(self, Py_UCS4 character, Text rest) noexcept nogil
    cdef Text lower_case(self, Text text) noexcept nogil
    cdef Text upper_case(self, Text text) noexcept nogil


cdef str as_str(Text text)
