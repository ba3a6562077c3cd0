from libc.stdint cimport uint8_t, uint64_t


cdef extern from "lexicon/record.h" nogil:
    enum:
        FC_MAX_COLUMNS
        FC_MAX_TEXT
        FC_MAX_RECORD

    ctypedef struct fc_record:
        uint64_t key
        const uint8_t *end

    ctypedef struct fc_row:
        uint64_t key
        const uint8_t *spelling
        size_t length

    bint fc_get_record(const uint8_t *at, const uint8_t *end, fc_record *record)
    void fc_row_start(fc_row *row, uint64_t key)
    bint fc_row_add_record(fc_row *row, const fc_record *record, size_t columns)
    uint64_t fc_row_total(const fc_row *row)
    void fc_row_add_to(const fc_row *row, uint64_t *counts)
    uint8_t *fc_put_row(uint8_t *out, const fc_row *row)


cdef enum:
    CHUNK = 262144  # bytes of records that are read or written at a time
