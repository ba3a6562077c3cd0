from libc.stdint cimport uint8_t

from fastcoref.languages.vocabulary cimport Vocabulary
from fastcoref.lexicon.words cimport Text, Words


cdef int name_head(const Words *words, int row) noexcept nogil
cdef Text noun_text(const Words *words, Vocabulary vocabulary, int head, uint8_t *buffer) noexcept nogil
cdef Text given_name(Text name) noexcept nogil
cdef Text last_word(Text name) noexcept nogil
