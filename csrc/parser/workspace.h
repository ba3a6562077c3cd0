/* What is known of the sentence at hand. */
#ifndef FC_WORKSPACE_H
#define FC_WORKSPACE_H

#include "parser/spelling.h"

#define MOST_LANES 8 /* 32-bit ones: vector loops run this far past a row's end */
#define CHART_SIZE (FC_CHUNK * (FC_CHUNK + MOST_LANES))
#define NAME_TAGS (FC_EZAFE - FC_NAMES)

typedef struct {
    int16_t states[FC_CHUNK][2 * FC_WIDTH]; /* Q15 */
    uint8_t inputs[FC_CHUNK][2 * FC_WIDTH]; /* the same, as a tile takes them */
    int16_t gates[FC_CHUNK][FC_GATES];      /* Q8; at the end, the scores of relations */
    int16_t outputs[FC_CHUNK + MOST_LANES][FC_OUTPUTS];

    int count, stride;        /* words, and the length of a row of the tables below */
    int32_t arcs[CHART_SIZE]; /* Q8, by dependent and head; the diagonal is for the root */
    /* Eisner's spans by width and first word, headed by their first word (right) or their last (left). */
    int32_t complete_right[CHART_SIZE], complete_left[CHART_SIZE], open_right[CHART_SIZE],
        open_left[CHART_SIZE];
    int32_t heads[FC_CHUNK]; /* the root is its own head */

    spelling spellings[FC_CHUNK];
    uint32_t word_rows[FC_CHUNK];
    uint8_t distance_class[2 * FC_CHUNK]; /* by FC_CHUNK + head - dependent */
} workspace;

#endif
