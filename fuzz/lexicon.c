// sources: csrc/lexicon/stored_table.c csrc/counting/count_table.c
/* The native half of the lexicon loader, given tables whose checksum is right and whose bytes are not.
 * The input is a byte for the number of columns, two for the size of the records, and a table. */
#include <stdlib.h>

#include "counting/count_table.h"
#include "lexicon/stored_table.h"

#define KEYS 40 /* more than one group of lookups */
#define WIDTH 2

static void look_up(const fc_stored *table, const uint64_t *keys, size_t size) {
    static const float weights[FC_MAX_COLUMNS * WIDTH] = {1, 2, 3};
    uint64_t *counts = calloc(size * table->columns, sizeof *counts);
    float *projected = calloc(size * WIDTH, sizeof *projected);
    fc_stored_lookup(table, keys, size, counts);
    fc_stored_project(table, keys, size, weights, WIDTH, projected);
    free(counts);
    free(projected);
}

/* What a table writes must read back, in key order. */
static void check_written(fc_table *counts, size_t columns) {
    uint8_t *out = malloc(FC_MAX_RECORD);
    size_t next = 0, size;
    uint64_t previous = 0;
    fc_table_sort(counts);
    for (bool first = true; (size = fc_table_write(counts, &next, out, FC_MAX_RECORD)); first = false) {
        fc_record record;
        fc_row row;
        fc_row_start(&row, 0);
        if (!fc_get_record(out, out + size, &record) || !fc_row_add_record(&row, &record, columns)) abort();
        if (record.end != out + size || (!first && record.key <= previous)) abort();
        previous = record.key;
    }
    fc_table_clear(counts);
    free(out);
}

/* Reads the records in order, as merging does, and returns how many keys it has added to `keys`. */
static size_t walk(const fc_stored *table, uint64_t *keys, size_t room) {
    uint8_t *out = malloc(FC_MAX_RECORD);
    fc_table counts = {0};
    fc_record record;
    size_t size = 0;
    for (const uint8_t *at = table->records; fc_get_record(at, table->directory, &record); at = record.end) {
        fc_row row;
        if (size < room) keys[size++] = record.key;
        fc_row_start(&row, record.key);
        if (!fc_row_add_record(&row, &record, table->columns)) break;
        fc_put_row(out, &row);
        fc_table_add(&counts, row.key, size % table->columns, fc_row_total(&row), row.spelling, row.length);
    }
    check_written(&counts, table->columns);
    free(out);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fc_stored table;
    uint64_t keys[KEYS] = {0, UINT64_MAX, UINT64_MAX / 2};
    if (size < 3 || !fc_stored_open(&table, data + 3, size - 3, data[1] | (size_t)data[2] << 8, data[0])) return 0;
    look_up(&table, keys, 3 + walk(&table, keys + 3, KEYS - 3));
    return 0;
}
