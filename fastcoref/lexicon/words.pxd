from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastcoref.languages.vocabulary cimport Vocabulary


cdef struct Text:
    const uint8_t *start
    size_t length


# A Batch's columns, as pointers.
cdef struct Words:
    int size
    const uint8_t *data
    const uint64_t *key
    const int32_t *head
    const uint8_t *pos
    const uint8_t *rel
    const uint8_t *ner
    const uint16_t *flags
    const uint32_t *form_start
    const uint32_t *form_end


cdef inline Text form_of(const Words *words, int row) noexcept nogil:
    return Text(words.data + words.form_start[row], words.form_end[row] - words.form_start[row])


cdef Words words_of(batch) except *
cdef Vocabulary vocabulary_of(language) except *
