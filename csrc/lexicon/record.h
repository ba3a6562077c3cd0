/* A record: one key's counts and spelling, as lexicon files and spilled runs hold them.
 *
 *     key (8 bytes)  size of the rest (varint)  number of cells (1 byte)  cells  spelling
 *
 * Most counts are zero and have no cell. A cell is a byte, with the column in its low six bits and a count
 * of 1 to 3 in its high two; where those are zero, the count follows as a varint.
 *
 * The readers trust nothing, and stay within the `end` that they are given.
 */
#ifndef FC_RECORD_H
#define FC_RECORD_H

#include <stdbool.h>

#include "simd/portable.h"

#ifdef __GNUC__
#define FC_PREFETCH(address) __builtin_prefetch(address)
#else
#define FC_PREFETCH(address) ((void)(address))
#endif

#define FC_MAX_COLUMNS 64
#define FC_MAX_TEXT 1000                  /* bytes of a noun as it is written */
#define FC_MAX_SPELLING (2 * FC_MAX_TEXT) /* and once it is folded */
#define FC_MAX_RECORD (8 + 10 + 1 + 11 * FC_MAX_COLUMNS + FC_MAX_SPELLING)

typedef struct {
    uint64_t key;
    const uint8_t *body, *end;
} fc_record;

/* A record unpacked, or the sum of several. */
typedef struct {
    uint64_t key;
    uint64_t present; /* a bit for each column; the other counts are undefined */
    uint64_t counts[FC_MAX_COLUMNS];
    const uint8_t *spelling;
    size_t length;
} fc_row;

/* Counts stop at the largest number and never wrap. */
FC_INLINE uint64_t fc_sum(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

FC_INLINE uint8_t *fc_put_varint(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *out++ = (uint8_t)(value | 0x80);
    *out = (uint8_t)value;
    return out + 1;
}

FC_INLINE bool fc_get_varint(const uint8_t **at, const uint8_t *end, uint64_t *value) {
    *value = 0;
    for (unsigned shift = 0; shift < 64 && *at < end; shift += 7) {
        uint8_t byte = *(*at)++;
        *value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return true;
    }
    return false;
}

/* False unless a whole record starts at `at`. */
FC_INLINE bool fc_get_record(const uint8_t *at, const uint8_t *end, fc_record *record) {
    uint64_t size;
    if (end - at < 8) return false;
    record->key = fc_load(at);
    at += 8;
    if (!fc_get_varint(&at, end, &size) || size == 0 || size > (uint64_t)(end - at)) return false;
    record->body = at;
    record->end = at + size;
    return true;
}

FC_INLINE bool fc_get_cell(const uint8_t **at, const uint8_t *end, size_t columns, size_t *column,
                           uint64_t *count) {
    if (*at == end) return false;
    uint8_t byte = *(*at)++;
    *column = byte & 0x3F;
    *count = byte >> 6;
    return *column < columns && (*count || fc_get_varint(at, end, count));
}

FC_INLINE void fc_row_start(fc_row *row, uint64_t key) {
    row->key = key;
    row->present = 0;
    row->length = 0;
}

FC_INLINE void fc_row_add(fc_row *row, size_t column, uint64_t count) {
    row->counts[column] = fc_sum(row->present >> column & 1 ? row->counts[column] : 0, count);
    row->present |= (uint64_t)1 << column;
}

/* False if the record is malformed. The row's spelling then points into the record. */
static inline bool fc_row_add_record(fc_row *row, const fc_record *record, size_t columns) {
    const uint8_t *at = record->body;
    for (size_t cells = *at++; cells; cells--) {
        size_t column;
        uint64_t count;
        if (!fc_get_cell(&at, record->end, columns, &column, &count)) return false;
        fc_row_add(row, column, count);
    }
    row->spelling = at;
    row->length = (size_t)(record->end - at);
    return row->length <= FC_MAX_SPELLING;
}

static inline uint64_t fc_row_total(const fc_row *row) {
    uint64_t total = 0;
    for (uint64_t left = row->present; left; left &= left - 1) total = fc_sum(total, row->counts[fc_lowest_bit(left)]);
    return total;
}

/* Adds the row to an array with a count for every column. */
static inline void fc_row_add_to(const fc_row *row, uint64_t *counts) {
    for (uint64_t left = row->present; left; left &= left - 1) {
        size_t column = fc_lowest_bit(left);
        counts[column] = fc_sum(counts[column], row->counts[column]);
    }
}

/* Writes at most FC_MAX_RECORD bytes, and returns their end. */
static inline uint8_t *fc_put_row(uint8_t *out, const fc_row *row) {
    uint8_t body[1 + 11 * FC_MAX_COLUMNS], *at = body + 1;
    body[0] = 0;
    for (uint64_t left = row->present; left; left &= left - 1, body[0]++) {
        size_t column = fc_lowest_bit(left);
        uint64_t count = row->counts[column], small = count <= 3 ? count : 0;
        *at++ = (uint8_t)(small << 6 | column);
        if (!small) at = fc_put_varint(at, count);
    }
    size_t size = (size_t)(at - body);
    for (unsigned shift = 0; shift < 64; shift += 8) *out++ = (uint8_t)(row->key >> shift);
    out = fc_put_varint(out, size + row->length);
    memcpy(out, body, size);
    if (row->length) memcpy(out + size, row->spelling, row->length);
    return out + size + row->length;
}

#endif
