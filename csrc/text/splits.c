#include "text/splits.h"

#include "text/characters.h"

enum { WINDOW = 256, ESCAPE = 0x1B };

/* The first bytes in UTF-8 of U+0080 to U+00BF, U+2000 to U+2FFF, and U+F000 to U+FFFF. */
enum { LATIN_SIGNS = 0xC2, PUNCTUATION = 0xE2, PRESENTATION_FORMS = 0xEF };

/* Flags the bytes that deserve a closer look, and tells whether there are any. It reads one byte more. With no
 * branch, compilers vectorise it for any CPU. */
FC_INLINE int flag_suspects(const uint8_t *at, ptrdiff_t count, uint8_t *flags) {
    uint8_t any = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        /* Three plain comparisons in a row GCC would make into a bit test, which it cannot vectorise. */
        uint8_t byte = at[i], is_last = at[i + 1] <= ' ', goes_on = !is_last;
        uint8_t is_sign = (is_last & (byte == '-')) | (goes_on & ((byte == '<') | (byte == '*')));
        uint8_t is_rare = ((byte | 0x20) == (LATIN_SIGNS | PUNCTUATION)) | (byte == PRESENTATION_FORMS);
        any |= flags[i] = is_sign | is_rare | (byte == ESCAPE);
    }
    return any;
}

static int is_line_end(uint8_t byte) { return byte >= '\n' && byte <= '\r'; }

static int splits(const uint8_t *data, size_t at, size_t size) {
    uint8_t before = at ? data[at - 1] : ' ', next = data[at + 1], third = at + 2 < size ? data[at + 2] : 0;
    int follows_letter = is_ascii_letter(before) || before >= 0x80;
    switch (data[at]) {
    case ESCAPE: return 1;
    case '<':
    case '*': return follows_letter && (is_ascii_letter(next) || next >= 0x80 || is_one_of(next, "/*"));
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
    uint8_t flags[WINDOW + 8];
    for (; at + 1 < size; at += WINDOW) {
        size_t count = size - at > WINDOW ? WINDOW : size - at - 1;
        int any = count == WINDOW ? flag_suspects(data + at, WINDOW, flags)
                                  : flag_suspects(data + at, (ptrdiff_t)count, flags);
        if (!any) continue;
        memset(flags + count, 0, 8);
        for (size_t i = 0; i < count; i += 8) {
            for (uint64_t eight = fc_load(flags + i); eight; eight &= eight - 1) {
                size_t place = at + i + (size_t)fc_lowest_bit(eight) / 8;
                if (splits(data, place, size)) return place;
            }
        }
    }
    return size;
}
