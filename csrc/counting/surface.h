/* Bergsma's five web queries (section 3.2), run over UTF-8 text with no parser. */
#ifndef FC_SURFACE_H
#define FC_SURFACE_H

#include <stddef.h>
#include <stdint.h>

enum { FC_MAX_NOUN_BYTES = 64 };

/* Offsets into the text. The marker is the pronoun or the designator. */
typedef struct {
    uint32_t noun_start, noun_end, marker_start, marker_end;
    uint32_t cell; /* 4 * pattern + gender, both in the order of a lexicon's columns */
} fc_surface_match;

/* Finds the matches in the page `text[start:end]` whose markers open at `*position` or later. It stops when
 * `out`, which has room for at least two, is full; returns how many it wrote; and leaves `*position` where
 * to go on, which is `end` once the page is done. The text may hold any bytes and needs no padding. */
size_t fc_surface_scan(const uint8_t *text, size_t start, size_t end, size_t *position, fc_surface_match *out,
                       size_t room);

/* Where the last `count` words of `text[0:end]` start, or 0 if it has fewer. */
size_t fc_surface_last_words(const uint8_t *text, size_t end, size_t count);

#endif
