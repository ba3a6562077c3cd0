/* A word's features and their rows. recipes/parser/spelling.py computes the same. */
#ifndef FC_SPELLING_H
#define FC_SPELLING_H

#include "parser/network.h"
#include "words/key.h"

#define LONGEST_FORM 32 /* characters; the rest is not read */
#define LONGEST_SHAPE 5
#define LONGEST_PREFIX 3
#define LONGEST_SUFFIX 4
#define END_OF_LATIN 0x250
#define END_OF_LETTERS 0x2000
#define ROW_MASK ((1ULL << FC_ROW_BITS) - 1)

/* The first letter of a feature. */
enum { WORD = 'w', PREFIX = 'p', SUFFIX = 's', SHAPE = 'c', SPACING = 'j', UNKNOWN = 'u' };

typedef struct {
    uint64_t word, shape; /* keys */
    int length;
    uint32_t letters[2 * LONGEST_FORM]; /* folded, with straight quotes, 0 for every digit and no space */
} spelling;

/* A feature's key is FNV-1a over its code points. */
FC_INLINE uint64_t extend_key(uint64_t key, uint32_t letter) { return (key ^ letter) * 0x100000001B3ULL; }

FC_INLINE uint64_t start_key(uint32_t kind) { return extend_key(0xCBF29CE484222325ULL, kind); }

FC_INLINE size_t first_slot(uint64_t key, int slot_bits) {
    return (size_t)(key * 0x9E3779B97F4A7C15ULL >> (64 - slot_bits));
}

/* A slot has the high bits of a key above the number of its row. */
FC_INLINE uint32_t row_of(const fc_network *network, uint64_t key) {
    size_t mask = ((size_t)1 << network->slot_bits) - 1;
    for (size_t at = first_slot(key, network->slot_bits);; at = (at + 1) & mask) {
        uint64_t slot = network->slots[at];
        if ((slot ^ key) <= ROW_MASK || !slot) return (uint32_t)(slot & ROW_MASK);
    }
}

static inline uint32_t plain_letter(uint32_t code) {
    if (code - '0' < 10 || code - 0x660 < 10 || code - 0x6F0 < 10) return '0';
    return code - 0x2018 < 2 ? '\'' : code - 0x201C < 2 ? '"' : code;
}

static inline uint32_t class_of(uint32_t letter) {
    if (letter < 0x80) return letter - 'a' < 26 ? 'x' : letter;
    return letter < END_OF_LATIN ? 'x' : letter < END_OF_LETTERS ? 'o' : '*';
}

static inline void spell(const uint8_t *text, const uint8_t *end, spelling *out) {
    uint64_t word = start_key(WORD), shape = start_key(SHAPE);
    uint32_t last_class = UINT32_MAX;
    int length = 0, classes = 0;
    for (int read = 0; text < end && read < LONGEST_FORM; read++) {
        uint32_t letter = *text, class = 'x';
        if (letter - 'a' < 26) {
            text++;
            word = extend_key(word, out->letters[length++] = letter);
        } else {
            uint8_t folded[4];
            bool is_capital = fc_is_capital(text, (size_t)(end - text));
            size_t size = fc_fold_next(&text, end, folded);
            if (size == 0 || letter == ' ') continue;
            for (size_t at = 0; at < size;) { /* İ alone folds to two letters */
                size_t step = fc_decode(folded + at, size - at, &letter);
                at += step ? step : size;
                word = extend_key(word, out->letters[length++] = letter = plain_letter(letter));
            }
            class = is_capital ? 'X' : class_of(letter);
        }
        if (class != last_class && classes++ < LONGEST_SHAPE) shape = extend_key(shape, class);
        last_class = class;
    }
    out->word = word, out->shape = shape, out->length = length;
}

/* The rows that stand in for an unknown word's. Returns how many. A known word's row includes its affixes'.
 */
static inline int affix_rows(const fc_network *network, const spelling *word, uint32_t *rows) {
    int count = 0;
    uint64_t prefix = start_key(PREFIX);
    rows[count++] = row_of(network, start_key(UNKNOWN));
    for (int i = 0; i < LONGEST_PREFIX && i < word->length; i++)
        rows[count++] = row_of(network, prefix = extend_key(prefix, word->letters[i]));
    for (int size = 1; size <= LONGEST_SUFFIX && size <= word->length; size++) {
        uint64_t suffix = start_key(SUFFIX);
        for (int i = word->length - size; i < word->length; i++)
            suffix = extend_key(suffix, word->letters[i]);
        rows[count++] = row_of(network, suffix);
    }
    return count;
}

#endif
