# distutils: sources = csrc/tiles/layers.c csrc/simd/scan.c
"""The layers of csrc/tiles/layers.h on arrays: this checks the bounds, and C works without the GIL."""

from libc.stdint cimport int16_t, int64_t, uint8_t

import numpy as np


cdef extern from "tiles/layers.h" nogil:
    enum: FC_WIDTH, FC_STATE_WIDTH
    ctypedef struct fc_tile:
        pass
    ctypedef struct fc_matrix:
        const fc_tile *tiles
        const int16_t *biases
        int outputs
        int inputs
    ctypedef struct fc_layers:
        void add_rows(const int16_t *, const uint8_t *, int, size_t, int, int16_t *) noexcept nogil
        void multiply(const fc_matrix *, const uint8_t *, size_t, int16_t *) noexcept nogil
        void squash(const int16_t *, size_t, uint8_t *) noexcept nogil
        void ramp(const int16_t *, size_t, uint8_t *) noexcept nogil
        void recur(const fc_matrix *, const fc_tile *, const uint8_t *, size_t, bint, uint8_t *) noexcept nogil
        void combine(const int16_t *, const int16_t *, int, int16_t *) noexcept nogil
    const fc_layers *fc_choose_layers(bint portable)


STATE_WIDTH = FC_STATE_WIDTH


cdef int require(bint condition, str what) except -1:
    if not condition:
        raise ValueError(f"{what} do not fit")
    return 0


cdef bint are_below(indices, Py_ssize_t limit) except -1:
    indices = np.asarray(indices)
    return not indices.size or (indices.min() >= 0 and indices.max() < limit)


cdef class Matrix:
    cdef fc_matrix matrix
    cdef object arrays  # keeps alive what C reads

    def __init__(self, const uint8_t[::1] tiles, const int16_t[::1] biases, int inputs):
        cdef int outputs = len(biases)
        require(inputs > 0 and outputs > 0 and inputs % FC_WIDTH == outputs % FC_WIDTH == 0, "the widths")
        require(len(tiles) == (inputs // FC_WIDTH) * (outputs // FC_WIDTH) * sizeof(fc_tile), "the tiles")
        self.arrays = tiles, biases
        self.matrix = fc_matrix(<const fc_tile *>&tiles[0], &biases[0], outputs, inputs)


cdef class Layers:
    cdef const fc_layers *c

    def __cinit__(self, bint portable=False):
        self.c = fc_choose_layers(portable)

    def add_rows(self, const int16_t[:, ::1] table, const uint8_t[:, ::1] codes, int16_t[:, ::1] sums):
        require(table.shape[1] == sums.shape[1] and sums.shape[1] % FC_WIDTH == 0, "the widths")
        require(codes.shape[0] == sums.shape[0] and are_below(codes, table.shape[0]), "the codes")
        with nogil:
            self.c.add_rows(&table[0, 0], &codes[0, 0], codes.shape[1], sums.shape[0], sums.shape[1], &sums[0, 0])

    def multiply(self, Matrix matrix not None, const uint8_t[:, ::1] inputs):
        require(inputs.shape[1] == matrix.matrix.inputs, "the inputs")
        result = np.empty((inputs.shape[0], matrix.matrix.outputs), np.int16)
        cdef int16_t[:, ::1] sums = result
        with nogil:
            self.c.multiply(&matrix.matrix, &inputs[0, 0], inputs.shape[0], &sums[0, 0])
        return result

    def activate(self, const int16_t[:, ::1] sums, *, bint ramp=False):
        require(sums.shape[1] % FC_WIDTH == 0, "the sums")
        result = np.empty((sums.shape[0], sums.shape[1]), np.uint8)
        cdef uint8_t[:, ::1] inputs = result
        with nogil:
            if ramp:
                self.c.ramp(&sums[0, 0], sums.shape[0] * sums.shape[1], &inputs[0, 0])
            else:
                self.c.squash(&sums[0, 0], sums.shape[0] * sums.shape[1], &inputs[0, 0])
        return result

    def recur(
        self, Matrix from_input not None, Matrix from_state not None, const uint8_t[:, ::1] inputs,
        const int64_t[::1] edges, bint backward, uint8_t[:, ::1] states,
    ):
        cdef Py_ssize_t i, rows = inputs.shape[0]
        require(from_input.matrix.outputs == from_state.matrix.outputs == 3 * FC_STATE_WIDTH, "the gates")
        require(from_input.matrix.inputs == inputs.shape[1], "the inputs")
        require(from_state.matrix.inputs == FC_STATE_WIDTH, "the states")
        require(states.shape[0] == rows and states.shape[1] == 2 * FC_STATE_WIDTH, "the states")
        require(are_below(edges, rows + 1) and are_below(np.diff(edges), rows + 1), "the edges")
        with nogil:
            for i in range(edges.shape[0] - 1):
                self.c.recur(
                    &from_input.matrix, from_state.matrix.tiles, &inputs[edges[i], 0], edges[i + 1] - edges[i],
                    backward, &states[edges[i], 0],
                )

    def combine(
        self, const int16_t[:, ::1] ones, const int64_t[::1] one_rows,
        const int16_t[:, ::1] others, const int64_t[::1] other_rows,
    ):
        cdef Py_ssize_t i, count = len(one_rows)
        cdef int width = ones.shape[1] // 2
        require(ones.shape[1] == others.shape[1] and ones.shape[1] % (2 * FC_WIDTH) == 0, "the widths")
        require(len(other_rows) == count, "the rows")
        require(are_below(one_rows, ones.shape[0]) and are_below(other_rows, others.shape[0]), "the rows")
        result = np.empty((count, width), np.int16)
        cdef int16_t[:, ::1] sums = result
        with nogil:
            for i in range(count):
                self.c.combine(&ones[one_rows[i], 0], &others[other_rows[i], 0], width, &sums[i, 0])
        return result
