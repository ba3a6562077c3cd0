#include "text/splits.h"

#include "text/characters.h"

enum { BLOCK = 64, ESCAPE = 0x1B };

/* The first bytes in UTF-8 of U+0080 to U+00BF, U+2000 to U+2FFF, and U+F000 to U+FFFF. */
enum { LATIN_SIGNS = 0xC2, PUNCTUATION = 0xE2, PRESENTATION_FORMS = 0xEF };

/* It reads two bytes, and has no branch, so that compilers vectorise a loop of it for any CPU. */
FC_INLINE uint8_t may_split(const uint8_t *at) {
    return (at[0] == ESCAPE) | (at[0] == '<') | (at[0] == '*') | ((at[0] == '-') & (at[1] <= ' ')) |
           ((at[0] | 0x20) == (LATIN_SIGNS | PUNCTUATION)) | (at[0] == PRESENTATION_FORMS);
}

static int is_line_end(uint8_t byte) { return byte >= '\n' && byte <= '\r'; }

static int splits(const uint8_t *data, size_t at, size_t size) {
    uint8_t before = at ? data[at - 1] : ' ', next = data[at + 1], third = at + 2 < size ? data[at + 2] : 0;
    int follows_letter = is_ascii_letter(before) || before >= 0x80;
    switch (data[at]) {
    case ESCAPE: return 1;
    case '<':
    case '*': return follows_letter;
    case '-': return follows_letter && (is_line_end(next) || is_line_end(third));
    case LATIN_SIGNS: return next == 0xAD; /* the soft hyphen */
    case PRESENTATION_FORMS: return (next == 0xAC && third <= 0x86) || (next == 0xBB && third == 0xBF);
    }
    if (next == 0x81) return third == 0xA0; /* the word joiner */
    if (next != 0x80) return 0;
    if (third == 0x90) return at + 3 < size && is_line_end(data[at + 3]); /* the Unicode hyphen */
    /* Zero-width characters. Persian is full of them, and there they are a part of the spelling. */
    int follows_arabic = at > 1 && data[at - 2] >= 0xD8 && data[at - 2] <= 0xDB;
    return third >= 0x8B && third <= 0x8F && follows_letter && !follows_arabic;
}

size_t fc_next_split(const uint8_t *data, size_t at, size_t size) {
    while (at + 1 < size) {
        size_t stop = size - at > BLOCK ? at + BLOCK : size - 1;
        uint8_t is_suspect = stop - at < BLOCK;
        if (!is_suspect)
            for (size_t i = 0; i < BLOCK; i++) is_suspect |= may_split(data + at + i);
        for (; is_suspect && at < stop; at++)
            if (may_split(data + at) && splits(data, at, size)) return at;
        at = stop;
    }
    return size;
}
