# The declarations of csrc/conllu/ that the reader and the writer share.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simd/scan.h" nogil:
    enum: FC_PADDING
    ctypedef struct fc_scanner:
        pass
    const fc_scanner fc_portable_scanner
    const fc_scanner *fc_best_scanner()


cdef extern from "conllu/lines.h" nogil:
    ctypedef struct fc_text:
        const uint8_t *start
        const uint8_t *end
    ctypedef struct fc_columns:
        int32_t count
        int32_t at[10]


cdef extern from "conllu/conllu.h" nogil:
    enum: FC_MAX_WORDS
    ctypedef struct fc_sentence:
        pass
    ctypedef struct fc_problem:
        pass
    ctypedef struct fc_batch:
        uint64_t *key
        int32_t *head
        uint8_t *pos
        uint8_t *rel
        uint8_t *ner
        uint16_t *flags
        uint32_t *form_start
        uint32_t *form_end
        int32_t *sentence_starts
        uint64_t *speaker
        fc_sentence *sentences
        int32_t *document_starts
        uint32_t *document_offsets
        fc_problem *problems
        size_t row_room, sentence_room, document_room
        size_t row_count, sentence_count, document_count, problem_count


cdef inline fc_columns native_columns(columns):
    cdef fc_columns native
    native.count = columns.width
    native.at = columns.positions
    return native


cdef inline void *address(array) except? NULL:
    """The first byte of a contiguous array of any type, which the caller keeps alive."""
    cdef const uint8_t[::1] view = array.view("u1")
    return <void *>&view[0]
