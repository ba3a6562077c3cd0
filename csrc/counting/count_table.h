/* The table that counting fills: open addressing, with a slot for each key and column that has a count.
 * Most nouns are seen in one pattern with one gender, so a slot with all forty counts would be nearly empty.
 */
#ifndef FC_COUNT_TABLE_H
#define FC_COUNT_TABLE_H

#include "lexicon/record.h"

typedef struct {
    uint64_t key;
    uint64_t count; /* 0 in an empty slot */
    uint64_t place; /* the spelling's offset, above a byte for the column */
} fc_slot;

/* All zeros is an empty table. */
typedef struct {
    fc_slot *slots;
    size_t capacity, used;
    uint8_t *spellings; /* each a varint length and its bytes */
    size_t spellings_capacity, spellings_used;
    bool out_of_memory; /* a count was lost: the owner must look before it uses the table */
} fc_table;

/* Keeps `text`, of at most FC_MAX_TEXT bytes, as the key's spelling, folded and with single spaces. */
void fc_table_add(fc_table *table, uint64_t key, size_t column, uint64_t count, const uint8_t *text, size_t length);

/* Bytes held. */
size_t fc_table_size(const fc_table *table);

/* Sorts the slots by key, in place. After that the table can only be written and cleared. */
void fc_table_sort(fc_table *table);

/* Writes as many records as surely fit, from slot `*next` on, and returns their size: 0 at the end. */
size_t fc_table_write(const fc_table *table, size_t *next, uint8_t *out, size_t room);

void fc_table_clear(fc_table *table);

#endif
