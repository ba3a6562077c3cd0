// sources: csrc/simd/scan.c
/* Holds the vector scanner and the portable one equal to a byte-by-byte reading, and the two key functions
 * equal. */
#include <assert.h>
#include <stdlib.h>

#include "words/key.h"
#include "simd/scan.h"

static void check_index(const fc_scanner *scanner, const uint8_t *data, size_t start, size_t end,
                        size_t size) {
    size_t room = (end - start + FC_INDEX_SLACK) * sizeof(uint32_t), separators = 0, newlines = 0, length = 1;
    fc_index index = {.separators = malloc(room), .newlines = malloc(room)};
    uint32_t code;
    scanner->index(data, start, end, size, &index);
    for (size_t at = start; at < end; at++) {
        if (data[at] == '\t' || data[at] == '\n') assert(index.separators[separators++] == at);
        if (data[at] == '\n') assert(index.newlines[newlines++] == at);
    }
    for (size_t at = start; at < end && length; at += length) length = fc_decode(data + at, size - at, &code);
    assert(index.separator_count == separators && index.newline_count == newlines);
    assert(index.is_utf8 == (length > 0));
    free(index.separators);
    free(index.newlines);
}

static bool is_digit(uint8_t byte) { return byte >= '0' && byte <= '9'; }

static void check_skip(const fc_scanner *scanner, const uint8_t *data, size_t start, size_t end) {
    fc_tally tally = {0}, expected = {0};
    size_t at = start;
    while (at < end && is_digit(data[at])) {
        while (at < end && is_digit(data[at])) at++;
        expected.lines++;
        expected.words += at < end && data[at] == '\t';
        while (at < end && data[at++] != '\n') {}
    }
    assert(scanner->skip_numbered(data, start, end, &tally) == at);
    assert(tally.lines == expected.lines && tally.words == expected.words);
}

static void check_key(const uint8_t *text, size_t length) {
    uint8_t *folded = malloc(2 * length);
    assert(fc_fold(text, length, folded) <= 2 * length);
    assert(fc_key_padded(text, length) == fc_key(text, length));
    free(folded);
}

/* The first two bytes choose a window, and what the padding holds. */
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    if (size < 3) return 0;
    const fc_scanner *scanners[] = {fc_best_scanner(), &fc_portable_scanner};
    uint8_t *data = malloc(size + FC_PADDING);
    memcpy(data, input, size);
    memset(data + size, input[1], FC_PADDING);
    size_t start = input[0] % size, end = size - input[1] % 4 % (size - start);
    for (int i = 0; i < 2; i++) {
        check_index(scanners[i], data, start, end, size);
        check_skip(scanners[i], data, start, end);
    }
    check_key(data + start, (end - start) % 40);
    free(data);
    return 0;
}
