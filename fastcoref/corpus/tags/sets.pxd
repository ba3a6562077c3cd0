# Sets of parts of speech or of relations, as the bits of a word.

from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef inline uint64_t tag_set(list tags) except? 0:
    cdef uint64_t members = 0
    cdef uint8_t tag
    for tag in tags:
        members |= <uint64_t>1 << tag
    return members


cdef inline bint among(uint8_t member, uint64_t members) noexcept nogil:
    return (members >> member) & 1


cdef inline int32_t either(bint condition, int32_t chosen, int32_t otherwise) noexcept nogil:
    """A choice with no branch: words and relations follow no pattern that a predictor can learn."""
    return otherwise ^ ((chosen ^ otherwise) & -<int32_t>condition)
