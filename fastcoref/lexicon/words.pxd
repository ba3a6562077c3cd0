from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t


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


# What a form is in a language.
cdef enum Kind:
    PLAIN
    PRONOUN  # of the third person
    FIRST_PERSON
    SECOND_PERSON
    DEMONSTRATIVE
    TITLE
    COLLECTIVE  # a noun such as "department"


cdef struct Entry:
    uint64_t key
    uint8_t kind
    uint8_t gender  # ANY where the form does not tell
    uint8_t case


cdef class Vocabulary:
    cdef Entry *entries
    cdef uint64_t mask


cdef inline const Entry *entry_of(Vocabulary vocabulary, uint64_t key) noexcept nogil:
    """The form's entry, or an empty one, whose kind is PLAIN."""
    cdef uint64_t slot = key & vocabulary.mask
    while vocabulary.entries[slot].key and vocabulary.entries[slot].key != key:
        slot = (slot + 1) & vocabulary.mask
    return &vocabulary.entries[slot]


cdef inline Text form_of(const Words *words, int row) noexcept nogil:
    return Text(words.data + words.form_start[row], words.form_end[row] - words.form_start[row])


cdef Words words_of(batch) except *
cdef uint64_t tag_set(tags) except? 0


cdef inline bint among(uint64_t tags, uint8_t tag) noexcept nogil:
    return tags >> tag & 1
