"""The table of `Doc.to_array` as a Batch's columns. In NumPy, a short Doc would cost mostly in calls."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

import numpy as np

from fastcoref.corpus import schemes
from fastcoref.corpus.tags import flag

cdef enum:
    IDX, LENGTH, HEAD, SENT_START, IS_SPACE, ENT_IOB, POS, TAG, MORPH, DEP, ENT_TYPE, ORTH, SPACY

cdef enum:
    BEGINS = 3  # in ENT_IOB

cdef uint16_t NAME_START = flag.NAME_START, NO_SPACE = flag.NO_SPACE, PARAGRAPH = flag.PARAGRAPH

# spaCy's hashes stand for the same labels in every vocabulary, and a tag set is small.
cdef dict known_tags = {}, known_labels = {}, known_names = {0: 0}


cdef tuple tags_of(const uint64_t* token, strings):
    cdef object combined = token[POS] + 31 * token[TAG] + token[MORPH]
    if combined not in known_tags:
        texts = [strings[value] or "_" for value in (token[POS], token[TAG], token[MORPH])]
        known_tags[combined] = schemes.read_tags(*texts)
    return known_tags[combined]


cdef int code_of(object value, dict known, read, strings) except -1:
    if value not in known:
        known[value] = read(strings[value])
    return known[value]


def read_text(const uint64_t[:, ::1] table, strings):
    """`Doc.text`, without making a Token for each word."""
    cdef list pieces = []
    cdef Py_ssize_t at
    for at in range(table.shape[0]):
        pieces.append(strings[table[at, ORTH]])
        if table[at, SPACY]:
            pieces.append(" ")
    return "".join(pieces)


def read_tokens(const uint64_t[:, ::1] table, str text, strings):
    """Each word's start, end, head, pos, ner, flags and `schemes.label_of`; then the sentences' starts."""
    cdef Py_ssize_t tokens = table.shape[0], at
    offsets, indices = np.empty((2, tokens), np.int64), np.empty((3, tokens + 1), np.int32)
    small, wide = np.empty((2, tokens), np.uint8), np.empty((2, tokens), np.uint16)
    cdef int64_t[:, ::1] span = offsets
    cdef uint8_t[:, ::1] pos_ner = small
    cdef uint16_t[:, ::1] flags_label = wide
    cdef int32_t[:, ::1] index = indices
    cdef int32_t* rows = &index[0, 0]
    cdef int32_t* heads = &index[1, 0]
    cdef int32_t* starts = &index[2, 0]
    cdef int32_t row = 0, sentences = 0
    cdef bint opens = True
    cdef uint16_t flags
    cdef const uint64_t* token
    label_of, name_class = schemes.label_of, schemes.name_class

    for at in range(tokens):
        token = &table[at, 0]
        opens |= token[SENT_START] == 1
        rows[at] = -1 if token[IS_SPACE] else row
        if token[IS_SPACE]:
            continue
        span[0, row], span[1, row] = token[IDX], token[IDX] + token[LENGTH]
        pos_ner[0, row], flags = tags_of(token, strings)
        pos_ner[1, row] = code_of(token[ENT_TYPE], known_names, name_class, strings)
        flags_label[1, row] = code_of(token[DEP], known_labels, label_of, strings)
        if row and span[1, row - 1] == span[0, row]:
            flags_label[0, row - 1] |= NO_SPACE
        if opens:
            starts[sentences] = row
            sentences += 1
            if not row or text.count("\n", span[1, row - 1], span[0, row]) > 1:
                flags |= PARAGRAPH
        flags_label[0, row] = flags | (NAME_START if token[ENT_IOB] == BEGINS else 0)
        row, opens = row + 1, False
    starts[sentences] = row
    find_heads(table, rows, starts, heads)
    return (
        offsets[0, :row], offsets[1, :row], indices[1, :row], small[0, :row], small[1, :row], wide[0, :row],
        wide[1, :row], indices[2, : sentences + 1],
    )


cdef void find_heads(
    const uint64_t[:, ::1] table, const int32_t* rows, const int32_t* starts, int32_t* heads
) noexcept:
    """A word that hangs on white space goes to the nearest word above it."""
    cdef Py_ssize_t tokens = table.shape[0], at, above, _
    cdef int32_t head
    for at in range(tokens):
        if rows[at] < 0:
            continue
        if rows[at] == starts[1]:
            starts += 1
        above, head = at, -1
        for _ in range(64):  # white space can be a root, which is its own head
            above += <int64_t>table[above, HEAD]
            if not 0 <= above < tokens:
                break
            head = rows[above]
            if head >= 0:
                break
        heads[rows[at]] = head if head != rows[at] and starts[0] <= head < starts[1] else -1
