/* A table as it lies in a mapped lexicon file: records in key order, then a directory.
 *
 * Keys are hashes, so their high half spreads them evenly over buckets. The directory holds each bucket's
 * offset and then the end of the last, in five bytes each. Every read is checked against the table's size:
 * bytes that make no sense give wrong counts, never a read out of bounds.
 */
#ifndef FC_STORED_TABLE_H
#define FC_STORED_TABLE_H

#include "lexicon/record.h"

#define FC_OFFSET_SIZE 5

typedef struct {
    const uint8_t *records, *directory;
    size_t records_size, buckets, columns;
} fc_stored;

/* False if the sizes do not fit each other. */
bool fc_stored_open(fc_stored *table, const uint8_t *data, size_t size, size_t records_size, size_t columns);

/* Adds each key's counts to its row of `counts`, which is `size` by `columns`. */
void fc_stored_lookup(const fc_stored *table, const uint64_t *keys, size_t size, uint64_t *counts);

/* Adds each key's counts times `weights` (`columns` by `width`) to its row of `out` (`size` by `width`). */
void fc_stored_project(const fc_stored *table, const uint64_t *keys, size_t size, const float *weights, size_t width,
                       float *out);

#endif
