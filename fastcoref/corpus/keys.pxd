from libc.stdint cimport uint8_t, uint64_t


cdef extern from "words/key.h" nogil:
    size_t fc_fold(const uint8_t *text, size_t length, uint8_t *out)
    uint64_t fc_key(const uint8_t *text, size_t length)
    uint64_t fc_key_padded(const uint8_t *text, size_t length)
    uint64_t fc_join(uint64_t a, uint64_t b)
    bint fc_is_capital(const uint8_t *text, size_t length)
