"""Lays a batch's forms end to end, without the GIL."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

from fastcoref.corpus.tags cimport flag

import numpy as np

cpdef enum:  # the segments of text that a row gives
    BEFORE, FORM, AFTER

cdef enum:
    SEGMENTS = 3
    LONGEST_GAP = 2  # bytes, unless it is given

cdef struct Cursor:
    uint8_t *out
    int64_t characters  # so far
    const int64_t *segment  # the next that is given, as `SEGMENTS * row + segment`; -1 ends them
    const int64_t *offset  # where its text starts in `given`, and then where it ends
    const uint8_t *given


def gather(batch, dict given):
    """The text, where each row starts and ends in it, and the bounds of the documents.

    `given` has, by row and segment, the text that takes the place of the form or of the usual gap.
    """
    cdef const uint8_t[::1] data = batch.data
    cdef const uint32_t[::1] form_start = batch.form_start, form_end = batch.form_end
    cdef const uint16_t[::1] flags = batch.flags
    cdef const int32_t[::1] openings = batch.sentence_starts[batch.document_starts]

    keys = sorted(given)
    encoded = [given[key].encode(errors="surrogatepass") for key in keys]
    cdef bytes texts = b"".join(encoded)
    cdef const int64_t[::1] segments = np.array([*[SEGMENTS * at + part for at, part in keys], -1], np.int64)
    cdef const int64_t[::1] offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)

    text = np.empty(len(data) + LONGEST_GAP * len(batch) + len(texts) + 1, np.uint8)
    starts, ends = np.empty((2, len(batch)), np.int64)
    bounds = np.empty(len(batch.document_starts), np.int64)
    cdef uint8_t[::1] out = text
    cdef int64_t[::1] start = starts, end = ends, bound = bounds
    cdef Cursor cursor = Cursor(&out[0], 0, &segments[0], &offsets[0], texts)
    cdef int64_t row, document
    with nogil:
        for document in range(openings.shape[0] - 1):
            bound[document] = cursor.characters
            for row in range(openings[document], openings[document + 1]):
                write_given(&cursor, row, BEFORE)
                start[row] = cursor.characters
                if not write_given(&cursor, row, FORM):
                    write(&cursor, &data[form_start[row]], form_end[row] - form_start[row])
                end[row] = cursor.characters
                if not write_given(&cursor, row, AFTER) and row + 1 < openings[document + 1]:
                    write_gap(&cursor, flags[row], flags[row + 1], cursor.segment[0] == SEGMENTS * (row + 1))
        bound[openings.shape[0] - 1] = cursor.characters
    return str(text[: cursor.out - &out[0]], "utf-8", "surrogatepass"), starts, ends, bounds.tolist()


cdef inline void write(Cursor *cursor, const uint8_t *data, Py_ssize_t size) noexcept nogil:
    cdef uint8_t *out = cursor.out
    cdef Py_ssize_t at = 0, characters = 0
    while at != size:
        out[at] = data[at]
        characters += data[at] & 0xC0 != 0x80
        at += 1
    cursor.out, cursor.characters = out + size, cursor.characters + characters


cdef inline bint write_given(Cursor *cursor, int64_t row, int segment) noexcept nogil:
    """False if the segment is not given."""
    if cursor.segment[0] != SEGMENTS * row + segment:
        return False
    write(cursor, cursor.given + cursor.offset[0], cursor.offset[1] - cursor.offset[0])
    cursor.segment += 1
    cursor.offset += 1
    return True


cdef inline void write_gap(Cursor *cursor, uint16_t own, uint16_t following, bint is_held) noexcept nogil:
    """A paragraph is set off whatever SpaceAfter says, unless its first word holds the gap."""
    cdef bint touches = own & flag.NO_SPACE or following & flag.JOINED
    if following & flag.PARAGRAPH:
        write(cursor, b"\n\n", 0 if touches and is_held else 2)
    else:
        write(cursor, b" ", not touches)
