/* A word's 64-bit key: a hash of its folded form. Saved lexicons and models hold keys, so none may change. */
#ifndef FC_KEY_H
#define FC_KEY_H

#include "simd/lanes.h"
#include "words/lowercase.h"

#define FC_KEY_SEED 0x243F6A8885A308D3ULL

/* The key of a phrase, from the keys of its beginning and of its last word. */
FC_INLINE uint64_t fc_join(uint64_t a, uint64_t b) {
    uint64_t x = (a * 0x9E3779B97F4A7C15ULL) ^ b;
    x *= 0xD6E8FEB86659FD93ULL;
    x ^= x >> 32;
    return x ? x : 1;
}

/* Reads the character at `text` into `code` and returns its length, or 0 if it is not UTF-8. */
static inline size_t fc_decode(const uint8_t *text, size_t length, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = text[0] < 0x80 ? 1 : text[0] < 0xC0 ? 0 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t c = size == 1 ? text[0] : text[0] & (0xFFu >> size);
    if (size == 0 || size > length) return 0;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        c = c << 6 | (text[i] & 0x3F);
    }
    *code = c;
    return c < smallest[size] || c > 0x10FFFF || (c >= 0xD800 && c <= 0xDFFF) ? 0 : size;
}

static inline size_t fc_encode(uint32_t code, uint8_t *out) {
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) out[i] = (uint8_t)(0x80 | (code & 0x3F));
    out[0] = (uint8_t)(size == 1 ? code : 0xFF00u >> size | code);
    return size;
}

/* Folds the character at `*text` into at most four bytes, steps past it, and returns how many it wrote. */
FC_INLINE size_t fc_fold_next(const uint8_t **text, const uint8_t *end, uint8_t *out) {
    uint32_t code = **text;
    size_t size = code < 0x80 ? 0 : fc_decode(*text, (size_t)(end - *text), &code);
    if (size == 0) { /* ASCII, or a stray byte, which stays as it is */
        uint8_t byte = *(*text)++;
        *out = byte >= 'A' && byte <= 'Z' ? byte + 32 : byte;
        return 1;
    }
    *text += size;
    /* Tatweel, Arabic diacritics, joiners and direction marks. */
    if (code == 0x640 || (code >= 0x64B && code <= 0x65F) || code == 0x670 ||
        (code >= 0x200C && code <= 0x200F))
        return 0;
    switch (code) {
    case 0x130: return *out = 'i', 1 + fc_encode(0x307, out + 1); /* dotted capital I */
    case 0x3C2: return fc_encode(0x3C3, out);                     /* final sigma */
    case 0x643: return fc_encode(0x6A9, out);                     /* Arabic kaf */
    case 0x649:
    case 0x64A: return fc_encode(0x6CC, out); /* Arabic yeh */
    case 0x6C0: return fc_encode(0x647, out); /* heh with a built-in diacritic */
    default: return fc_encode(fc_lowercase(code), out);
    }
}

/* Writes the folded text to `out`, which has room for 2 * length bytes, and returns its length. */
static inline size_t fc_fold(const uint8_t *text, size_t length, uint8_t *out) {
    size_t written = 0;
    for (const uint8_t *end = text + length; text < end;) written += fc_fold_next(&text, end, out + written);
    return written;
}

FC_INLINE uint64_t fc_mix(uint64_t x) {
    x *= 0xBF58476D1CE4E5B9ULL;
    x = (x ^ x >> 32) * 0x94D049BB133111EBULL;
    return x ^ x >> 29;
}

/* A word is hashed sixteen folded bytes at a time, the last ones padded with zeros. Never 0. */
FC_INLINE uint64_t fc_absorb(uint64_t state, uint64_t low, uint64_t high) {
    state = fc_mix(fc_mix(state ^ low) ^ high);
    return state + !state;
}

/* The key of a word, or of a phrase whose words are set off by spaces. Never 0. */
static inline uint64_t fc_key(const uint8_t *text, size_t length) {
    uint64_t key = 0;
    for (const uint8_t *end = text + length; text < end; text += text < end) {
        uint8_t pending[24] = {0};
        uint64_t state = FC_KEY_SEED;
        size_t filled = 0;
        while (text < end && *text != ' ') {
            filled += fc_fold_next(&text, end, pending + filled);
            if (filled <= 16) continue;
            state = fc_absorb(state, fc_load(pending), fc_load(pending + 8));
            memcpy(pending, pending + 16, 8);
            memset(pending + 8, 0, 16);
            filled -= 16;
        }
        if (filled == 0) continue;
        state = fc_absorb(state, fc_load(pending), fc_load(pending + 8));
        key = key ? fc_join(key, state) : state;
    }
    return key ? key : FC_KEY_SEED;
}

FC_INLINE uint64_t fc_lower_ascii(uint64_t word) {
    uint64_t capitals = (word + FC_BYTES(0x80 - 'A')) & ~(word + FC_BYTES(0x7F - 'Z')) & FC_BYTES(0x80);
    return word | capitals >> 2;
}

/* `fc_key` with no loop for most English words. Sixteen bytes must be readable at `text`, whatever the
 * length. */
FC_INLINE uint64_t fc_key_padded(const uint8_t *text, size_t length) {
    if (FC_UNLIKELY(length - 1 >= 16)) return fc_key(text, length);
    /* Adding to an ASCII byte sets its high bit from a chosen value on. */
    fc_lanes word = fc_padded_lanes(text, length, 0);
    fc_lanes spaces =
        fc_xor(fc_add(word, fc_both(FC_BYTES(0x80 - ' '))), fc_add(word, fc_both(FC_BYTES(0x7F - ' '))));
    fc_lanes capitals =
        fc_xor(fc_add(word, fc_both(FC_BYTES(0x80 - 'A'))), fc_add(word, fc_both(FC_BYTES(0x7F - 'Z'))));
    if (FC_UNLIKELY(fc_has_high_bit(fc_or(word, spaces)))) return fc_key(text, length);
    word = fc_or(word, fc_shift_down(fc_and(capitals, fc_both(FC_BYTES(0x80))), 2));
    return fc_absorb(FC_KEY_SEED, fc_low(word), fc_high(word));
}

/* Whether a form, which is not empty, opens with an upper-case letter. */
FC_INLINE int fc_is_capital(const uint8_t *text, size_t length) {
    uint32_t code;
    if (FC_UNLIKELY(*text >= 0x80))
        return fc_decode(text, length, &code) && (fc_lowercase(code) != code || code == 0x130);
    return (uint8_t)(*text - 'A') < 26;
}

#endif
