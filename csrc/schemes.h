/* spaCy's English labels, Stanford's basic dependencies and UD v1 become UD v2, a sentence at a time. */
#ifndef FC_SCHEMES_H
#define FC_SCHEMES_H

#include "tags.h"

#define FC_MAX_WORDS 20000

/* Words are numbered from 1 as in CoNLL-U. Word 0 is the root's head, so that no rule needs a test for it. */
typedef struct {
    int32_t count;
    uint16_t signs; /* the SIGN_ bits of all the labels */
    int32_t head[FC_MAX_WORDS + 1];
    uint64_t key[FC_MAX_WORDS + 1];
    uint16_t flags[FC_MAX_WORDS + 1];
    uint8_t rel[FC_MAX_WORDS + 1], pos[FC_MAX_WORDS + 1], ner[FC_MAX_WORDS + 1];

    /* Working space. */
    uint64_t below[FC_MAX_WORDS + 1]; /* a bit for each label among the word's dependents */
    int32_t heir[FC_MAX_WORDS + 1];   /* the word that takes over this one's dependents */
    int32_t link[FC_MAX_WORDS + 1];
    int32_t chosen[FC_MAX_WORDS + 1];
    struct {
        uint64_t key;
        uint8_t word_class;
    } vocabulary[256];
} fc_tree;

/* Prepares a zeroed tree for any number of sentences. */
void fc_init_tree(fc_tree *tree);

/* A word on a cycle, or 0. Every head must be in range. */
int32_t fc_find_cycle(fc_tree *tree);

/* Rewrites `head` and `rel` of a sentence with no cycle. Its own labels alone tell its scheme. */
void fc_to_ud(fc_tree *tree);

/* Writes heads as rows of a Batch, the sentence's first word being `row`, and labels with `root` on roots alone. */
void fc_store_arcs(const fc_tree *tree, int32_t row, int32_t *head, uint8_t *rel);

#endif
