from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastcoref.corpus.tags.sets cimport either


cdef struct Entry:  # `vocabulary.ENTRY`
    uint64_t key
    uint32_t classes
    uint8_t token, kind, gender
    uint8_t case "grammatical_case"


cdef struct Vocabulary:
    const Entry *entries
    uint64_t mask


cdef inline Vocabulary as_vocabulary(table) except *:
    """For an array of `vocabulary.vocabulary`, whose cache keeps it alive."""
    cdef const uint8_t[::1] data = table.view("u1")
    return Vocabulary(<const Entry *>&data[0], len(table) - 2)


cdef inline const Entry *entry_of(Vocabulary vocabulary, uint64_t key) noexcept nogil:
    cdef const Entry *entries = vocabulary.entries
    cdef int32_t low = key & vocabulary.mask, high = (key >> 32) & vocabulary.mask
    cdef int32_t unlisted = vocabulary.mask + 1
    return &entries[either(entries[low].key == key, low, either(entries[high].key == key, high, unlisted))]
