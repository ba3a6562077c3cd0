"""Runs of records in key order (csrc/lexicon/record.h), as streams of bytes: merging them, and unpacking them."""

from libc.stdlib cimport calloc, free

import numpy as np

from fastcoref.errors import InputError

CHUNK_SIZE = CHUNK
MAX_COLUMNS = FC_MAX_COLUMNS
MAX_TEXT = FC_MAX_TEXT


cdef struct Cursor:
    fc_record record  # the run's next
    const uint8_t *end  # of the bytes in hand
    bint last  # no more will come
    Py_ssize_t run


cdef class Merger:
    """Iterates over the sum of several runs, in chunks of whole records. It holds a chunk of each run."""

    cdef list sources, streams, buffers
    cdef Cursor *heap  # by key
    cdef Py_ssize_t active
    cdef size_t columns
    cdef uint64_t min_count
    cdef uint64_t[::1] sums
    cdef readonly object totals
    cdef Py_ssize_t damaged  # the run that made no sense, or -1

    def __cinit__(self, runs, size_t columns, uint64_t min_count=1):
        self.sources = [source for source, _ in runs]
        self.streams = [iter(chunks) for _, chunks in runs]
        self.buffers = [b""] * len(runs)
        self.columns, self.min_count, self.damaged = columns, min_count, -1
        self.sums = self.totals = np.zeros(columns, np.uint64)
        self.heap = <Cursor *> calloc(len(runs) + 1, sizeof(Cursor))
        if self.heap == NULL:
            raise MemoryError
        cdef Py_ssize_t run
        for run in range(len(runs)):
            self.heap[self.active].run, self.heap[self.active].last = run, False
            self._refill(&self.heap[self.active], b"")
            self.active += self._step(&self.heap[self.active])
        for run in reversed(range(self.active)):
            self._sift(run)

    def __dealloc__(self):
        free(self.heap)

    def __iter__(self):
        return self

    def __next__(self):
        cdef bytearray chunk = bytearray(CHUNK + FC_MAX_RECORD)
        cdef uint8_t *start = chunk
        cdef uint8_t *out = start
        with nogil:
            while self.active and self.damaged < 0 and out - start < CHUNK:
                out = self._merge_key(out)
        if self.damaged >= 0:
            raise InputError(self.sources[self.damaged], "the lexicon is damaged: a record is malformed")
        if out == start:
            raise StopIteration
        return start[: out - start]

    cdef uint8_t *_merge_key(self, uint8_t *out) except NULL nogil:
        """Sum the records of the smallest key."""
        cdef fc_row row
        cdef Cursor *top = self.heap
        cdef bint whole = False
        fc_row_start(&row, top.record.key)
        while not whole:
            if not fc_row_add_record(&row, &top.record, self.columns):
                self.damaged = top.run
                return out
            # The row's spelling lies in the top run's buffer, so it is written before that run moves on.
            whole = not self._has_key(1, row.key) and not self._has_key(2, row.key)
            if whole and fc_row_total(&row) >= self.min_count:
                fc_row_add_to(&row, &self.sums[0])
                out = fc_put_row(out, &row)
            if not self._step(top):
                self.active -= 1
                top[0] = self.heap[self.active]
            elif top.record.key <= row.key:
                self.damaged = top.run
                return out
            self._sift(0)
        return out

    cdef inline bint _has_key(self, Py_ssize_t place, uint64_t key) noexcept nogil:
        return place < self.active and self.heap[place].record.key == key

    cdef int _step(self, Cursor *cursor) except -1 nogil:
        """Move to the run's next record, and tell whether there is one."""
        cdef const uint8_t *at = cursor.record.end
        if cursor.end - at < FC_MAX_RECORD and not cursor.last:
            with gil:
                self._refill(cursor, at[: cursor.end - at])
            at = cursor.record.end
        if fc_get_record(at, cursor.end, &cursor.record):
            return True
        if at != cursor.end:
            self.damaged = cursor.run
        return False

    cdef int _refill(self, Cursor *cursor, bytes buffer) except -1:
        while len(buffer) < FC_MAX_RECORD and not cursor.last:
            chunk = next(self.streams[cursor.run], b"")
            cursor.last = not chunk
            buffer += chunk
        self.buffers[cursor.run] = buffer
        cursor.record.end = buffer
        cursor.end = cursor.record.end + len(buffer)
        return 0

    cdef void _sift(self, Py_ssize_t place) noexcept nogil:
        cdef Cursor cursor = self.heap[place]
        cdef Py_ssize_t child = 2 * place + 1
        while child < self.active:
            child += child + 1 < self.active and self.heap[child + 1].record.key < self.heap[child].record.key
            if cursor.record.key <= self.heap[child].record.key:
                break
            self.heap[place] = self.heap[child]
            place, child = child, 2 * child + 1
        self.heap[place] = cursor


def locate(bytes chunk):
    """The keys of a Merger's chunk, and the offsets of their records."""
    found = np.empty((2, len(chunk) // 10), np.uint64)  # no record is shorter
    cdef uint64_t[:, ::1] out = found
    cdef const uint8_t *start = chunk
    cdef const uint8_t *at = start
    cdef const uint8_t *end = start + len(chunk)
    cdef fc_record record
    cdef Py_ssize_t size = 0
    while fc_get_record(at, end, &record):
        out[0, size], out[1, size] = record.key, at - start
        at = record.end
        size += 1
    return found[0, :size], found[1, :size]


def unpack(bytes chunk, size_t columns):
    """The keys, spellings and counts of a Merger's chunk."""
    keys = locate(chunk)[0]
    counts = np.zeros((len(keys), columns), np.uint64)
    cdef uint64_t[:, ::1] out = counts
    cdef list spellings = []
    cdef const uint8_t *at = chunk
    cdef const uint8_t *end = at + len(chunk)
    cdef fc_record record
    cdef fc_row row
    while fc_get_record(at, end, &record):
        fc_row_start(&row, record.key)
        fc_row_add_record(&row, &record, columns)
        fc_row_add_to(&row, &out[len(spellings), 0])
        spellings.append((<const char *> row.spelling)[: row.length].decode("utf-8", "replace"))
        at = record.end
    return keys, spellings, counts
