# distutils: sources = csrc/conllu/conllu.c csrc/simd/scan.c csrc/words/schemes.c csrc/words/tags.c
"""The native CoNLL-U parser (csrc/conllu/conllu.h): this allocates, and C fills."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastcoref.corpus.conllu.native cimport (
    FC_MAX_WORDS, FC_PADDING, address, fc_batch, fc_best_scanner, fc_columns, fc_portable_scanner, fc_problem,
    fc_scanner, fc_sentence, native_columns,
)

import numpy as np


cdef extern from "conllu/conllu.h" nogil:
    enum: FC_MAX_TRIGGERS
    cpdef enum Role "fc_role":
        ANYWHERE "FC_ANYWHERE"
        AS_SUBJECT "FC_AS_SUBJECT"
        AS_POSSESSOR "FC_AS_POSSESSOR"
        NOWHERE "FC_NOWHERE"
    ctypedef struct fc_trigger:
        pass
    cpdef enum Fault "fc_fault":
        NOT_UTF8 "FC_NOT_UTF8"
        LONG_SENTENCE "FC_LONG_SENTENCE"
        FIELD_COUNT "FC_FIELD_COUNT"
        LATE_COMMENT "FC_LATE_COMMENT"
        BAD_ID "FC_BAD_ID"
        BAD_RANGE "FC_BAD_RANGE"
        EMPTY_FORM "FC_EMPTY_FORM"
        NO_WORDS "FC_NO_WORDS"
        BAD_HEAD "FC_BAD_HEAD"
        HEAD_OUT_OF_RANGE "FC_HEAD_OUT_OF_RANGE"
        CYCLE "FC_CYCLE"
        NO_TAGS "FC_NO_TAGS"
        UNKNOWN_LABELS "FC_UNKNOWN_LABELS"
    ctypedef struct fc_request:
        const uint8_t *data
        size_t size, own_start, trigger_count
        fc_columns columns
        bint skip_bad, convert
        const fc_trigger *triggers
    ctypedef struct fc_parser:
        pass
    fc_parser *fc_new_parser(const fc_scanner *scanner)
    void fc_free_parser(fc_parser *parser)
    bint fc_parse(fc_parser *parser, const fc_request *request, fc_batch *batch)


MAX_WORDS = FC_MAX_WORDS

SENTENCE = np.dtype([(name, np.uint32) for name in ("start", "body", "end", "line", "number", "annotated")])
TRIGGER = np.dtype([(name, np.uint64) for name in ("key", "opening", "role")])
PROBLEM = np.dtype([(name, np.uint32) for name in ("fault", "offset", "line", "words")])


cdef void *column(dict arrays, str name, size_t length, dtype) except NULL:
    arrays[name] = np.empty(length + 1, dtype)
    return address(arrays[name])


cdef class Parser:
    """Working space and remembered tags, for one thread."""

    cdef fc_parser *parser

    def __cinit__(self, bint portable=False):
        self.parser = fc_new_parser(&fc_portable_scanner if portable else fc_best_scanner())
        if not self.parser:
            raise MemoryError

    def __dealloc__(self):
        fc_free_parser(self.parser)

    def parse(self, block, bint skip_bad, triggers, bint convert):
        """A ConlluBatch's arrays by name, and an array of PROBLEM."""
        if block.length + FC_PADDING > len(block.padded):
            raise ValueError("the block lacks its padding")
        cdef fc_request request
        request.data = <uint8_t *>address(block.padded)
        request.size = block.length
        request.own_start = block.own_start
        request.columns = native_columns(block.columns)
        request.skip_bad = skip_bad
        request.convert = convert
        request.triggers = NULL
        request.trigger_count = 0
        if triggers is not None:
            triggers = np.ascontiguousarray(triggers, TRIGGER)
            if len(triggers) > FC_MAX_TRIGGERS:
                raise ValueError(f"there may be {FC_MAX_TRIGGERS} triggers at most")
            request.triggers = <fc_trigger *>address(triggers)
            request.trigger_count = len(triggers)

        cdef size_t rows = block.token_lines, documents = block.own.documents + 1
        cdef size_t sentences = block.place.lead_in + block.own.sentences
        cdef dict by_row = {}, by_sentence = {}, rest = {}
        cdef fc_batch batch
        batch.row_room, batch.sentence_room, batch.document_room = rows, sentences, documents
        batch.key = <uint64_t *>column(by_row, "key", rows, np.uint64)
        batch.head = <int32_t *>column(by_row, "head", rows, np.int32)
        batch.pos = <uint8_t *>column(by_row, "pos", rows, np.uint8)
        batch.rel = <uint8_t *>column(by_row, "rel", rows, np.uint8)
        batch.ner = <uint8_t *>column(by_row, "ner", rows, np.uint8)
        batch.flags = <uint16_t *>column(by_row, "flags", rows, np.uint16)
        batch.form_start = <uint32_t *>column(by_row, "form_start", rows, np.uint32)
        batch.form_end = <uint32_t *>column(by_row, "form_end", rows, np.uint32)
        batch.speaker = <uint64_t *>column(by_sentence, "speaker", sentences, np.uint64)
        batch.sentences = <fc_sentence *>column(by_sentence, "sentences", sentences, SENTENCE)
        batch.sentence_starts = <int32_t *>column(rest, "sentence_starts", sentences, np.int32)
        batch.document_starts = <int32_t *>column(rest, "document_starts", documents, np.int32)
        batch.document_offsets = <uint32_t *>column(rest, "document_offsets", documents, np.uint32)
        batch.problems = <fc_problem *>column(rest, "problems", sentences, PROBLEM)

        cdef bint had_memory
        with nogil:
            had_memory = fc_parse(self.parser, &request, &batch)
        if not had_memory:
            raise MemoryError
        arrays = {
            **{name: array[: batch.row_count] for name, array in by_row.items()},
            **{name: array[: batch.sentence_count] for name, array in by_sentence.items()},
            "sentence_starts": rest["sentence_starts"][: batch.sentence_count + 1],
            "document_starts": rest["document_starts"][: batch.document_count + 1],
            "document_offsets": rest["document_offsets"][: batch.document_count],
        }
        return arrays, rest["problems"][: batch.problem_count]
