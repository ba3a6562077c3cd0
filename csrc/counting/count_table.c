#include "counting/count_table.h"

#include <stdlib.h>

#include "words/key.h"

#define FIRST_CAPACITY 1024
#define FEW_SLOTS 32 /* sorted by insertion */

static size_t column_of(const fc_slot *slot) { return slot->place & 0xFF; }

/* The slot of this key and column, or the empty one where they belong. */
static fc_slot *probe(fc_slot *slots, size_t capacity, uint64_t key, size_t column) {
    for (size_t i = (size_t)fc_join(key, column);; i++) {
        fc_slot *slot = &slots[i & (capacity - 1)];
        if (slot->count == 0 || (slot->key == key && column_of(slot) == column)) return slot;
    }
}

static bool grow_slots(fc_table *table) {
    size_t capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    fc_slot *slots = calloc(capacity, sizeof *slots);
    if (!slots) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const fc_slot *slot = &table->slots[i];
        if (slot->count) *probe(slots, capacity, slot->key, column_of(slot)) = *slot;
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
    return true;
}

static bool grow_spellings(fc_table *table) {
    size_t capacity = table->spellings_capacity + table->spellings_capacity / 2 + 4 * FC_MAX_SPELLING;
    uint8_t *spellings = realloc(table->spellings, capacity);
    if (!spellings) return false;
    spellings[0] = 0; /* the empty spelling, which all keys without one share */
    table->spellings_used += !table->spellings_used;
    table->spellings = spellings;
    table->spellings_capacity = capacity;
    return true;
}

static bool make_room(fc_table *table) {
    if (4 * table->used >= 3 * table->capacity && !grow_slots(table)) return false;
    return table->spellings_used + 2 + FC_MAX_SPELLING <= table->spellings_capacity || grow_spellings(table);
}

/* All texts with one key get one spelling, so that it does not matter which of them came first. */
static size_t keep_spelling(fc_table *table, const uint8_t *text, size_t length) {
    uint8_t folded[FC_MAX_SPELLING];
    size_t size = fc_fold(text, length, folded), kept = 0, offset = table->spellings_used;
    for (size_t i = 0; i < size; i++)
        if (folded[i] != ' ' || (kept && folded[kept - 1] != ' ')) folded[kept++] = folded[i];
    if (kept && folded[kept - 1] == ' ') kept--;
    uint8_t *out = fc_put_varint(table->spellings + offset, kept);
    memcpy(out, folded, kept);
    table->spellings_used = (size_t)(out + kept - table->spellings);
    return offset;
}

void fc_table_add(fc_table *table, uint64_t key, size_t column, uint64_t count, const uint8_t *text, size_t length) {
    if (count == 0 || length > FC_MAX_TEXT) return;
    if (!make_room(table)) {
        table->out_of_memory = true;
        return;
    }
    fc_slot *slot = probe(table->slots, table->capacity, key, column);
    if (slot->count == 0) {
        slot->key = key;
        slot->place = (uint64_t)(length ? keep_spelling(table, text, length) : 0) << 8 | column;
        table->used++;
    }
    slot->count = fc_sum(slot->count, count);
}

size_t fc_table_size(const fc_table *table) { return table->capacity * sizeof(fc_slot) + table->spellings_capacity; }

static void insertion_sort(fc_slot *slots, size_t size) {
    for (size_t i = 1; i < size; i++) {
        fc_slot slot = slots[i];
        size_t j = i;
        for (; j > 0 && slots[j - 1].key > slot.key; j--) slots[j] = slots[j - 1];
        slots[j] = slot;
    }
}

/* American flag sort on the key's byte at `shift` and those below. It needs no second array. */
static void radix_sort(fc_slot *slots, size_t size, int shift) {
    if (size <= FEW_SLOTS || shift < 0) {
        insertion_sort(slots, size);
        return;
    }
    size_t next[256], ends[256] = {0};
    for (size_t i = 0; i < size; i++) ends[slots[i].key >> shift & 0xFF]++;
    for (size_t byte = 0, start = 0; byte < 256; byte++) {
        next[byte] = start;
        start = ends[byte] += start;
    }
    for (size_t byte = 0, start = 0; byte < 256; start = ends[byte++]) {
        while (next[byte] < ends[byte]) {
            fc_slot slot = slots[next[byte]];
            size_t home = next[slot.key >> shift & 0xFF]++;
            if (home < ends[byte]) continue;
            slots[next[byte]] = slots[home];
            slots[home] = slot;
        }
        radix_sort(slots + start, ends[byte] - start, shift - 8);
    }
}

void fc_table_sort(fc_table *table) {
    for (size_t i = 0, kept = 0; kept < table->used; i++) {
        table->slots[kept] = table->slots[i];
        kept += table->slots[i].count != 0;
    }
    radix_sort(table->slots, table->used, 56);
}

size_t fc_table_write(const fc_table *table, size_t *next, uint8_t *out, size_t room) {
    const fc_slot *slots = table->slots;
    size_t written = 0, i = *next;
    while (i < table->used && room - written >= FC_MAX_RECORD) {
        fc_row row;
        uint64_t length;
        /* The spellings lie in the order in which they were met, which is no order here. */
        if (i + 16 < table->used) FC_PREFETCH(table->spellings + (slots[i + 16].place >> 8));
        fc_row_start(&row, slots[i].key);
        row.spelling = table->spellings + (slots[i].place >> 8);
        fc_get_varint(&row.spelling, table->spellings + table->spellings_used, &length);
        row.length = (size_t)length;
        for (; i < table->used && slots[i].key == row.key; i++) fc_row_add(&row, column_of(&slots[i]), slots[i].count);
        written = (size_t)(fc_put_row(out + written, &row) - out);
    }
    *next = i;
    return written;
}

void fc_table_clear(fc_table *table) {
    free(table->slots);
    free(table->spellings);
    memset(table, 0, sizeof *table);
}
