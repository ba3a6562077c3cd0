/* The tagger and parser: a word's features add up to an embedding, stacked bidirectional LSTMs read the
 * sentence, and one matrix turns each word's state into the scores of its tags, names and arcs. A bottleneck
 * may follow each layer: a matrix and a tanh that leave half as many numbers.
 *
 * It runs in integers: see tiles/tile.h. recipes/parser/model.py is the same network in floating point. */
#ifndef FC_NETWORK_H
#define FC_NETWORK_H

#include <stdbool.h>

#include "tiles/tile.h"

/* An embedding, an LSTM's state, and an arc's and a label's vectors each have FC_WIDTH numbers. */
#define FC_GATES (3 * FC_WIDTH) /* forget, candidate, output; the input gate is one minus the first */
#define FC_CHUNK 256            /* a longer sentence is parsed in pieces */
#define FC_ROW_BITS 20          /* a feature's number has no more */

/* A word's outputs, in Q8. */
enum {
    FC_TAGS = 0,
    FC_NAMES = 64,
    FC_EZAFE = 85,
    FC_DISTANCES = 96,
    FC_ARC_DEPENDENT = 128,
    FC_ARC_HEAD = 192,
    FC_LABEL_DEPENDENT = 256,
    FC_LABEL_HEAD = 320,
    FC_OUTPUTS = 384,
};

typedef struct {
    const uint64_t *slots; /* see `fc_index_features` */
    int slot_bits;
    const int8_t *rows; /* FC_WIDTH for each feature, in Q5; row 0 stands for any that is unknown */
    /* Matrices in the order of use: for each layer those of the inputs, forward and backward, those of the
     * states, and its bottleneck's; then the outputs' and the labeller's. A matrix's tiles go by output, then
     * by input. */
    const fc_tile *tiles;
    const int16_t *biases; /* in Q8, in the same order; a state's matrix has none */
    int layers;
    bool has_bottlenecks; /* each layer's two states are cut to FC_WIDTH numbers for whatever reads them */
    const uint8_t *tag_pos, *tag_flags; /* what each of the FC_WIDTH tags means */
} fc_network;

/* The columns of a Batch. */
typedef struct {
    const uint8_t *data;
    const uint32_t *form_start, *form_end;
    const int32_t *sentence_starts;
    size_t sentence_count;
    const uint8_t *is_wanted; /* for each sentence, or NULL for all */
    int32_t *head;
    uint8_t *pos, *rel, *ner;
    uint16_t *flags;
} fc_words;

/* Enters features 1 to `count` - 1 in `1 << slot_bits` zeroed slots, which must be more than `count`. */
void fc_index_features(const uint64_t *keys, size_t count, uint64_t *slots, int slot_bits);

/* The bytes of a workspace. It starts as zeros, and serves one network and one thread at a time. It keeps the
 * first layer's products for recent words, which saves time and changes no result. */
size_t fc_workspace_size(void);

/* Fills in tags, names and trees. In a sentence that is not wanted, every word hangs on the first, with no
 * tag and no name. `outputs` is NULL, or gets FC_OUTPUTS for each word that is parsed. */
void fc_annotate(const fc_network *network, const fc_words *words, void *workspace_memory, bool portable,
                 int16_t *outputs);

#endif
