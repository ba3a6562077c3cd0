"""Slices of a text, and probabilities, as the Strings that an output format spells them with."""

from libc.math cimport rint
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from fastcoref.writers.buffers cimport PyUnicode_DATA, PyUnicode_KIND, address, is_space
from fastcoref.writers.strings cimport Builder, Strings, as_offsets

import numpy as np


cdef extern from "words/key.h" nogil:
    size_t fc_encode(uint32_t code, uint8_t *out)

# A str keeps its characters in the narrowest of these that has room for them all.
ctypedef fused Character:
    uint8_t
    uint16_t
    uint32_t

cdef enum Style:
    PLAIN, JSON, CELL

cdef enum:
    LONGEST_CHARACTER = 6  # bytes: \u001f
    MARKS_OF_A_CELL = 3  # two quotation marks and an apostrophe
    STRIDE = 16  # characters that are tested and copied at once
    PLACES = 4  # of a probability

cdef object INT64 = np.dtype(np.int64), FLOAT32 = np.dtype(np.float32)


def encoded(str text, starts, ends):
    """As they are, but for a lone surrogate, which becomes a question mark."""
    return spelled(text, starts, ends, PLAIN)


def json_strings(str text, starts, ends):
    """What stands between the quotation marks. Whatever some readers take for a line break is escaped."""
    return spelled(text, starts, ends, JSON)


def cells(str text, starts, ends):
    """As `io.cells.to_cell` gives them, once each run of white space has become one space."""
    return spelled(text, starts, ends, CELL)


cdef Strings spelled(str text, starts, ends, Style style):
    starts, ends = as_offsets(starts), as_offsets(ends)
    cdef const int64_t *start = <int64_t *>address(starts, INT64)
    cdef const int64_t *end = <int64_t *>address(ends, INT64)
    cdef Py_ssize_t at, count = len(starts), size = 0
    if len(ends) != count:
        raise ValueError("the slices' starts and ends differ in number")
    for at in range(count):
        if not 0 <= start[at] <= end[at] <= len(text):
            raise ValueError("a slice is not inside its text")
        size += end[at] - start[at]

    cdef Builder built = Builder(count, size * LONGEST_CHARACTER + count * MARKS_OF_A_CELL)
    cdef const void *data = PyUnicode_DATA(text)
    cdef int width = PyUnicode_KIND(text)
    cdef uint8_t *out = built.base
    with nogil:
        for at in range(count):
            if width == 1:
                out = spell(out, <const uint8_t *>data + start[at], end[at] - start[at], style)
            elif width == 2:
                out = spell(out, <const uint16_t *>data + start[at], end[at] - start[at], style)
            else:
                out = spell(out, <const uint32_t *>data + start[at], end[at] - start[at], style)
            built.offset[at + 1] = out - built.base
    return built.finished()


cdef uint8_t *spell(uint8_t *out, const Character *text, Py_ssize_t size, Style style) noexcept nogil:
    cdef Py_ssize_t at, stop, start = 0
    if style == CELL:
        return spell_cell(out, text, size)
    while start < size:
        stop = min(start + STRIDE, size)
        if stop == start + STRIDE and copy_if_ordinary(out, text + start):
            out += STRIDE
        else:
            for at in range(start, stop):
                out = spell_for_json(out, text[at]) if style == JSON else spell_plainly(out, text[at])
        start = stop
    return out


cdef inline bint copy_if_ordinary(uint8_t *out, const Character *text) noexcept nogil:
    """True if STRIDE characters are ASCII that needs no escape. The loops vectorise."""
    cdef Character[STRIDE] own
    cdef Character is_special = 0
    cdef int at
    for at in range(STRIDE):
        own[at] = text[at]
    for at in range(STRIDE):
        is_special |= (own[at] < 0x20) | (own[at] > 0x7F) | (own[at] == ord('"')) | (own[at] == ord("\\"))
        out[at] = <uint8_t>own[at]
    return not is_special


cdef inline bint is_surrogate(uint32_t code) noexcept nogil:
    return 0xD800 <= code <= 0xDFFF


cdef inline uint8_t *spell_plainly(uint8_t *out, uint32_t code) noexcept nogil:
    if code < 0x80:
        out[0] = code
        return out + 1
    return out + fc_encode(ord("?") if is_surrogate(code) else code, out)


cdef inline uint8_t *spell_for_json(uint8_t *out, uint32_t code) noexcept nogil:
    cdef const char *digits = "0123456789abcdef"
    cdef const char *letters = "btn?fr"  # of the escapes for the codes from 8 on
    cdef int at
    if code == ord('"') or code == ord("\\"):
        out[0], out[1] = ord("\\"), code
        return out + 2
    if code >= 0x20 and code not in (0x85, 0x2028, 0x2029) and not is_surrogate(code):
        return spell_plainly(out, code)
    if code in (8, 9, 10, 12, 13):
        out[0], out[1] = ord("\\"), letters[code - 8]
        return out + 2
    out[0], out[1] = ord("\\"), ord("u")
    for at in range(4):
        out[5 - at] = digits[code >> 4 * at & 15]
    return out + 6


cdef uint8_t *spell_cell(uint8_t *out, const Character *text, Py_ssize_t size) noexcept nogil:
    cdef Py_ssize_t at, opening, start = 0
    cdef bint is_quoted = False
    while start < size and is_space(text[start]):
        start += 1
    while size > start and is_space(text[size - 1]):
        size -= 1
    for at in range(start, size):
        is_quoted |= text[at] == ord('"')
    opening = start
    while opening < size and text[opening] == ord("'"):
        opening += 1

    if is_quoted:
        out = spell_plainly(out, ord('"'))
    if opening < size and text[opening] in (ord("="), ord("+"), ord("-"), ord("@")):  # it would be a formula
        out = spell_plainly(out, ord("'"))
    for at in range(start, size):
        if not is_space(text[at]):
            out = spell_plainly(out, text[at])
        elif not is_space(text[at - 1]):
            out = spell_plainly(out, ord(" "))
        if text[at] == ord('"'):
            out = spell_plainly(out, ord('"'))
    return spell_plainly(out, ord('"')) if is_quoted else out


def probabilities(values, *, bint padded=False):
    """Rounded to four places: "0.875" and "1.0" as in JSON, or if `padded` "0.8750" and "1.0000"."""
    values = np.ascontiguousarray(values, FLOAT32)
    cdef const float *value = <float *>address(values, FLOAT32)
    cdef Py_ssize_t at, count = len(values)
    cdef Builder built = Builder(count, count * (2 + PLACES))
    cdef uint8_t *out = built.base
    cdef int rest, place, size
    with nogil:
        for at in range(count):
            rest = <int>rint(min(<double>value[at], 1) * 10_000) if value[at] > 0 else 0
            for place in reversed(range(PLACES)):
                out[2 + place], rest = ord("0") + rest % 10, rest // 10
            out[0], out[1], size = ord("0") + rest, ord("."), 2 + PLACES
            while not padded and size > 3 and out[size - 1] == ord("0"):
                size -= 1
            out += size
            built.offset[at + 1] = out - built.base
    return built.finished()
