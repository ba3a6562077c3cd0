"""Columns of strings, which are put together a column at a time and without the GIL.

    concatenated(b"[", starts, b", ", ends, b"]")     [0, 3]  [7, 9]  [12, 14]
    joined(that, b", ", [0, 2, 3])                    [0, 3], [7, 9]  [12, 14]
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memcmp, memcpy

from fastcoref.writers.buffers cimport address

import numpy as np

cdef enum:
    MOST_COLUMNS = 32
    LONGEST_NUMBER = 20  # characters of an int64

cdef object INT64 = np.dtype(np.int64), UINT8 = np.dtype(np.uint8), BOOL = np.dtype(np.bool_)


cdef object as_offsets(array):
    return np.ascontiguousarray(array, INT64)


cdef class Strings:
    """Slices of one buffer of UTF-8. They may overlap, and be in any order."""

    def __init__(self, data, starts, ends):
        self.data = np.frombuffer(data, UINT8) if isinstance(data, bytes) else data
        self.starts, self.ends, self.count = as_offsets(starts), as_offsets(ends), len(starts)
        if len(ends) != self.count:
            raise ValueError("the slices' starts and ends differ in number")
        self.base = <uint8_t *>address(self.data, UINT8)
        self.start, self.end = <int64_t *>address(self.starts, INT64), <int64_t *>address(self.ends, INT64)
        cdef Py_ssize_t at, limit = len(self.data)
        cdef int64_t size = 0
        for at in range(self.count):
            if not 0 <= self.start[at] <= self.end[at] <= limit:
                raise ValueError("a slice is not inside its buffer")
            size += self.end[at] - self.start[at]
        self.size = size

    def __len__(self):
        return self.count

    def __getitem__(self, Py_ssize_t index):
        if not 0 <= index < self.count:
            raise IndexError(f"there is no string {index}")
        cdef int64_t start = self.start[index]
        return PyBytes_FromStringAndSize(<const char *>self.base + start, self.end[index] - start)

    def tolist(self):
        return [self[index] for index in range(self.count)]

    def take(self, indices):
        return Strings(self.data, self.starts[indices], self.ends[indices])

    def only(self, is_kept):
        """The others become empty."""
        return Strings(self.data, self.starts, np.where(is_kept, self.ends, self.starts))

    def tobytes(self):
        """All of them, end to end."""
        return joined(self, b"", [0, self.count])[0]


cdef class Builder:
    """Room for `count` strings of at most `size` bytes in all. What is not written is never touched."""

    def __init__(self, count, size):
        self.data, self.offsets = np.empty(size, UINT8), np.empty(count + 1, INT64)
        self.base, self.offset = <uint8_t *>address(self.data, UINT8), <int64_t *>address(self.offsets, INT64)
        self.offset[0] = 0

    cdef Strings finished(self):
        return Strings(self.data, self.offsets[: len(self.offsets) - 1], self.offsets[1:])


def strings_of(texts):
    """A lone surrogate becomes a question mark."""
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)])
    return Strings(b"".join(encoded), offsets[: len(encoded)], offsets[1:])


cdef struct Column:
    const uint8_t *base  # NULL for numbers
    const int64_t *start  # the numbers themselves, or NULL for a constant
    const int64_t *end
    Py_ssize_t size  # of a constant


def concatenated(*columns):
    """A string for each row. A column is Strings, an array of integers, or the same bytes for every row."""
    cdef Column[MOST_COLUMNS] native
    cdef Py_ssize_t row, at, width = len(columns)
    cdef Strings strings
    counts = {len(column) for column in columns if not isinstance(column, bytes)}
    if len(counts) != 1 or width > MOST_COLUMNS:
        raise ValueError(f"at most {MOST_COLUMNS} columns are due, all of one length")
    cdef Py_ssize_t count = counts.pop()
    size, numbers = 0, []
    for at, column in enumerate(columns):
        if isinstance(column, bytes):
            native[at], size = Column(<bytes>column, NULL, NULL, len(column)), size + count * len(column)
        elif isinstance(column, Strings):
            strings = column
            native[at], size = Column(strings.base, strings.start, strings.end, 0), size + strings.size
        else:
            numbers.append(column := as_offsets(column))
            native[at] = Column(NULL, <int64_t *>address(column, INT64), NULL, 0)
            size += count * LONGEST_NUMBER

    cdef Builder built = Builder(count, size)
    cdef uint8_t *out = built.base
    with nogil:
        for row in range(count):
            for at in range(width):
                out = write_cell(out, &native[at], row)
            built.offset[row + 1] = out - built.base
    return built.finished()


cdef inline uint8_t *write_cell(uint8_t *out, const Column *column, Py_ssize_t row) noexcept nogil:
    if column.end:
        return write_bytes(out, column.base + column.start[row], column.end[row] - column.start[row])
    if column.start:
        return write_number(out, column.start[row])
    return write_bytes(out, column.base, column.size)


cdef inline uint8_t *write_bytes(uint8_t *out, const uint8_t *data, Py_ssize_t size) noexcept nogil:
    memcpy(out, data, size)
    return out + size


cdef inline uint8_t *write_number(uint8_t *out, int64_t number) noexcept nogil:
    cdef unsigned long long rest = number, higher
    cdef int at, digits = 1
    if number < 0:
        out[0], rest = ord("-"), -rest
        out += 1
    higher = rest // 10
    while higher:
        digits, higher = digits + 1, higher // 10
    for at in reversed(range(digits)):
        out[at], rest = ord("0") + rest % 10, rest // 10
    return out + digits


cdef object checked_bounds(Strings strings, bounds):
    bounds = as_offsets(bounds)
    if bounds[0] < 0 or bounds.max() > strings.count or (np.diff(bounds) < 0).any():
        raise ValueError("the bounds of groups must rise, and stay inside the strings")
    return bounds


def joined(Strings strings, bytes separator, bounds):
    """A string for each group. `bounds` has the index at which each starts, and where the last ends."""
    bounds = checked_bounds(strings, bounds)
    cdef const int64_t *bound = <int64_t *>address(bounds, INT64)
    cdef const uint8_t *between = separator
    cdef Py_ssize_t group, at, count = len(bounds) - 1, gap = len(separator)
    cdef Builder built = Builder(count, strings.size + gap * strings.count)
    cdef uint8_t *out = built.base
    with nogil:
        for group in range(count):
            for at in range(bound[group], bound[group + 1]):
                if gap and at > bound[group]:
                    out = write_bytes(out, between, gap)
                out = write_bytes(out, strings.base + strings.start[at], strings.end[at] - strings.start[at])
            built.offset[group + 1] = out - built.base
    return built.finished()


def are_new(Strings strings, bounds):
    """Whether each string differs from those before it in its group. The groups must be small."""
    bounds, found = checked_bounds(strings, bounds), np.ones(strings.count, BOOL)
    cdef const int64_t *bound = <int64_t *>address(bounds, INT64)
    cdef uint8_t *is_new = <uint8_t *>address(found, BOOL)
    cdef Py_ssize_t group, at, earlier, count = len(bounds) - 1
    with nogil:
        for group in range(count):
            for at in range(bound[group], bound[group + 1]):
                for earlier in range(bound[group], at):
                    is_new[at] &= not are_equal(strings, at, earlier)
    return found


cdef bint are_equal(Strings strings, Py_ssize_t one, Py_ssize_t other) noexcept nogil:
    cdef int64_t size = strings.end[one] - strings.start[one]
    if size != strings.end[other] - strings.start[other]:
        return False
    return not memcmp(strings.base + strings.start[one], strings.base + strings.start[other], size)
