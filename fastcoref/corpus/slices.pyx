"""Searches of a buffer, or of many short slices of it at a time, without the GIL."""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcmp

import numpy as np

cdef enum:
    STRIDE = 128  # bytes


cdef check_slices(Py_ssize_t size, const int64_t[::1] starts, const int64_t[::1] ends):
    cdef Py_ssize_t at
    if len(starts) != len(ends):
        raise ValueError("the slices' starts and ends differ in number")
    for at in range(starts.shape[0]):
        if not 0 <= starts[at] <= ends[at] <= size:
            raise ValueError("a slice is not inside its buffer")


def find_all(const uint8_t[::1] data, bytes wanted not None):
    """Every place at which some rare bytes stand."""
    cdef const uint8_t *needle = wanted
    cdef Py_ssize_t size = len(wanted), place = 0
    if not size:
        raise ValueError("nothing is wanted")
    places = []
    while place < data.shape[0]:
        if places:  # they come in numbers, and giving up the GIL for each would cost more than it frees
            place = find_next(&data[0], place, data.shape[0], needle, size)
        else:
            with nogil:
                place = find_next(&data[0], place, data.shape[0], needle, size)
        if place < data.shape[0]:
            places.append(place)
        place += 1
    return places


cdef Py_ssize_t find_next(
    const uint8_t *data, Py_ssize_t start, Py_ssize_t end, const uint8_t *needle, Py_ssize_t size
) noexcept nogil:
    """`end` if there is none. A stride is first tested by two bytes, in a loop that vectorises."""
    cdef Py_ssize_t at, stop = end - size + 1
    cdef uint8_t is_possible, first = needle[0], last = needle[size - 1]
    while start < stop:
        is_possible = start + STRIDE > stop
        if not is_possible:
            for at in range(STRIDE):
                is_possible |= (data[start + at] == first) & (data[start + at + size - 1] == last)
        if is_possible:
            for at in range(start, min(start + STRIDE, stop)):
                if data[at] == first and not memcmp(data + at, needle, size):
                    return at
        start += STRIDE
    return end


def find_any(const uint8_t[::1] data, const int64_t[::1] starts, const int64_t[::1] ends, bytes wanted):
    """Where each slice first has one of the wanted bytes, or else its end."""
    check_slices(len(data), starts, ends)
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
