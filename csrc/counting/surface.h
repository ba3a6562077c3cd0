/* What a language's surface patterns are made of: the words of UTF-8 text, and the matches. */
#ifndef FC_SURFACE_H
#define FC_SURFACE_H

#include "words/key.h"

enum { FC_MAX_NOUN_BYTES = 64 };

enum { MASCULINE, FEMININE, NEUTRAL, PLURAL };
enum { REFLEXIVE, POSSESSIVE, NOMINATIVE, PREDICATE, DESIGNATOR };
#define CELL(pattern, gender) (4 * (pattern) + (gender))

/* Offsets into the text. The marker is the pronoun or the designator. */
typedef struct {
    uint32_t noun_start, noun_end, marker_start, marker_end;
    uint32_t cell; /* 4 * pattern + gender, both in the order of a lexicon's columns */
} fc_surface_match;

/* Finds the matches in the page `text[start:end]` whose markers open at `*position` or later. It stops when
 * `out`, which has room for at least two, is full; returns how many it wrote; and leaves `*position` where
 * to go on, which is `end` once the page is done. The text may hold any bytes and needs no padding. */
typedef size_t (*fc_surface_scanner)(const uint8_t *text, size_t start, size_t end, size_t *position,
                                     fc_surface_match *out, size_t room);

typedef struct {
    const uint8_t *start, *end;
} span;

/* What a character is to a word. A joiner is part of one only between letters: "O'Neill", "vice-chair". */
typedef enum { SEPARATOR, LETTER, JOINER } role;

FC_INLINE int is_ascii_letter(uint8_t byte) { return (uint8_t)((byte | 32) - 'a') < 26; }

/* Digits count as letters, as does all beyond ASCII but the blocks of punctuation, symbols and emoji. */
FC_INLINE role role_of(uint32_t c) {
    if (c < 0x80)
        return is_ascii_letter((uint8_t)c) || c - '0' < 10 ? LETTER :
               c == '\'' || c == '-' ? JOINER : SEPARATOR;
    if (c == 0xAD || c == 0x200C || c == 0x200D || c == 0x2010 || c == 0x2011 || c == 0x2019) return JOINER;
    if (c < 0xC0 || c == 0xD7 || c == 0xF7 || (c >= 0x2000 && c < 0x2C00) || (c >= 0x2E00 && c < 0x2E80) ||
        (c >= 0x3000 && c < 0x3040) || (c >= 0xFE00 && c < 0xFE70) || (c >= 0xFEFF && c < 0xFF10) ||
        (c >= 0xFF1A && c < 0xFF21) || (c >= 0xFFF0 && c < 0x10000) || (c >= 0x1F000 && c < 0x20000))
        return SEPARATOR;
    return LETTER;
}

/* Steps over the character at `*at`, which is before `end`. A stray byte is a separator. */
FC_INLINE role step_on(const uint8_t **at, const uint8_t *end) {
    uint32_t code = **at;
    size_t size = code < 0x80 ? 1 : fc_decode(*at, (size_t)(end - *at), &code);
    *at += size ? size : 1;
    return size ? role_of(code) : SEPARATOR;
}

/* Steps over the character before `*at`, which is after `start`. */
FC_INLINE role step_back(const uint8_t **at, const uint8_t *start) {
    const uint8_t *end = *at, *first = --*at;
    uint32_t code = *first;
    if (code < 0x80) return role_of(code);
    while (first > start && end - first < 4 && (*first & 0xC0) == 0x80) first--;
    if (fc_decode(first, (size_t)(end - first), &code) != (size_t)(end - first)) return SEPARATOR;
    *at = first;
    return role_of(code);
}

/* Whether a word runs on to the right of `at`; if so, steps past the letter. */
FC_INLINE int extend_right(const uint8_t **at, const uint8_t *end) {
    const uint8_t *next = *at;
    role found = next < end ? step_on(&next, end) : SEPARATOR;
    if (found == JOINER && next < end) found = step_on(&next, end);
    if (found == LETTER) *at = next;
    return found == LETTER;
}

FC_INLINE int extend_left(const uint8_t **at, const uint8_t *start) {
    const uint8_t *next = *at;
    role found = next > start ? step_back(&next, start) : SEPARATOR;
    if (found == JOINER && next > start) found = step_back(&next, start);
    if (found == LETTER) *at = next;
    return found == LETTER;
}

/* The first word from `at` on; empty at the page's end. Like the search engine, it ignores punctuation. */
static inline span word_after(const uint8_t *at, const uint8_t *end) {
    for (const uint8_t *first = at; at < end; first = at) {
        if (step_on(&at, end) != LETTER) continue;
        while (extend_right(&at, end)) continue;
        return (span){first, at};
    }
    return (span){end, end};
}

static inline span word_before(const uint8_t *at, const uint8_t *start) {
    for (const uint8_t *last = at; at > start; last = at) {
        if (step_back(&at, start) != LETTER) continue;
        while (extend_left(&at, start)) continue;
        return (span){at, last};
    }
    return (span){start, start};
}

/* Where the last `count` words of `text[0:end]` start, or 0 if it has fewer. */
static inline size_t fc_surface_last_words(const uint8_t *text, size_t end, size_t count) {
    const uint8_t *at = text + end;
    while (count--) at = word_before(at, text).start;
    return (size_t)(at - text);
}

#endif
