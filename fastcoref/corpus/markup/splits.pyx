# distutils: sources = csrc/text/splits.c
"""The places where something may stand inside a word (csrc/text/splits.h)."""

from libc.stdint cimport uint8_t


cdef extern from "text/splits.h" nogil:
    size_t fc_next_split(const uint8_t *data, size_t at, size_t size)


def find_splits(bytes text):
    cdef const uint8_t *data = text
    cdef size_t at, size = len(text)
    found = []
    with nogil:
        at = fc_next_split(data, 0, size)
        while at < size:
            with gil:
                found.append(at)
            at = fc_next_split(data, at + 1, size)
    return found
