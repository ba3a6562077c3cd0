#include "lexicon/stored_table.h"

#define GROUP 32 /* keys whose cache misses overlap */

bool fc_stored_open(fc_stored *table, const uint8_t *data, size_t size, size_t records_size, size_t columns) {
    if (records_size > size || columns == 0 || columns > FC_MAX_COLUMNS) return false;
    size_t offsets = (size - records_size) / FC_OFFSET_SIZE;
    if (offsets < 2 || offsets > UINT32_MAX || records_size + offsets * FC_OFFSET_SIZE != size) return false;
    *table = (fc_stored){data, data + records_size, records_size, offsets - 1, columns};
    return true;
}

FC_INLINE const uint8_t *bucket_of(const fc_stored *table, uint64_t key) {
    return table->directory + ((key >> 32) * table->buckets >> 32) * FC_OFFSET_SIZE;
}

FC_INLINE const uint8_t *records_at(const fc_stored *table, uint64_t offset) {
    return table->records + (offset < table->records_size ? offset : table->records_size);
}

/* Finds the records of at most GROUP keys; a key that is absent gets a null body. A lookup is two dependent
 * cache misses, so each is started for the whole group before any is waited for. */
static void find_group(const fc_stored *table, const uint64_t *keys, size_t size, fc_record *found) {
    for (size_t i = 0; i < size; i++) FC_PREFETCH(bucket_of(table, keys[i]));
    for (size_t i = 0; i < size; i++) {
        const uint8_t *bucket = bucket_of(table, keys[i]); /* two offsets: ten bytes */
        found[i].body = records_at(table, fc_load(bucket) & 0xFFFFFFFFFF);
        found[i].end = records_at(table, fc_load(bucket + 2) >> 24);
        FC_PREFETCH(found[i].body);
        FC_PREFETCH(found[i].end);
    }
    for (size_t i = 0; i < size; i++) {
        const uint8_t *at = found[i].body, *end = found[i].end;
        fc_record record;
        found[i].body = NULL;
        for (; fc_get_record(at, end, &record); at = record.end) {
            if (record.key < keys[i]) continue;
            if (record.key == keys[i]) found[i] = record;
            break;
        }
    }
}

void fc_stored_lookup(const fc_stored *table, const uint64_t *keys, size_t size, uint64_t *counts) {
    fc_record found[GROUP];
    for (size_t i = 0; i < size; i++, counts += table->columns) {
        if (i % GROUP == 0) find_group(table, keys + i, size - i < GROUP ? size - i : GROUP, found);
        const uint8_t *at = found[i % GROUP].body, *end = found[i % GROUP].end;
        size_t column;
        uint64_t count;
        for (size_t cells = at ? *at++ : 0; cells && fc_get_cell(&at, end, table->columns, &column, &count); cells--)
            counts[column] = fc_sum(counts[column], count);
    }
}

void fc_stored_project(const fc_stored *table, const uint64_t *keys, size_t size, const float *weights, size_t width,
                       float *out) {
    fc_record found[GROUP];
    for (size_t i = 0; i < size; i++, out += width) {
        if (i % GROUP == 0) find_group(table, keys + i, size - i < GROUP ? size - i : GROUP, found);
        const uint8_t *at = found[i % GROUP].body, *end = found[i % GROUP].end;
        size_t column;
        uint64_t count;
        for (size_t cells = at ? *at++ : 0; cells && fc_get_cell(&at, end, table->columns, &column, &count); cells--)
            for (size_t j = 0; j < width; j++) out[j] += (float)count * weights[column * width + j];
    }
}
