/* Layers of a network, each over many rows at once. A sum has 16 bits, in Q8. An input is a byte, as a tile
 * takes it. Widths are multiples of FC_WIDTH, and the caller has checked every index. */
#ifndef FC_LAYERS_H
#define FC_LAYERS_H

#include <stdbool.h>

#include "tiles/tile.h"

#define FC_STATE_WIDTH 128 /* of an LSTM */

typedef struct {
    const fc_tile *tiles; /* by output, then by input */
    const int16_t *biases;
    int outputs, inputs;
} fc_matrix;

typedef struct {
    /* Adds to each row of sums the rows of `table` that its `features` codes name. */
    void (*add_rows)(const int16_t *table, const uint8_t *codes, int features, size_t rows, int width,
                     int16_t *sums);
    void (*multiply)(const fc_matrix *matrix, const uint8_t *inputs, size_t rows, int16_t *sums);
    /* Activations: tanh, and a ramp that rises from -1 to 1 as the sum goes from 0 to 2. */
    void (*squash)(const int16_t *sums, size_t count, uint8_t *inputs);
    void (*ramp)(const int16_t *sums, size_t count, uint8_t *inputs);
    /* One direction of an LSTM over one sequence. The gates are forget, candidate and output, and
     * `from_state` has no biases. A row of `states` has room for both directions. */
    void (*recur)(const fc_matrix *from_input, const fc_tile *from_state, const uint8_t *inputs, size_t rows,
                  bool backward, uint8_t *states);
    /* With each of the two rows cut in halves, (a, b) and (c, d), the sums are a + c + b tanh(d). */
    void (*combine)(const int16_t *one, const int16_t *other, int width, int16_t *sums);
} fc_layers;

const fc_layers *fc_choose_layers(bool portable);

#endif
