"""Many short slices of one buffer at a time, without the GIL."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

import numpy as np


cdef Py_ssize_t checked_size(Py_ssize_t size, const int64_t[::1] starts, const int64_t[::1] ends) except -1:
    cdef Py_ssize_t at, total = 0
    if len(starts) != len(ends):
        raise ValueError("the slices' starts and ends differ in number")
    for at in range(len(starts)):
        if not 0 <= starts[at] <= ends[at] <= size:
            raise ValueError("a slice is not inside its buffer")
        total += ends[at] - starts[at]
    return total


def joined(const uint8_t[::1] data, const int64_t[::1] starts, const int64_t[::1] ends):
    """The slices laid end to end."""
    output = PyBytes_FromStringAndSize(NULL, checked_size(len(data), starts, ends))
    cdef char *out = PyBytes_AS_STRING(output)
    cdef Py_ssize_t at
    with nogil:
        for at in range(starts.shape[0]):
            if ends[at] > starts[at]:
                memcpy(out, &data[starts[at]], ends[at] - starts[at])
                out += ends[at] - starts[at]
    return output


def find_any(const uint8_t[::1] data, const int64_t[::1] starts, const int64_t[::1] ends, bytes wanted):
    """Where each slice first has one of the wanted bytes, or else its end."""
    checked_size(len(data), starts, ends)
    table, places = np.zeros(256, np.uint8), np.empty(len(starts), np.int64)
    table[list(wanted)] = True
    cdef const uint8_t[::1] is_wanted = table
    cdef int64_t[::1] found = places
    cdef Py_ssize_t at, place
    with nogil:
        for at in range(starts.shape[0]):
            place = starts[at]
            while place < ends[at] and not is_wanted[data[place]]:
                place += 1
            found[at] = place
    return places
