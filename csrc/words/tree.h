/* One sentence's words and arcs, between the parser and a Batch. */
#ifndef FC_TREE_H
#define FC_TREE_H

#include "words/tags.h"

#define FC_MAX_WORDS 20000

/* Sets of tags or labels. */
#define BIT(code) (1ULL << (code))
#define IS(code, set) ((bool)((set) >> (code) & 1))

/* Words are numbered from 1 as in CoNLL-U. Word 0 is the root's head and stays zeroed, so no rule tests for
 * it. */
typedef struct {
    int32_t count;
    uint16_t signs; /* the SIGN_ bits of all the labels */
    int32_t head[FC_MAX_WORDS + 1];
    uint64_t key[FC_MAX_WORDS + 1];
    uint16_t flags[FC_MAX_WORDS + 1];
    uint8_t rel[FC_MAX_WORDS + 1], pos[FC_MAX_WORDS + 1], ner[FC_MAX_WORDS + 1];

    /* Working space. */
    int32_t above[FC_MAX_WORDS + 1];
    struct {
        uint64_t below; /* a bit for each label among the word's dependents */
        int16_t next;   /* the next word in its list */
        int16_t link;   /* a dependent that a rule has picked */
        int16_t heir;   /* the word that takes over this one's dependents */
    } notes[FC_MAX_WORDS + 1];
    uint8_t vocabulary_slots[1 << 12];
    struct {
        uint64_t key;
        uint8_t word_class;
    } vocabulary[128];
} fc_tree;

/* A word on a cycle, or 0. Every head must be in range.
 * By pointer jumping: a few passes with no branch beat a walk up from each word. */
static inline int32_t fc_find_cycle(fc_tree *tree) {
    int32_t *above = tree->above, count = tree->count, word = 1;
    const int32_t *head = tree->head;
    for (int32_t i = 1; i <= count; i++) above[i] = head[head[head[i]]];
    for (int32_t reach = 1; reach <= count; reach *= 3) {
        int32_t unrooted = 0;
        for (int32_t i = 1; i <= count; i++) unrooted |= above[i] = above[above[above[i]]];
        if (!unrooted) return 0;
    }
    while (word <= count && !above[word]) word++;
    return word <= count ? above[word] : 0;
}

/* Writes heads as rows of a Batch, the sentence's first word being `row`, and labels with `root` on roots
 * alone. */
static inline void fc_store_arcs(const fc_tree *tree, int32_t row, int32_t *head, uint8_t *rel) {
    for (int32_t i = 0, count = tree->count; i < count; i++) {
        int32_t above = tree->head[i + 1];
        uint8_t label = tree->rel[i + 1];
        head[i] = (row + above - 1) | -(above == 0);
        rel[i] = label;
        if (FC_UNLIKELY((above == 0) != (label == REL_ROOT))) rel[i] = above ? REL_DEP : REL_ROOT;
    }
}

#endif
