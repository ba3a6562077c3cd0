/* spaCy's English labels, Stanford's basic dependencies and UD v1 become UD v2, a sentence at a time. */
#ifndef FC_SCHEMES_H
#define FC_SCHEMES_H

#include "words/tree.h"

/* Prepares a zeroed tree for any number of sentences. */
void fc_init_tree(fc_tree *tree);

/* Whether a key is that of a form of "be". */
bool fc_is_be(const fc_tree *tree, uint64_t key);

/* Rewrites `head` and `rel` of a sentence with no cycle. Its own labels alone tell its scheme. */
void fc_to_ud(fc_tree *tree);

#endif
