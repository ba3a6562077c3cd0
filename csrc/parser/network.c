#include "parser/network.h"

#include <stdlib.h>

#include "parser/decode.h"
#include "simd/scan.h"
#include "words/tags.h"

/* Bits after the point. */
#define ROW_POINT 5
#define SCORE_POINT 8
#define TILE_SHIFT (22 - SCORE_POINT)
#define ARC_SHIFT (SCORE_POINT + 2) /* an arc scores a quarter of the dot product */
#define Q15(fraction) ((int16_t)((fraction) * 32768))
#define INPUT_ZERO 64
#define CACHE_LINE 64

#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

/* The weights that are next in turn. */
typedef struct {
    const fc_tile *tile;
    const int16_t *bias;
} matrices;

typedef void parser(const fc_network *, const fc_words *, int32_t, workspace *);

#include "parser/lanes_portable.h"
#include "parser/network_loops.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include "parser/lanes_avx2.h"
#include "parser/network_loops.h"

static parser *best_parser(void) {
    return fc_best_scanner() == &fc_portable_scanner ? parse_portable : parse_avx2;
}
#else
static parser *best_parser(void) { return parse_portable; }
#endif

void fc_index_features(const uint64_t *keys, size_t count, uint64_t *slots, int slot_bits) {
    size_t mask = ((size_t)1 << slot_bits) - 1;
    for (size_t row = 1; row < count; row++) {
        size_t at = first_slot(keys[row], slot_bits);
        while (slots[at]) at = (at + 1) & mask;
        slots[at] = (keys[row] & ~ROW_MASK) | row;
    }
}

/* Class 0 is the root's, 1 to 15 are for heads ever further to the right, and 17 to 31 to the left. */
static void classify_distances(uint8_t *classes) {
    static const int steps[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 25, 35, 50, FC_CHUNK};
    for (int distance = 0, class = 0; distance < FC_CHUNK; distance++) {
        class += distance == steps[class];
        classes[FC_CHUNK - distance] = (uint8_t)(class + sizeof steps / sizeof *steps);
        classes[FC_CHUNK + distance] = (uint8_t)class;
    }
}

/* Hangs the roots of a long sentence's later pieces on that of the first. */
static void join_pieces(const fc_words *words, int32_t first, int32_t end) {
    int32_t root = first;
    while (words->head[root] >= 0) root++;
    for (int32_t row = root + 1; row < end; row++)
        if (words->head[row] < 0) words->head[row] = root, words->rel[row] = REL_PARATAXIS;
}

bool fc_annotate(const fc_network *network, const fc_words *words, bool portable, int16_t *outputs) {
    parser *parse = portable ? parse_portable : best_parser();
    uint8_t *memory = malloc(sizeof(workspace) + CACHE_LINE);
    if (!memory) return false;
    workspace *space = (workspace *)(memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    classify_distances(space->distance_class);
    for (size_t sentence = 0; sentence < words->sentence_count; sentence++) {
        int32_t first = words->sentence_starts[sentence], end = words->sentence_starts[sentence + 1];
        for (int32_t row = first; row < end; row += space->count) {
            int32_t pieces = (end - row - 1) / FC_CHUNK + 1;
            space->count = (end - row) / pieces;
            parse(network, words, row, space);
            if (outputs)
                memcpy(outputs + (size_t)row * FC_OUTPUTS, space->outputs,
                       space->count * sizeof *space->outputs);
        }
        if (end - first > FC_CHUNK) join_pieces(words, first, end);
    }
    free(memory);
    return true;
}
