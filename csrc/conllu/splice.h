/* The CorefUD writer: a block's own bytes, with its old coreference annotation out and the new one in. */
#ifndef FC_SPLICE_H
#define FC_SPLICE_H

#include "conllu/conllu.h"

/* Rows of the batch. Mentions are ordered by `first`, longer ones first; they nest and never cross. */
typedef struct {
    int64_t entity;
    int32_t first, last, head;
    int32_t enclosing; /* working space */
} fc_mention;

typedef struct {
    const uint8_t *data;
    size_t size, own_start;
    fc_columns columns;
    uint64_t first_document; /* documents in the output before the batch's first */
    size_t lead_in;          /* sentences, in which no mention may lie */
    const fc_batch *batch;   /* of it, only `form_end` and what describes sentences and documents */
    fc_mention *mentions;
    size_t mention_count;
} fc_splice_request;

size_t fc_splice_capacity(const fc_splice_request *request, size_t token_lines);

/* Returns the number of bytes written, or -1 if the mentions are not as described.
 * `old_marks` receives the number of Entity, Bridge and SplitAnte items that were taken out. */
ptrdiff_t fc_splice(const fc_splice_request *request, uint8_t *out, size_t *old_marks);

#endif
