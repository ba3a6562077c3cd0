/* The field scanner: where the tabs and line ends are, 64 bytes at a time. */
#ifndef FC_SCAN_H
#define FC_SCAN_H

#include <stdbool.h>

#include "simd/portable.h"

/* This many bytes, of any value, must be readable past the end of the data. */
#define FC_PADDING 128
/* An index's arrays need an entry for each byte scanned, and this many more. */
#define FC_INDEX_SLACK 192

typedef struct {
    uint32_t *separators; /* offsets of tabs and line feeds */
    uint32_t *newlines;   /* offsets of line feeds */
    size_t separator_count, newline_count;
    bool is_utf8;
} fc_index;

typedef struct {
    uint32_t lines;
    uint32_t words; /* lines that open with digits and a tab */
} fc_tally;

typedef struct {
    /* Indexes data[start:end]. A character that begins there may run on to data[size - 1]. */
    void (*index)(const uint8_t *data, size_t start, size_t end, size_t size, fc_index *index);
    /* Passes over lines that open with a digit, from the line at `start`, and adds them to `tally`.
     * Returns the start of the first other line, or `end`. */
    size_t (*skip_numbered)(const uint8_t *data, size_t start, size_t end, fc_tally *tally);
} fc_scanner;

extern const fc_scanner fc_portable_scanner;

/* The fastest scanner that this processor runs. */
const fc_scanner *fc_best_scanner(void);

#endif
