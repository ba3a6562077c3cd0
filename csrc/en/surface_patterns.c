/* Few words can complete a pattern, so the text is not split into words. One vectorisable pass flags the
 * places where a pronoun or a designator may open, and only the words around those are read. */
#include "en/surface_patterns.h"

enum { NO_CELL = -1, WINDOW = 512, LOOK_AHEAD = 3 };

FC_INLINE int spells(span word, const char *letters) {
    size_t length = strlen(letters);
    if ((size_t)(word.end - word.start) != length) return 0;
    for (size_t i = 0; i < length; i++)
        if ((word.start[i] | 32) != letters[i]) return 0;
    return 1;
}

static int cell_of(span word) {
    if (spells(word, "he")) return CELL(NOMINATIVE, MASCULINE);
    if (spells(word, "she")) return CELL(NOMINATIVE, FEMININE);
    if (spells(word, "it")) return CELL(NOMINATIVE, NEUTRAL);
    if (spells(word, "they")) return CELL(NOMINATIVE, PLURAL);
    if (spells(word, "his")) return CELL(POSSESSIVE, MASCULINE);
    if (spells(word, "her")) return CELL(POSSESSIVE, FEMININE);
    if (spells(word, "its")) return CELL(POSSESSIVE, NEUTRAL);
    if (spells(word, "their")) return CELL(POSSESSIVE, PLURAL);
    if (spells(word, "himself")) return CELL(REFLEXIVE, MASCULINE);
    if (spells(word, "herself")) return CELL(REFLEXIVE, FEMININE);
    if (spells(word, "itself")) return CELL(REFLEXIVE, NEUTRAL);
    if (spells(word, "themselves")) return CELL(REFLEXIVE, PLURAL);
    if (spells(word, "mr")) return CELL(DESIGNATOR, MASCULINE);
    if (spells(word, "mrs")) return CELL(DESIGNATOR, FEMININE);
    return NO_CELL;
}

/* The word less its "'s". */
static span owner_in(span word) {
    size_t length = (size_t)(word.end - word.start);
    if (length < 3 || (word.end[-1] | 32) != 's') return word;
    if (word.end[-2] == '\'') word.end -= 2;
    else if (length > 4 && memcmp(word.end - 4, "\xE2\x80\x99", 3) == 0) word.end -= 4;
    return word;
}

/* Not a number, a lone letter ("U.S."), a possessor ("he is a doctor's son") or a string of debris. */
static int can_be_noun(span word) {
    if (word.end - word.start < 2 || word.end - word.start > FC_MAX_NOUN_BYTES) return 0;
    if (owner_in(word).end != word.end) return 0;
    for (const uint8_t *at = word.start; at < word.end; at++)
        if (is_ascii_letter(*at) || *at >= 0x80) return 1;
    return 0;
}

/* The noun of "nominative is/are [a] noun"; empty if other words follow the pronoun. */
static span predicate_after(span pronoun, const uint8_t *end) {
    span word = word_after(pronoun.end, end);
    if (!spells(word, "is") && !spells(word, "are")) return (span){end, end};
    word = word_after(word.end, end);
    return spells(word, "a") || spells(word, "an") ? word_after(word.end, end) : word;
}

FC_INLINE size_t record(const uint8_t *text, span noun, span marker, int cell, fc_surface_match *out) {
    if (!can_be_noun(noun)) return 0;
    *out = (fc_surface_match){(uint32_t)(noun.start - text), (uint32_t)(noun.end - text),
                              (uint32_t)(marker.start - text), (uint32_t)(marker.end - text), (uint32_t)cell};
    return 1;
}

/* Writes the matches, two at most, of the word that opens at `at`, if one does. */
static size_t match_at(const uint8_t *text, span page, const uint8_t *at, fc_surface_match *out) {
    const uint8_t *before = at;
    if (extend_left(&before, page.start)) return 0;
    span marker = word_after(at, page.end);
    int cell = cell_of(marker);
    if (cell == NO_CELL) return 0;
    if (cell / 4 == DESIGNATOR)
        return record(text, owner_in(word_after(marker.end, page.end)), marker, cell, out);
    span wildcard = word_before(at, page.start);
    size_t found = record(text, word_before(wildcard.start, page.start), marker, cell, out);
    if (cell / 4 != NOMINATIVE) return found;
    span predicate = predicate_after(marker, page.end);
    return found + record(text, predicate, marker, CELL(PREDICATE, cell % 4), out + found);
}

/* Flags each of `at[0:count]` that follows no letter and opens he, hi, it, mr, she, thei, them or they.
 * It reads one byte before them and LOOK_AHEAD after. With no branch, compilers vectorise it for any CPU. */
static void flag_openings(const uint8_t *at, size_t count, uint8_t *flags) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        uint8_t a = at[i] | 32, b = at[i + 1] | 32, c = at[i + 2] | 32, d = at[i + 3] | 32;
        uint8_t then_he = (b == 'h') & (c == 'e');
        uint8_t opens = ((a == 'h') & ((b == 'e') | (b == 'i'))) | ((a == 'i') & (b == 't')) |
                        ((a == 'm') & (b == 'r')) |
                        (then_he & ((a == 's') | ((a == 't') & ((d == 'i') | (d == 'm') | (d == 'y')))));
        flags[i] = opens & ((uint8_t)((at[i - 1] | 32) - 'a') >= 26);
    }
}

/* The same, from a padded copy where the page has no bytes to spare on either side. */
static void flag_window(span page, const uint8_t *at, size_t count, uint8_t *flags) {
    uint8_t padded[1 + WINDOW + LOOK_AHEAD];
    size_t left = (size_t)(page.end - at);
    if (at == page.start || left < count + LOOK_AHEAD) {
        padded[0] = 0;
        memset(padded + 1 + count, 0, LOOK_AHEAD);
        memcpy(padded + 1, at, left < count + LOOK_AHEAD ? left : count + LOOK_AHEAD);
        at = padded + 1;
    }
    flag_openings(at, count, flags);
    memset(flags + count, 0, 8);
}

size_t fc_scan_english(const uint8_t *text, size_t start, size_t end, size_t *position, fc_surface_match *out,
                       size_t room) {
    span page = {text + start, text + end};
    uint8_t flags[WINDOW + 8];
    size_t found = 0;
    for (size_t window = *position; window < end; window += WINDOW) {
        size_t count = end - window < WINDOW ? end - window : WINDOW;
        flag_window(page, text + window, count, flags);
        for (size_t i = 0; i < count; i += 8) {
            for (uint64_t eight = fc_load(flags + i); eight; eight &= eight - 1) {
                *position = window + i + (size_t)fc_lowest_bit(eight) / 8;
                if (room - found < 2) return found;
                found += match_at(text, page, text + *position, out + found);
            }
        }
    }
    *position = end;
    return found;
}
