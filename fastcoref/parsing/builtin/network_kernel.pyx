# distutils: sources = csrc/parser/network.c csrc/simd/scan.c
"""The native tagger and parser (csrc/parser/network.h): this checks the bounds, and C fills."""

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

import numpy as np


cdef extern from "parser/network.h" nogil:
    enum: FC_WIDTH, FC_GATES, FC_OUTPUTS, FC_ROW_BITS
    ctypedef struct fc_tile:
        pass
    ctypedef struct fc_network:
        const uint64_t *slots
        int slot_bits
        const int8_t *rows
        const fc_tile *tiles
        const int16_t *biases
        int layers
        bint has_bottlenecks
        const uint8_t *tag_pos
        const uint8_t *tag_flags
    ctypedef struct fc_words:
        const uint8_t *data
        const uint32_t *form_start
        const uint32_t *form_end
        const int32_t *sentence_starts
        size_t sentence_count
        const uint8_t *is_wanted
        int32_t *head
        uint8_t *pos
        uint8_t *rel
        uint8_t *ner
        uint16_t *flags
    void fc_index_features(const uint64_t *keys, size_t count, uint64_t *slots, int slot_bits)
    size_t fc_workspace_size()
    void fc_annotate(
        const fc_network *network, const fc_words *words, void *workspace, bint portable, int16_t *outputs
    )


WIDTH, GATES, OUTPUTS, MAX_FEATURES = FC_WIDTH, FC_GATES, FC_OUTPUTS, 1 << FC_ROW_BITS


cdef class Kernel:
    """Keeps alive the arrays that C reads, whose sizes `Network` has checked."""

    cdef fc_network network
    cdef object arrays
    cdef list idle_workspaces  # as many as threads have ever parsed at once

    def __init__(
        self, const uint64_t[::1] keys, const int8_t[::1] rows, const uint8_t[::1] tiles,
        const int16_t[::1] biases, int layers, bint has_bottlenecks,
        const uint8_t[::1] tag_pos, const uint8_t[::1] tag_flags,
    ):
        cdef int bits = int(2 * len(keys)).bit_length()
        cdef uint64_t[::1] slots = np.zeros(1 << bits, np.uint64)
        fc_index_features(&keys[0], len(keys), &slots[0], bits)
        self.arrays = slots, rows, tiles, biases, tag_pos, tag_flags
        self.idle_workspaces = []
        self.network = fc_network(
            &slots[0], bits, &rows[0], <const fc_tile *>&tiles[0], &biases[0], layers, has_bottlenecks,
            &tag_pos[0], &tag_flags[0],
        )

    def annotate(self, batch, const uint8_t[::1] wanted, bint portable, int16_t[:, ::1] outputs):
        cdef const uint8_t[::1] data = batch.data
        cdef const uint32_t[::1] form_start = batch.form_start, form_end = batch.form_end
        cdef const int32_t[::1] starts = batch.sentence_starts
        cdef int32_t[::1] head = batch.head
        cdef uint8_t[::1] pos = batch.pos, rel = batch.rel, ner = batch.ner
        cdef uint16_t[::1] flags = batch.flags
        cdef Py_ssize_t i, count = len(head)
        cdef const uint8_t *is_wanted = NULL
        cdef int16_t *kept = NULL
        cdef bint is_sound = True
        if {len(form_start), len(form_end), len(pos), len(rel), len(ner), len(flags)} != {count}:
            raise ValueError("the batch's columns differ in length")
        if count == 0 or len(starts) == 0:
            return
        if wanted is not None:
            if len(wanted) != len(starts) - 1:
                raise ValueError("the mask does not have an entry for each sentence")
            is_wanted = &wanted[0]
        if outputs is not None:
            if outputs.shape[0] != count or outputs.shape[1] != FC_OUTPUTS:
                raise ValueError("the outputs have the wrong shape")
            kept = &outputs[0, 0]
        cdef fc_words words = fc_words(
            &data[0], &form_start[0], &form_end[0], &starts[0], len(starts) - 1, is_wanted,
            &head[0], &pos[0], &rel[0], &ner[0], &flags[0],
        )
        # The portable code is there to be compared with, so it does not read what the other has cached.
        cdef list idle = [] if portable else self.idle_workspaces
        cdef uint8_t[::1] workspace = idle.pop() if idle else np.zeros(fc_workspace_size(), np.uint8)
        with nogil:
            for i in range(count):
                is_sound &= form_start[i] <= form_end[i] <= data.shape[0]
            for i in range(starts.shape[0] - 1):
                is_sound &= 0 <= starts[i] <= starts[i + 1] <= count
            if is_sound:
                fc_annotate(&self.network, &words, &workspace[0], portable, kept)
        idle.append(workspace.base)
        if not is_sound:
            raise ValueError("a form or a sentence lies outside the batch")
