/* A stretch of bytes, and how to take it apart. */
#ifndef FC_WORDS_TEXT_H
#define FC_WORDS_TEXT_H

#include <stdbool.h>

#include "simd/portable.h"

typedef struct {
    const uint8_t *start, *end;
} fc_text;

FC_INLINE size_t fc_length(fc_text text) { return (size_t)(text.end - text.start); }

FC_INLINE bool fc_equals(fc_text text, const char *word) {
    return fc_length(text) == strlen(word) && !memcmp(text.start, word, strlen(word));
}

/* Steps past `prefix` if the text opens with it. */
FC_INLINE bool fc_take(fc_text *text, const char *prefix) {
    if (fc_length(*text) < strlen(prefix) || memcmp(text->start, prefix, strlen(prefix))) return false;
    text->start += strlen(prefix);
    return true;
}

/* Steps past the next `separator`, or to the end, and returns what came before. */
FC_INLINE fc_text fc_take_until(fc_text *text, uint8_t separator) {
    const uint8_t *found = (const uint8_t *)memchr(text->start, separator, fc_length(*text));
    fc_text item = {text->start, found ? found : text->end};
    text->start = found ? found + 1 : text->end;
    return item;
}

FC_INLINE bool fc_is_space(uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

FC_INLINE fc_text fc_trim_end(fc_text text) {
    while (text.start < text.end && fc_is_space(text.end[-1])) text.end--;
    return text;
}

FC_INLINE fc_text fc_trim(fc_text text) {
    text = fc_trim_end(text);
    while (text.start < text.end && fc_is_space(text.start[0])) text.start++;
    return text;
}

#endif
