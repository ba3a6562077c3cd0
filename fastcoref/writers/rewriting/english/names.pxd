from fastcoref.writers.rewriting.records cimport Exchanges, Label, Name
from fastcoref.writers.rewriting.words cimport Words


cdef Name proper_name(Words words, int head, const Label *label) noexcept nogil
cdef Name description(Words words, int head, const Label *label, const Exchanges *instead) noexcept nogil
cdef int article_before(Words words, int head, int first) noexcept nogil
cdef bint opens_sentence(Words words, int row) noexcept nogil
