# distutils: sources = csrc/lexicon/stored_table.c
"""Lookups in a table that lies in a mapped file."""

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "lexicon/stored_table.h" nogil:
    enum:
        FC_OFFSET_SIZE

    ctypedef struct fc_stored:
        size_t columns

    bint fc_stored_open(fc_stored *, const uint8_t *data, size_t size, size_t records_size, size_t columns)
    void fc_stored_lookup(const fc_stored *table, const uint64_t *keys, size_t size, uint64_t *counts)
    void fc_stored_project(
        const fc_stored *, const uint64_t *keys, size_t size, const float *weights, size_t width, float *out
    )


OFFSET_SIZE = FC_OFFSET_SIZE


cdef class StoredTable:
    """Both methods add to `out`, so that the tables of several files can be summed."""

    cdef const uint8_t[::1] data
    cdef fc_stored table

    def __cinit__(self, const uint8_t[::1] data not None, size_t records_size, size_t columns):
        self.data = data
        if not fc_stored_open(&self.table, &data[0], data.shape[0], records_size, columns):
            raise ValueError("a table's sizes do not fit each other")

    def lookup(self, const uint64_t[::1] keys not None, uint64_t[:, ::1] out not None):
        if out.shape[0] != keys.shape[0] or <size_t> out.shape[1] != self.table.columns:
            raise ValueError("`out` needs a row for each key and the table's columns")
        with nogil:
            fc_stored_lookup(&self.table, &keys[0], keys.shape[0], &out[0, 0])

    def project(
        self,
        const uint64_t[::1] keys not None,
        const float[:, ::1] weights not None,
        float[:, ::1] out not None,
    ):
        if <size_t> weights.shape[0] != self.table.columns:
            raise ValueError("`weights` needs a row for each of the table's columns")
        if out.shape[0] != keys.shape[0] or out.shape[1] != weights.shape[1]:
            raise ValueError("`out` needs a row for each key and the columns of `weights`")
        with nogil:
            fc_stored_project(&self.table, &keys[0], keys.shape[0], &weights[0, 0], out.shape[1], &out[0, 0])
