from fastcoref.writers.rewriting.text cimport Text
from fastcoref.writers.rewriting.words cimport Words


cdef bint is_contracted(Words words, int row) noexcept nogil
cdef Text full_verb(Words words, int row) noexcept nogil
cdef bint is_past_clause(Words words, int predicate) noexcept nogil
cdef bint is_in_present_clause(Words words, int row) noexcept nogil
cdef int agreeing_verbs(Words words, int subject, int *verbs, int most) noexcept nogil
cdef Text singular(Words words, int verb) noexcept nogil
