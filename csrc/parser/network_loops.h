/* The network's loops. network.c includes this once after each lanes_*.h. */

#define all FOR_ISA(all)
#define load FOR_ISA(load)
#define store FOR_ISA(store)
#define add FOR_ISA(add)
#define times FOR_ISA(times) /* by a number in Q15 */
#define shift_down FOR_ISA(shift_down)
#define load_ints FOR_ISA(load_ints)
#define sum FOR_ISA(sum)
#define larger FOR_ISA(larger)

/* tanh in Q15, within 0.005: with e = (1 - |x| / 4)^4, it is (1 - e) + e (1 - e)^2 / 2. */
TARGET FC_INLINE shorts FOR_ISA(tanh)(shorts x, int point) {
    shorts quarter = FOR_ISA(shift_up)(FOR_ISA(magnitude)(x, (int16_t)((4 << point) - 1)), 13 - point);
    shorts e = FOR_ISA(subtract)(all(INT16_MAX), quarter);
    e = times(e, e);
    e = times(e, e);
    shorts rest = FOR_ISA(subtract)(all(INT16_MAX), e);
    return FOR_ISA(with_sign)(add(rest, FOR_ISA(half_times)(times(e, rest), rest)), x);
}

/* The logistic function of 2x: the weights of these gates are stored halved. */
TARGET FC_INLINE shorts FOR_ISA(gate)(const int16_t *x) {
    return add(shift_down(FOR_ISA(tanh)(load(x), SCORE_POINT), 1), all(1 << 14));
}

/* A cell stays between -1 and 1, where 1.3 tanh(c) is c + c (0.298 - 0.405 c^2 + 0.097 c^4) within 0.001.
 * The 1.3 lets states fill the range of an input, and the weights are divided by it. */
TARGET FC_INLINE shorts FOR_ISA(squash_cell)(shorts cell) {
    shorts square = times(cell, cell);
    return add(cell, times(cell, add(all(Q15(0.298)),
                                     times(square, add(all(Q15(-0.405)), times(square, all(Q15(0.097))))))));
}

TARGET FC_INLINE void FOR_ISA(store_input)(uint8_t *at, shorts x) {
    FOR_ISA(store_bytes)(at, add(times(x, all(INPUT_ZERO - 1)), all(INPUT_ZERO)));
}

/* Each word's `inputs` times a matrix. One tile serves all the words while it is in the nearest cache. */
TARGET static void FOR_ISA(multiply)(matrices *next, const uint8_t *inputs, int input_width, int count,
                                     int16_t *out, int width, int stride) {
    for (int column = 0; column < width; column += FC_WIDTH, next->bias += FC_WIDTH)
        for (int input = 0; input < input_width; input += FC_WIDTH, next->tile++)
            for (int word = 0; word < count; word++) {
                int16_t *sums = out + word * stride + column;
                FOR_ISA(apply_tile)(next->tile, inputs + word * 2 * FC_WIDTH + input,
                                    input ? sums : next->bias, sums);
            }
}

/* In three passes, so that the slots and the rows are fetched from memory side by side. */
TARGET static void FOR_ISA(embed)(const fc_network *network, const fc_words *words, int32_t first,
                                  workspace *space) {
    for (int word = 0; word < space->count; word++) {
        spelling *spelt = &space->spellings[word];
        spell(words->data + words->form_start[first + word], words->data + words->form_end[first + word],
              spelt);
        PREFETCH(network->slots + first_slot(spelt->word, network->slot_bits));
    }
    for (int word = 0; word < space->count; word++) {
        space->word_rows[word] = row_of(network, space->spellings[word].word);
        PREFETCH(network->rows + space->word_rows[word] * FC_WIDTH);
    }
    for (int word = 0; word < space->count; word++) {
        uint16_t flags = words->flags[first + word];
        uint32_t spacing = '0' + !!(flags & FLAG_NO_SPACE) + 2 * !!(flags & FLAG_JOINED);
        uint32_t rows[3 + LONGEST_PREFIX + LONGEST_SUFFIX];
        rows[0] = row_of(network, extend_key(start_key(SPACING), spacing));
        rows[1] = row_of(network, space->spellings[word].shape);
        rows[2] = space->word_rows[word];
        int count = rows[2] ? 3 : 2 + affix_rows(network, &space->spellings[word], rows + 2);
        for (int i = 0; i < FC_WIDTH; i += SHORTS) {
            shorts total = all(0);
            for (int row = 0; row < count; row++)
                total = add(total, FOR_ISA(load_bytes)(network->rows + rows[row] * FC_WIDTH + i));
            FOR_ISA(store_input)(space->inputs[word] + i, FOR_ISA(tanh)(total, ROW_POINT));
        }
    }
}

/* One direction of one LSTM. Above the first layer, a state is the mean of the old and the new. */
TARGET static void FOR_ISA(recur)(const fc_tile *tiles, bool backward, bool is_first, workspace *space) {
    int16_t cells[FC_WIDTH] = {0};
    uint8_t previous[FC_WIDTH];
    for (int step = 0; step < space->count; step++) {
        int word = backward ? space->count - 1 - step : step;
        int16_t *gates = space->gates[word], *states = space->states[word] + backward * FC_WIDTH;
        for (int i = 0; step && i < FC_GATES; i += FC_WIDTH)
            FOR_ISA(apply_tile)(tiles + i / FC_WIDTH, previous, gates + i, gates + i);
        for (int i = 0; i < FC_WIDTH; i += SHORTS) {
            shorts keep = FOR_ISA(gate)(gates + i),
                   candidate = FOR_ISA(tanh)(load(gates + FC_WIDTH + i), SCORE_POINT);
            shorts cell =
                add(times(keep, load(cells + i)), times(FOR_ISA(subtract)(all(INT16_MAX), keep), candidate));
            shorts state = times(FOR_ISA(gate)(gates + 2 * FC_WIDTH + i), FOR_ISA(squash_cell)(cell));
            store(cells + i, cell);
            FOR_ISA(store_input)(previous + i, state);
            store(states + i, is_first ? state : add(shift_down(load(states + i), 1), shift_down(state, 1)));
        }
    }
}

TARGET static void FOR_ISA(encode)(int layers, matrices *next, workspace *space) {
    for (int layer = 0; layer < layers; layer++) {
        for (int backward = 0; backward < 2; backward++, next->tile += FC_GATES / FC_WIDTH) {
            FOR_ISA(multiply)(next, (uint8_t *)space->inputs, layer ? 2 * FC_WIDTH : FC_WIDTH, space->count,
                              (int16_t *)space->gates, FC_GATES, FC_GATES);
            FOR_ISA(recur)(next->tile, backward, layer == 0, space);
        }
        for (int word = 0; word < space->count; word++)
            for (int i = 0; i < 2 * FC_WIDTH; i += SHORTS)
                FOR_ISA(store_input)(space->inputs[word] + i, load(space->states[word] + i));
    }
    FOR_ISA(multiply)(next, (uint8_t *)space->inputs, 2 * FC_WIDTH, space->count, (int16_t *)space->outputs,
                      FC_OUTPUTS, FC_OUTPUTS);
}

/* Eisner's algorithm (1996) for the best projective tree, for INTS spans of one width at once. */
TARGET static void FOR_ISA(fill_chart)(workspace *space) {
    const int count = space->count, stride = space->stride;
    int32_t *complete_right = space->complete_right, *complete_left = space->complete_left;
    int32_t *open_right = space->open_right, *open_left = space->open_left;
    memset(complete_right, 0, (size_t)stride * sizeof(int32_t));
    memset(complete_left, 0, (size_t)stride * sizeof(int32_t));
    for (int width = 1; width < count; width++) {
        const int row = width * stride, spans = count - width;
        for (int i = 0; i < spans; i++) {
            open_right[row + i] = space->arcs[(i + width) * stride + i];
            open_left[row + i] = space->arcs[i * stride + i + width];
        }
        for (int i = 0; i < spans; i += INTS) {
            /* The span's parts meet at word i + k: `before` is (k, i), and `after` is (width - k, i + k). */
            ptrdiff_t before = i + stride, after = row + i - (stride - 1);
            ints open = sum(load_ints(complete_right + i), load_ints(complete_left + after));
            ints right = FOR_ISA(lowest)(), left = right;
            for (int k = 1; k < width; k++, before += stride, after -= stride - 1) {
                right = larger(right, sum(load_ints(open_right + before), load_ints(complete_right + after)));
                left = larger(left, sum(load_ints(complete_left + before), load_ints(open_left + after)));
                open = larger(open, sum(load_ints(complete_right + before),
                                        load_ints(complete_left + after - (stride - 1))));
            }
            ints rightward = sum(open, load_ints(open_right + row + i));
            ints leftward = sum(open, load_ints(open_left + row + i));
            FOR_ISA(store_ints)(open_right + row + i, rightward);
            FOR_ISA(store_ints)(open_left + row + i, leftward);
            FOR_ISA(store_ints)(complete_right + row + i, larger(right, rightward));
            FOR_ISA(store_ints)(complete_left + row + i, larger(left, leftward));
        }
    }
}

/* Most sentences' best heads are a projective tree already, and need no chart. */
TARGET static void FOR_ISA(attach)(workspace *space) {
    const int count = space->count;
    space->stride = count + MOST_LANES;
    memset(space->outputs + count, 0, MOST_LANES * sizeof *space->outputs);
    for (int word = 0; word < count; word++) {
        const int16_t *outputs = space->outputs[word];
        const uint8_t *classes = space->distance_class + FC_CHUNK - word;
        int32_t *arcs = space->arcs + word * space->stride, best = INT32_MIN;
        for (int head = 0; head < count; head += INTS)
            FOR_ISA(store_ints)(arcs + head, FOR_ISA(score_arcs)(outputs + FC_ARC_DEPENDENT,
                                                                 space->outputs[head] + FC_ARC_HEAD));
        for (int head = 0; head < count; head++) {
            int32_t marked = (arcs[head] += outputs[FC_DISTANCES + classes[head]]) * FC_CHUNK + head;
            best = marked > best ? marked : best;
        }
        space->heads[word] = best & (FC_CHUNK - 1);
    }
    if (is_projective_tree(space->heads, count)) return;
    FOR_ISA(fill_chart)(space);
    trace_tree(space);
}

TARGET static void FOR_ISA(label)(matrices *next, const fc_words *words, int32_t first, workspace *space) {
    for (int word = 0; word < space->count; word++) {
        const int16_t *own = space->outputs[word] + FC_LABEL_DEPENDENT;
        const int16_t *above = space->outputs[space->heads[word]] + FC_LABEL_HEAD;
        for (int i = 0; i < FC_WIDTH; i += SHORTS) /* tanh of the mean */
            FOR_ISA(store_input)(space->inputs[word] + i,
                                 FOR_ISA(tanh)(add(load(own + i), load(above + i)), SCORE_POINT + 1));
    }
    FOR_ISA(multiply)(next, (uint8_t *)space->inputs, FC_WIDTH, space->count, (int16_t *)space->gates,
                      FC_WIDTH, FC_GATES);
    for (int word = 0; word < space->count; word++) {
        bool is_root = space->heads[word] == word;
        space->gates[word][REL_ROOT] = INT16_MIN; /* REL_DEP comes before it, and so wins a tie */
        words->rel[first + word] = (uint8_t)(is_root ? REL_ROOT : best_of(space->gates[word], REL_PUNCT + 1));
        words->head[first + word] = is_root ? -1 : first + space->heads[word];
    }
}

TARGET static void FOR_ISA(tag)(const fc_network *network, const fc_words *words, int32_t first,
                                workspace *space) {
    uint8_t names[FC_CHUNK];
    bool is_sound = true;
    for (int word = 0, before = 0; word < space->count; before = names[word++]) {
        int name = names[word] = (uint8_t)best_of(space->outputs[word] + FC_NAMES, NAME_TAGS);
        is_sound &= !continues_name(name) || before == name || before == name - 1;
    }
    if (!is_sound) mend_names(space, names);
    for (int word = 0; word < space->count; word++) {
        int tag = best_of(space->outputs[word] + FC_TAGS, FC_WIDTH);
        words->pos[first + word] = network->tag_pos[tag];
        words->ner[first + word] = (uint8_t)((names[word] + 1) / 2);
        words->flags[first + word] |= network->tag_flags[tag] | names[word] % 2 * FLAG_NAME_START |
                                      (space->outputs[word][FC_EZAFE] > 0) * FLAG_EZAFE;
    }
}

/* Makes one tree of the `space->count` words from row `first`. */
TARGET static void FOR_ISA(parse)(const fc_network *network, const fc_words *words, int32_t first,
                                  workspace *space) {
    matrices next = {network->tiles, network->biases};
    FOR_ISA(embed)(network, words, first, space);
    FOR_ISA(encode)(network->layers, &next, space);
    FOR_ISA(attach)(space);
    FOR_ISA(label)(&next, words, first, space);
    FOR_ISA(tag)(network, words, first, space);
}

#undef all
#undef load
#undef store
#undef add
#undef times
#undef shift_down
#undef load_ints
#undef sum
#undef larger
#undef TARGET
#undef FOR_ISA
#undef SHORTS
#undef INTS
#undef shorts
#undef ints
