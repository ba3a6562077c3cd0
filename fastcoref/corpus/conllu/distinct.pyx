"""The distinct values of one field of CoNLL-U. A field such as FEATS has few, so each is then read once."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

import numpy as np

cdef enum:
    TAB = 9
    LINE_FEED = 10
    SLOT_BITS = 12

cdef uint64_t MIXER = 0x9E3779B97F4A7C15


cdef struct Span:
    uint32_t start, length


cdef inline Span field_at(const uint8_t* data, int64_t size, int64_t at, int steps) noexcept nogil:
    """The field that lies `steps` to the right of the one that starts at `at`; to the left if negative."""
    cdef const uint8_t* tab
    cdef int64_t end
    for _ in range(-steps):
        at -= 1
        while at > 0 and data[at - 1] != TAB and data[at - 1] != LINE_FEED:
            at -= 1
    while steps > 0 and at < size:
        steps -= data[at] == TAB
        at += 1
    tab = <const uint8_t*>memchr(data + at, TAB, size - at)
    end = size if tab == NULL else tab - data
    return Span(at, end - at)


cdef inline uint64_t slot_of(const uint8_t* text, uint32_t length) noexcept nogil:
    cdef uint64_t total = length, eight
    cdef uint32_t at = 0
    while at + 8 <= length:
        memcpy(&eight, text + at, 8)
        total = (total ^ eight) * MIXER
        at += 8
    if length >= 8:
        memcpy(&eight, text + length - 8, 8)
        total = (total ^ eight) * MIXER
    return total * MIXER >> (64 - SLOT_BITS)


def distinct_values(const uint8_t[::1] data, const uint32_t[::1] form_start, int steps):
    """The values of the field that lies `steps` fields after FORM, and each word's index among them.

    Two values that share a slot of the table take turns in it, so a value may be listed more than once.
    """
    indices = np.empty(form_start.shape[0], np.int32)
    cdef int32_t[::1] index = indices, table = np.full(1 << SLOT_BITS, -1, np.int32)
    cdef uint32_t[:, ::1] spans = np.empty((form_start.shape[0], 2), np.uint32)
    cdef int32_t row, known, count = 0
    cdef uint64_t slot
    cdef Span span
    with nogil:
        for row in range(form_start.shape[0]):
            span = field_at(&data[0], data.shape[0], form_start[row], steps)
            slot = slot_of(&data[span.start], span.length)
            known = table[slot]
            if known < 0 or spans[known, 1] != span.length or memcmp(
                &data[spans[known, 0]], &data[span.start], span.length
            ):
                spans[count, 0], spans[count, 1] = span.start, span.length
                known = table[slot] = count
                count += 1
            index[row] = known
    # A field that ends its line runs on into the next one.
    values = [(<const char*>&data[spans[row, 0]])[: spans[row, 1]].partition(b"\n")[0] for row in range(count)]
    return values, indices
