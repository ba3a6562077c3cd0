/* The functions of layers.h, which each_isa.h compiles once for each instruction set. */

TARGET static void FOR_ISA(add_rows)(const int16_t *table, const uint8_t *codes, int features, size_t rows,
                                     int width, int16_t *sums) {
    for (size_t row = 0; row < rows; row++, codes += features, sums += width)
        for (int i = 0; i < width; i += SHORTS) {
            shorts total = load(sums + i);
            for (int feature = 0; feature < features; feature++)
                total = add(total, load(table + codes[feature] * width + i));
            store(sums + i, total);
        }
}

TARGET static void FOR_ISA(multiply)(const fc_matrix *matrix, const uint8_t *inputs, size_t rows,
                                     int16_t *sums) {
    for (size_t first = 0; first < rows; first += ROWS_A_TILE) {
        size_t stop = first + ROWS_A_TILE < rows ? first + ROWS_A_TILE : rows;
        const fc_tile *tile = matrix->tiles;
        for (int output = 0; output < matrix->outputs; output += FC_WIDTH)
            for (int input = 0; input < matrix->inputs; input += FC_WIDTH, tile++)
                for (size_t row = first; row < stop; row++) {
                    int16_t *own = sums + row * matrix->outputs + output;
                    const int16_t *addend = input ? own : matrix->biases + output;
                    FOR_ISA(apply_tile)(tile, inputs + row * matrix->inputs + input, addend, own);
                }
    }
}

TARGET static void FOR_ISA(squash)(const int16_t *sums, size_t count, uint8_t *inputs) {
    for (size_t i = 0; i < count; i += SHORTS)
        FOR_ISA(store_input)(inputs + i, FOR_ISA(tanh)(load(sums + i), SCORE_POINT));
}

TARGET static void FOR_ISA(ramp)(const int16_t *sums, size_t count, uint8_t *inputs) {
    const int16_t one = 1 << SCORE_POINT;
    for (size_t i = 0; i < count; i += SHORTS) {
        shorts centred = add(load(sums + i), all(-one));
        shorts size = FOR_ISA(shift_up)(FOR_ISA(magnitude)(centred, one - 1), 15 - SCORE_POINT);
        FOR_ISA(store_input)(inputs + i, FOR_ISA(with_sign)(size, centred));
    }
}

/* `gates` has what the word brings. `state` and `cells` are the last word's, and become this one's. */
TARGET FC_INLINE void FOR_ISA(step)(const fc_tile *tile, int16_t *gates, int16_t *cells, uint8_t *state) {
    for (int output = 0; output < GATES; output += FC_WIDTH)
        for (int input = 0; input < FC_STATE_WIDTH; input += FC_WIDTH, tile++)
            FOR_ISA(apply_tile)(tile, state + input, gates + output, gates + output);
    for (int i = 0; i < FC_STATE_WIDTH; i += SHORTS)
        store(cells + i, FOR_ISA(next_cell)(load(cells + i), gates + i, gates + FC_STATE_WIDTH + i));
    for (int i = 0; i < FC_STATE_WIDTH; i += SHORTS) {
        shorts opened = FOR_ISA(gate)(gates + 2 * FC_STATE_WIDTH + i);
        FOR_ISA(store_input)(state + i, times(opened, FOR_ISA(squash_cell)(load(cells + i))));
    }
}

TARGET static void FOR_ISA(recur)(const fc_matrix *from_input, const fc_tile *from_state,
                                  const uint8_t *inputs, size_t rows, bool backward, uint8_t *states) {
    int16_t gates[ROWS_A_TILE][GATES], cells[FC_STATE_WIDTH] = {0};
    uint8_t state[FC_STATE_WIDTH];
    memset(state, INPUT_ZERO, sizeof state);
    for (size_t done = 0, count; done < rows; done += count) {
        count = rows - done < ROWS_A_TILE ? rows - done : ROWS_A_TILE;
        size_t first = backward ? rows - done - count : done;
        FOR_ISA(multiply)(from_input, inputs + first * from_input->inputs, count, (int16_t *)gates);
        for (size_t number = 0; number < count; number++) {
            size_t at = backward ? count - 1 - number : number;
            FOR_ISA(step)(from_state, gates[at], cells, state);
            memcpy(states + (2 * (first + at) + backward) * FC_STATE_WIDTH, state, sizeof state);
        }
    }
}

TARGET static void FOR_ISA(combine)(const int16_t *one, const int16_t *other, int width, int16_t *sums) {
    for (int i = 0; i < width; i += SHORTS) {
        shorts product = times(load(one + width + i), FOR_ISA(tanh)(load(other + width + i), SCORE_POINT));
        store(sums + i, add(add(load(one + i), load(other + i)), product));
    }
}

static const fc_layers FOR_ISA(layers) = {
    FOR_ISA(add_rows), FOR_ISA(multiply), FOR_ISA(squash), FOR_ISA(ramp), FOR_ISA(recur), FOR_ISA(combine),
};
