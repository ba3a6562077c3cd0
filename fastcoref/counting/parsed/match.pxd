from libc.stdint cimport int32_t, uint8_t


cdef struct Match:
    int32_t noun  # the row of its head
    int32_t cue  # the row of the pronoun or title
    uint8_t pattern
    uint8_t gender
