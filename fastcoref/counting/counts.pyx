# distutils: sources = csrc/counting/count_table.c
"""Counts while they are being gathered. An object belongs to one thread at a time."""

cimport cython

from fastcoref.corpus.keys cimport fc_key
from fastcoref.lexicon.names cimport given_name, last_word
from fastcoref.lexicon.records cimport CHUNK

from fastcoref.lexicon.schema import PARSED_COLUMNS


cdef extern from "counting/count_table.h" nogil:
    void fc_table_add(
        fc_table *table, uint64_t key, size_t column, uint64_t count, const uint8_t *text, size_t length
    )
    size_t fc_table_size(const fc_table *table)
    void fc_table_sort(fc_table *table)
    size_t fc_table_write(const fc_table *table, size_t *next, uint8_t *out, size_t room)
    void fc_table_clear(fc_table *table)


cdef int KIND_COLUMNS = PARSED_COLUMNS
cdef uint64_t NO_TEXT = fc_key(NULL, 0)  # the key of whatever folds to nothing


cdef class CountTable:
    """Counts by key and column."""

    def __dealloc__(self):
        fc_table_clear(&self.table)

    cdef void add(
        self, uint64_t key, int column, uint64_t count, const uint8_t *text, size_t length
    ) noexcept nogil:
        if key != NO_TEXT:
            fc_table_add(&self.table, key, column, count, text, length)

    @cython.boundscheck(True)
    def add_rows(self, const uint64_t[::1] keys, list texts, const uint64_t[:, ::1] counts):
        cdef bytes text
        cdef Py_ssize_t row, column
        for row in range(keys.shape[0]):
            text = texts[row].encode()
            for column in range(counts.shape[1]):
                if counts[row, column]:
                    self.add(keys[row], column, counts[row, column], text, len(text))

    @property
    def size(self):
        """Bytes held."""
        return fc_table_size(&self.table)

    def drain(self):
        """Yield the records in key order, in chunks, and leave the table empty."""
        cdef CountTable taken = CountTable()
        cdef bytearray chunk = bytearray(CHUNK)
        cdef uint8_t *out = chunk
        cdef size_t position = 0, size
        if self.table.out_of_memory:
            raise MemoryError
        taken.table, self.table = self.table, taken.table
        with nogil:
            fc_table_sort(&taken.table)
        while True:
            with nogil:
                size = fc_table_write(&taken.table, &position, out, CHUNK)
            if size == 0:
                break
            yield out[:size]
        fc_table_clear(&taken.table)


cdef inline void add_text(CountTable table, Text text, int column, uint64_t count) noexcept nogil:
    table.add(fc_key(text.start, text.length), column, count, text.start, text.length)


cdef class NounCounts:
    """The gender table together with the two that names back off to, and its split into nouns and names."""

    def __init__(
        self, CountTable gender not None, CountTable given not None, CountTable last not None,
        CountTable kinds not None,
    ):
        self.gender, self.given_names, self.last_words, self.kinds = gender, given, last, kinds

    cdef void add_match(self, Text noun, int column, bint is_name) noexcept nogil:
        """Count a match of a parsed pattern."""
        self.add(noun.start, noun.length, column, 1)
        add_text(self.kinds, noun, KIND_COLUMNS * is_name + column, 1)

    cdef void add(self, const uint8_t *text, size_t length, int column, uint64_t count) noexcept nogil:
        """Count a noun as it is written. The column is four times the source, plus the gender."""
        cdef Text whole = Text(text, length)
        cdef Text given = given_name(whole)
        add_text(self.gender, whole, column, count)
        if given.length:
            add_text(self.given_names, given, column % 4, count)
            add_text(self.last_words, last_word(whole), column % 4, count)

    @cython.boundscheck(True)
    def add_rows(self, list nouns, const uint64_t[:, ::1] counts):
        cdef bytes text
        cdef Py_ssize_t row, column
        for row in range(len(nouns)):
            text = nouns[row].encode()
            for column in range(counts.shape[1]):
                if counts[row, column]:
                    self.add(text, len(text), column, counts[row, column])
