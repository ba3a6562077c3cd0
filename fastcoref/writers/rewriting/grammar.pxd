from fastcoref.writers.rewriting.records cimport Change, Exchanges, Label, Name
from fastcoref.writers.rewriting.text cimport Text
from fastcoref.writers.rewriting.words cimport WordList, Words


cdef class Grammar:
    cdef WordList conjunctions, quantifiers, free_pronouns, definite_forms, demonstratives, reflexives
    cdef bytes separator_bytes
    cdef const char *separator
    cdef bint has_free_pronouns, replaces_phrases

    cdef Name name_of(self, Words words, int head, const Label *label, Exchanges instead) noexcept nogil
    cdef bint must_stay(self, Words words, int row) noexcept nogil
    cdef Text inside_name(self, Words words, int row, Name name) noexcept nogil
    cdef Change replace(self, Words words, int row, Name name) noexcept nogil
    cdef Change replace_phrase(self, Words words, int head, const Label *label, Name name) noexcept nogil
