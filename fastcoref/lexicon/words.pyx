"""What the native passes over a Batch share: its columns, and its language's vocabulary."""

from fastcoref.languages.vocabulary cimport as_vocabulary

import numpy as np

from fastcoref.languages.vocabulary import vocabulary


cdef Words words_of(batch) except *:
    """The pointers are good for as long as the batch lives."""
    cdef const uint8_t[::1] data = batch.data, pos = batch.pos, rel = batch.rel, ner = batch.ner
    cdef const uint64_t[::1] key = batch.key
    cdef const int32_t[::1] head = batch.head
    cdef const uint16_t[::1] flags = batch.flags
    cdef const uint32_t[::1] start = batch.form_start, end = batch.form_end
    return Words(
        len(batch), &data[0], &key[0], &head[0], &pos[0], &rel[0], &ner[0], &flags[0], &start[0], &end[0]
    )


cdef Vocabulary vocabulary_of(language) except *:
    return as_vocabulary(vocabulary(language))


def checked_rows(batch, rows):
    """`rows` as an array that native code may index the batch with."""
    rows = np.ascontiguousarray(rows, np.int32)
    if rows.size and not 0 <= rows.min() <= rows.max() < len(batch):
        raise IndexError("a row is not in the batch")
    return rows
