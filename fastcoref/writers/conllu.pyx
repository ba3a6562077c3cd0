# distutils: sources = csrc/conllu/splice.c
"""CorefUD: entities are spliced into the bytes that were read (csrc/conllu/splice.h)."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize, PyByteArray_Resize
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from fastcoref.corpus.conllu.native cimport address, fc_batch, fc_columns, fc_sentence, native_columns

import numpy as np


cdef extern from "conllu/splice.h" nogil:
    ctypedef struct fc_mention:
        pass
    ctypedef struct fc_splice_request:
        const uint8_t *data
        size_t size, own_start, lead_in, mention_count
        fc_columns columns
        uint64_t first_document
        const fc_batch *batch
        fc_mention *mentions
    size_t fc_splice_capacity(const fc_splice_request *request, size_t token_lines)
    ptrdiff_t fc_splice(const fc_splice_request *request, uint8_t *out, size_t *old_marks)


cdef object MENTION = np.dtype(
    [("entity", np.int64), *((name, np.int32) for name in ("first", "last", "head", "enclosing"))]
)


def write_conllu(resolution):
    """For a batch that was read from CoNLL-U."""
    return splice(resolution, resolution.batch.lines())[0]


def splice(resolution, lines):
    """The batch's own sentences with the resolution's entities, and how many old marks made way for them."""
    batch = resolution.batch
    own = resolution.mentions[np.count_nonzero(resolution.mentions["first"] < batch.first_own_row) :]
    mentions = np.empty(len(own), MENTION)
    for name in ("entity", "first", "last", "head"):
        mentions[name] = own[name]

    cdef fc_batch rows
    rows.form_end = <uint32_t *>address(lines.form_end)
    rows.sentences = <fc_sentence *>address(lines.sentences)
    rows.sentence_starts = <int32_t *>address(lines.sentence_starts)
    rows.document_starts = <int32_t *>address(lines.document_starts)
    rows.document_offsets = <uint32_t *>address(lines.document_offsets)
    rows.row_count = len(batch)
    rows.document_count = len(lines.document_starts) - 1

    cdef fc_splice_request request
    request.data = <uint8_t *>address(lines.padded)
    request.size = lines.length
    request.own_start = lines.own_start
    request.columns = native_columns(lines.columns)
    request.first_document = batch.place.document
    request.lead_in = batch.place.lead_in
    request.batch = &rows
    request.mentions = <fc_mention *>address(mentions)
    request.mention_count = len(mentions)

    # A bytearray, because it can start unfilled and then shrink with no copy.
    output = PyByteArray_FromStringAndSize(NULL, fc_splice_capacity(&request, lines.token_lines))
    cdef uint8_t *out = <uint8_t *>PyByteArray_AS_STRING(output)
    cdef ptrdiff_t length
    cdef size_t old_marks = 0
    with nogil:
        length = fc_splice(&request, out, &old_marks)
    if length < 0:
        raise ValueError("mentions must be in order, inside the batch, and nested")
    PyByteArray_Resize(output, length)
    return output, old_marks
