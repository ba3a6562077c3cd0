/* The first layer's products for recent words. They depend on a word's bytes and spacing alone. */
#ifndef FC_WORD_CACHE_H
#define FC_WORD_CACHE_H

#include "parser/network.h"
#include "words/tags.h"

#define CACHE_BITS 13
#define LONGEST_CACHED 14 /* bytes of a form */

/* The form, padded with zeros, then its length and its spacing. All zeros for a word that is not kept. */
typedef struct {
    uint64_t low, high;
} cache_key;

/* A word has one possible slot, and takes it from whatever word was there. */
typedef struct {
    int16_t products[1 << CACHE_BITS][2 * FC_GATES];
    cache_key keys[1 << CACHE_BITS];
} word_cache;

FC_INLINE uint32_t spacing_of(uint16_t flags) {
    return !!(flags & FLAG_NO_SPACE) + 2 * !!(flags & FLAG_JOINED);
}

FC_INLINE cache_key cache_key_of(const fc_words *words, int32_t row) {
    const uint8_t *form = words->data + words->form_start[row];
    uint64_t length = words->form_end[row] - words->form_start[row];
    cache_key key = {0, 0};
    if (length == 0 || length > LONGEST_CACHED) return key;
    for (size_t i = 0; i < length && i < 8; i++) key.low |= (uint64_t)form[i] << 8 * i;
    for (size_t i = 8; i < length; i++) key.high |= (uint64_t)form[i] << 8 * (i - 8);
    key.high |= length << 48 | (uint64_t)spacing_of(words->flags[row]) << 56;
    return key;
}

FC_INLINE size_t cache_slot(cache_key key) {
    return (size_t)((key.low + key.high * 0x100000001B3ULL) * 0x9E3779B97F4A7C15ULL >> (64 - CACHE_BITS));
}

FC_INLINE bool is_cached(const word_cache *cache, cache_key key) {
    const cache_key *held = &cache->keys[cache_slot(key)];
    return key.high && held->low == key.low && held->high == key.high;
}

#endif
