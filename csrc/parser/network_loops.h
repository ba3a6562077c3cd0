/* The network's loops, which tiles/each_isa.h compiles once for each instruction set. */

/* The first `count` rows of `space->inputs` times a matrix, into rows of FC_OUTPUTS. One tile serves all the
 * words while it is in the nearest cache. */
TARGET static void FOR_ISA(multiply)(matrices *next, const workspace *space, int input_width, int count,
                                     int16_t (*out)[FC_OUTPUTS], int width) {
    for (int column = 0; column < width; column += FC_WIDTH, next->bias += FC_WIDTH)
        for (int input = 0; input < input_width; input += FC_WIDTH, next->tile++) {
            const fc_tile *tile = next->tile;
            const int16_t *bias = next->bias;
            for (int word = 0; word < count; word++) {
                int16_t *sums = out[word] + column;
                FOR_ISA(apply_tile)(tile, space->inputs[word] + input, input ? sums : bias, sums);
            }
        }
}

/* Puts the embeddings of some rows of the batch in `space->inputs`. It takes three passes, so that the slots
 * and the features' rows are fetched from memory side by side. */
TARGET static void FOR_ISA(embed)(const fc_network *network, const fc_words *words, const int32_t *batch_rows,
                                  int word_count, workspace *space) {
    for (int word = 0; word < word_count; word++) {
        spelling *spelt = &space->spellings[word];
        int32_t row = batch_rows[word];
        spell(words->data + words->form_start[row], words->data + words->form_end[row], spelt);
        PREFETCH(network->slots + first_slot(spelt->word, network->slot_bits));
    }
    for (int word = 0; word < word_count; word++) {
        space->word_rows[word] = row_of(network, space->spellings[word].word);
        PREFETCH(network->rows + space->word_rows[word] * FC_WIDTH);
    }
    for (int word = 0; word < word_count; word++) {
        uint32_t spacing = '0' + spacing_of(words->flags[batch_rows[word]]);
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

/* Finds what the words bring to the first layer's gates. Only those that the cache lacks are multiplied. */
TARGET static void FOR_ISA(first_products)(const fc_network *network, matrices *next, const fc_words *words,
                                           workspace *space) {
    space->new_count = 0;
    for (int word = 0; word < space->words; word++) {
        space->keys[word] = cache_key_of(words, space->rows[word]);
        PREFETCH(&space->cache.keys[cache_slot(space->keys[word])]);
    }
    for (int word = 0; word < space->words; word++) {
        cache_key key = space->keys[word];
        if (is_cached(&space->cache, key)) {
            space->products[word] = space->cache.products[cache_slot(key)];
        } else {
            space->products[word] = space->gates[space->new_count];
            space->new_keys[space->new_count] = key;
            space->new_rows[space->new_count++] = space->rows[word];
        }
    }
    FOR_ISA(embed)(network, words, space->new_rows, space->new_count, space);
    FOR_ISA(multiply)(next, space, FC_WIDTH, space->new_count, space->gates, 2 * FC_GATES);
}

/* One direction of one LSTM. Above the first layer, a state is the mean of the old and the new.
 *
 * The sentences advance in step: each word waits for the one before it, and the processor has the other
 * sentences to work on meanwhile. */
TARGET static void FOR_ISA(recur)(const fc_tile *tiles, bool backward, bool is_first, workspace *space) {
    int current[GROUP_SIZE], going = space->sentences;
    memset(space->cells, 0, (size_t)going * sizeof *space->cells);
    for (int step = 0; step < space->group[0].count; step++) {
        while (space->group[going - 1].count <= step) going--;
        for (int at = 0; at < going; at++) {
            const sentence *own = &space->group[at];
            current[at] = own->first + (backward ? own->count - 1 - step : step);
            const int16_t *products = space->products[current[at]] + backward * FC_GATES;
            int16_t *gates = space->step_gates[at];
            if (step == 0) memcpy(gates, products, sizeof *space->step_gates);
            if (step + 1 < own->count)
                prefetch_gates(space->products[current[at] + (backward ? -1 : 1)] + backward * FC_GATES);
            for (int i = 0; step && i < FC_GATES; i += FC_WIDTH)
                FOR_ISA(apply_tile)(tiles + i / FC_WIDTH, space->previous[at], products + i, gates + i);
        }
        for (int at = 0; at < going; at++) {
            int16_t *gates = space->step_gates[at], *cells = space->cells[at];
            for (int i = 0; i < FC_WIDTH; i += SHORTS)
                store(cells + i, FOR_ISA(next_cell)(load(cells + i), gates + i, gates + FC_WIDTH + i));
        }
        for (int at = 0; at < going; at++) {
            int16_t *output_gates = space->step_gates[at] + 2 * FC_WIDTH;
            int16_t *states = space->states[current[at]] + backward * FC_WIDTH;
            for (int i = 0; i < FC_WIDTH; i += SHORTS) {
                shorts cell = load(space->cells[at] + i);
                shorts state = times(FOR_ISA(gate)(output_gates + i), FOR_ISA(squash_cell)(cell));
                FOR_ISA(store_input)(space->previous[at] + i, state);
                store(states + i,
                      is_first ? state : add(shift_down(load(states + i), 1), shift_down(state, 1)));
            }
        }
    }
}

/* Makes the states the inputs of the next matrix, and returns their width. */
TARGET static int FOR_ISA(pass_on)(const fc_network *network, matrices *next, workspace *space) {
    for (int word = 0; word < space->words; word++)
        for (int i = 0; i < 2 * FC_WIDTH; i += SHORTS)
            FOR_ISA(store_input)(space->inputs[word] + i, load(space->states[word] + i));
    if (!network->has_bottlenecks) return 2 * FC_WIDTH;
    FOR_ISA(multiply)(next, space, 2 * FC_WIDTH, space->words, space->gates, FC_WIDTH);
    for (int word = 0; word < space->words; word++)
        for (int i = 0; i < FC_WIDTH; i += SHORTS)
            FOR_ISA(store_input)(space->inputs[word] + i,
                                 FOR_ISA(tanh)(load(space->gates[word] + i), SCORE_POINT));
    return FC_WIDTH;
}

TARGET static void FOR_ISA(encode)(const fc_network *network, matrices *next, const fc_words *words,
                                   workspace *space) {
    FOR_ISA(first_products)(network, next, words, space);
    for (int layer = 0; layer < network->layers; layer++) {
        for (int backward = 0; backward < 2; backward++, next->tile += FC_GATES / FC_WIDTH)
            FOR_ISA(recur)(next->tile, backward, layer == 0, space);
        if (layer == 0) keep_new_words(space);
        int width = FOR_ISA(pass_on)(network, next, space);
        if (layer + 1 < network->layers)
            FOR_ISA(multiply)(next, space, width, space->words, space->gates, 2 * FC_GATES);
        else
            FOR_ISA(multiply)(next, space, width, space->words, space->outputs, FC_OUTPUTS);
    }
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
TARGET static void FOR_ISA(attach)(const sentence *own, workspace *space) {
    const int count = space->count = own->count;
    space->stride = count + MOST_LANES;
    for (int word = 0; word < count; word++) {
        const int16_t *outputs = space->outputs[own->first + word];
        const uint8_t *classes = space->distance_class + FC_CHUNK - word;
        int32_t *arcs = space->arcs + word * space->stride, best = INT32_MIN;
        for (int head = 0; head < count; head += INTS)
            FOR_ISA(store_ints)(arcs + head,
                                FOR_ISA(dot_products)(outputs + FC_ARC_DEPENDENT,
                                                      space->outputs[own->first + head] + FC_ARC_HEAD,
                                                      FC_OUTPUTS));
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

/* Writes a sentence's heads into the batch, and makes each of its arcs an input of the labeller. */
TARGET static void FOR_ISA(take_arcs)(const sentence *own, const fc_words *words, workspace *space) {
    for (int word = 0; word < own->count; word++) {
        int head = space->heads[word];
        const int16_t *below = space->outputs[own->first + word] + FC_LABEL_DEPENDENT;
        const int16_t *above = space->outputs[own->first + head] + FC_LABEL_HEAD;
        words->head[own->row + word] = head == word ? -1 : own->row + head;
        for (int i = 0; i < FC_WIDTH; i += SHORTS) /* tanh of the mean */
            FOR_ISA(store_input)(space->inputs[own->first + word] + i,
                                 FOR_ISA(tanh)(add(load(below + i), load(above + i)), SCORE_POINT + 1));
    }
}

TARGET static void FOR_ISA(label)(matrices *next, const fc_words *words, workspace *space) {
    FOR_ISA(multiply)(next, space, FC_WIDTH, space->words, space->gates, FC_WIDTH);
    for (int word = 0; word < space->words; word++)
        space->gates[word][REL_ROOT] = INT16_MIN; /* REL_DEP comes before it, and so wins a tie */
    for (int word = 0; word < space->words; word++) {
        int32_t row = space->rows[word];
        words->rel[row] =
            (uint8_t)(words->head[row] < 0 ? REL_ROOT : best_of(space->gates[word], REL_PUNCT + 1));
    }
}

TARGET static void FOR_ISA(tag)(const fc_network *network, const sentence *own, const fc_words *words,
                                workspace *space) {
    int16_t (*outputs)[FC_OUTPUTS] = space->outputs + own->first;
    uint8_t names[FC_CHUNK];
    bool is_sound = true;
    for (int word = 0, before = 0; word < own->count; before = names[word++]) {
        int name = names[word] = (uint8_t)best_of(outputs[word] + FC_NAMES, NAME_TAGS);
        is_sound &= !continues_name(name) || before == name || before == name - 1;
    }
    if (!is_sound) mend_names(outputs, own->count, names);
    for (int word = 0; word < own->count; word++) {
        int tag = best_of(outputs[word] + FC_TAGS, FC_WIDTH);
        words->pos[own->row + word] = network->tag_pos[tag];
        words->ner[own->row + word] = (uint8_t)((names[word] + 1) / 2);
        words->flags[own->row + word] |= network->tag_flags[tag] | names[word] % 2 * FLAG_NAME_START |
                                         (outputs[word][FC_EZAFE] > 0) * FLAG_EZAFE;
    }
}

/* Makes a tree of each sentence of the group. */
TARGET static void FOR_ISA(parse)(const fc_network *network, const fc_words *words, workspace *space) {
    matrices next = {network->tiles, network->biases};
    FOR_ISA(encode)(network, &next, words, space);
    for (const sentence *own = space->group; own < space->group + space->sentences; own++) {
        FOR_ISA(attach)(own, space);
        FOR_ISA(take_arcs)(own, words, space);
        FOR_ISA(tag)(network, own, words, space);
    }
    FOR_ISA(label)(&next, words, space);
}
