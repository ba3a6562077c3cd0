/* What is known of the group of sentences at hand, and of the one whose tree is being found. */
#ifndef FC_WORKSPACE_H
#define FC_WORKSPACE_H

#include "parser/spelling.h"
#include "parser/word_cache.h"

#define MOST_LANES 8 /* 32-bit ones: vector loops run this far past a row's end */
#define CHART_SIZE (FC_CHUNK * (FC_CHUNK + MOST_LANES))
#define NAME_TAGS (FC_EZAFE - FC_NAMES)
#define GROUP_SIZE 16 /* sentences, with FC_CHUNK words among them at most */

/* A sentence, or a piece of a long one. */
typedef struct {
    int32_t row; /* of its first word, in the batch */
    int first;   /* the same, in the group */
    int count;
} sentence;

typedef struct {
    int16_t states[FC_CHUNK][2 * FC_WIDTH]; /* Q15, forward and backward */
    uint8_t inputs[FC_CHUNK][2 * FC_WIDTH]; /* of the next matrix */
    int16_t gates[FC_CHUNK][2 * FC_GATES];  /* Q8, forward and backward; also bottlenecks and relations */
    int16_t outputs[FC_CHUNK + MOST_LANES][FC_OUTPUTS];
    int16_t step_gates[GROUP_SIZE][FC_GATES]; /* of each sentence's current word */
    int16_t cells[GROUP_SIZE][FC_WIDTH];
    uint8_t previous[GROUP_SIZE][FC_WIDTH]; /* each sentence's last state, as a tile takes it */
    word_cache cache;

    sentence group[GROUP_SIZE]; /* the longest first */
    int sentences, words;
    int32_t rows[FC_CHUNK];            /* of each word, in the batch */
    const int16_t *products[FC_CHUNK]; /* each word's input times the layer's matrix: in `gates`, or cached */

    cache_key keys[FC_CHUNK], new_keys[FC_CHUNK]; /* of all the words, and of those that the cache lacks */
    int32_t new_rows[FC_CHUNK];
    int new_count;
    spelling spellings[FC_CHUNK];
    uint32_t word_rows[FC_CHUNK];

    int count, stride;        /* the words of one sentence, and the length of a row of the tables below */
    int32_t arcs[CHART_SIZE]; /* Q8, by dependent and head; the diagonal is for the root */
    /* Eisner's spans by width and first word, headed by their first word (right) or their last (left). */
    int32_t complete_right[CHART_SIZE], complete_left[CHART_SIZE], open_right[CHART_SIZE],
        open_left[CHART_SIZE];
    int32_t heads[FC_CHUNK];              /* the root is its own head */
    uint8_t distance_class[2 * FC_CHUNK]; /* by FC_CHUNK + head - dependent */
} workspace;

#endif
