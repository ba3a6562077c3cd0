// sources: csrc/en/surface_patterns.c
/* The surface scanner on any bytes: matches stay inside the page, and depend neither on the room for output
 * nor on the bytes around the page. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "words/key.h"
#include "en/surface_patterns.h"

static size_t scan_all(const uint8_t *text, size_t start, size_t end, size_t room, fc_surface_match *out) {
    size_t found = 0;
    for (size_t position = start; position < end;)
        found += fc_scan_english(text, start, end, &position, out + found, room);
    return found;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MARGIN = 4 };
    fc_surface_match *whole = malloc((size + 2) * sizeof *whole);
    fc_surface_match *stepwise = malloc((size + 2) * sizeof *whole);
    uint8_t *framed = malloc(size + 2 * MARGIN);
    memset(framed, 'e', size + 2 * MARGIN);
    memcpy(framed + MARGIN, data, size);

    size_t found = scan_all(data, 0, size, size + 2, whole);
    assert(scan_all(framed, MARGIN, MARGIN + size, 2, stepwise) == found);
    for (size_t i = 0; i < found; i++) {
        fc_surface_match a = whole[i], b = stepwise[i];
        assert(a.noun_start < a.noun_end && a.noun_end <= size && a.cell < 20);
        assert(a.marker_start < a.marker_end && a.marker_end <= size);
        assert(a.noun_end < a.marker_start || a.marker_end < a.noun_start);
        assert(a.cell == b.cell);
        assert(a.noun_start + MARGIN == b.noun_start && a.noun_end + MARGIN == b.noun_end);
        assert(fc_key(data + a.noun_start, a.noun_end - a.noun_start) != 0);
    }
    assert(fc_surface_last_words(data, size, 4) <= size);

    free(whole);
    free(stepwise);
    free(framed);
    return 0;
}
