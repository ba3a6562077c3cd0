from libc.stdint cimport int64_t, uint8_t


cdef class Strings:
    cdef readonly object data, starts, ends
    cdef Py_ssize_t count
    cdef int64_t size  # of all the strings together
    cdef const uint8_t *base
    cdef const int64_t *start
    cdef const int64_t *end


# Strings that are being written, one after another.
cdef class Builder:
    cdef object data, offsets
    cdef uint8_t *base
    cdef int64_t *offset

    cdef Strings finished(self)


cdef object as_offsets(array)
