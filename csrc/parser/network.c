#include "parser/network.h"

#include "parser/decode.h"
#include "words/tags.h"

#define ROW_POINT 5 /* bits after the point */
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

FC_INLINE void prefetch_gates(const int16_t *gates) {
    for (size_t i = 0; i < FC_GATES; i += CACHE_LINE / sizeof *gates) PREFETCH(gates + i);
}

/* Only after the first layer, since a new word may take the slot of one that the layer reads. */
static void keep_new_words(workspace *space) {
    for (int i = 0; i < space->new_count; i++) {
        size_t slot = cache_slot(space->new_keys[i]);
        space->cache.keys[slot] = space->new_keys[i];
        memcpy(space->cache.products[slot], space->gates[i], sizeof *space->gates);
    }
    for (int word = 0; word < space->words; word++) space->products[word] = space->gates[word];
}

typedef void parser(const fc_network *, const fc_words *, workspace *);

#define FC_LOOPS "parser/network_loops.h"
#include "tiles/each_isa.h"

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

static void make_flat(const fc_words *words, int32_t first, int32_t end) {
    for (int32_t row = first; row < end; row++) {
        words->head[row] = row == first ? -1 : first;
        words->rel[row] = row == first ? REL_ROOT : REL_DEP;
        words->pos[row] = POS_X;
        words->ner[row] = NER_NONE;
    }
}

static void add_to_group(workspace *space, int32_t row, int count) {
    int at = space->sentences++;
    for (; at && space->group[at - 1].count < count; at--) space->group[at] = space->group[at - 1];
    space->group[at] = (sentence){row, space->words, count};
    for (int i = 0; i < count; i++) space->rows[space->words++] = row + i;
}

static void parse_group(parser *parse, const fc_network *network, const fc_words *words, workspace *space,
                        int16_t *outputs) {
    parse(network, words, space);
    for (int word = 0; outputs && word < space->words; word++)
        memcpy(outputs + (size_t)space->rows[word] * FC_OUTPUTS, space->outputs[word],
               sizeof *space->outputs);
    space->sentences = space->words = 0;
}

size_t fc_workspace_size(void) { return sizeof(workspace) + CACHE_LINE; }

void fc_annotate(const fc_network *network, const fc_words *words, void *workspace_memory, bool portable,
                 int16_t *outputs) {
    parser *parse = portable ? parse_portable : BEST_ISA(parse);
    uint8_t *memory = workspace_memory;
    workspace *space = (workspace *)(memory + CACHE_LINE - (uintptr_t)memory % CACHE_LINE);
    classify_distances(space->distance_class);
    for (size_t number = 0; number < words->sentence_count; number++) {
        int32_t first = words->sentence_starts[number], end = words->sentence_starts[number + 1];
        if (words->is_wanted && !words->is_wanted[number]) {
            make_flat(words, first, end);
            continue;
        }
        for (int32_t row = first, count; row < end; row += count) {
            int32_t pieces = (end - row - 1) / FC_CHUNK + 1;
            count = (end - row) / pieces;
            if (space->sentences == GROUP_SIZE || space->words + count > FC_CHUNK)
                parse_group(parse, network, words, space, outputs);
            add_to_group(space, row, count);
        }
        if (end - first > FC_CHUNK) {
            parse_group(parse, network, words, space, outputs);
            join_pieces(words, first, end);
        }
    }
    if (space->words) parse_group(parse, network, words, space, outputs);
}
