/* Reads a character, however it is spelled, and tells its kind. */
#ifndef FC_CHARACTERS_H
#define FC_CHARACTERS_H

#include "simd/portable.h"

/* The kind of a character, or of a word by its first character. The order matters to the tests below. */
typedef enum {
    SMALL, CAPITAL, CASELESS, DIGIT,
    JOINER, /* part of a word that it follows, and otherwise a gap */
    OPAQUE, /* only of words: a URL, code, a handle or a placeholder */
    STOP, QUESTION, EXCLAMATION, ELLIPSIS, SMILEY,
    COMMA, SEMICOLON, COLON, HYPHEN, DASH, OPEN_BRACKET, CLOSE_BRACKET, OPEN_QUOTE, CLOSE_QUOTE,
    QUOTE,      /* only of characters: one that may open or close */
    APOSTROPHE, /* the same, and it may be inside a word */
    SYMBOL, BULLET, EMOJI, BLANK, LINE_BREAK, END_OF_TEXT
} fc_kind;

typedef struct {
    uint32_t code;
    uint8_t size, kind;
} fc_character;

extern const uint8_t FC_ASCII_KINDS[128];

fc_character fc_read_rare_character(const uint8_t *at, size_t left);

FC_INLINE fc_character fc_read_character(const uint8_t *data, size_t at, size_t end) {
    if (at >= end) return (fc_character){0, 0, END_OF_TEXT};
    uint8_t byte = data[at];
    if (byte >= 0x80 || byte == '&' || byte == '-') return fc_read_rare_character(data + at, end - at);
    return (fc_character){byte, 1, FC_ASCII_KINDS[byte]};
}

FC_INLINE int is_letter(int kind) { return kind <= CASELESS; }
FC_INLINE int is_alphanumeric(int kind) { return kind <= DIGIT; }
FC_INLINE int is_wordlike(int kind) { return kind <= OPAQUE; }
FC_INLINE int is_terminal(int kind) { return kind >= STOP && kind <= ELLIPSIS; }
FC_INLINE int is_closer(int kind) { return kind == CLOSE_BRACKET || kind == CLOSE_QUOTE; }
FC_INLINE int is_white(int kind) { return kind >= BLANK; }

FC_INLINE int is_ascii_digit(uint8_t byte) { return (uint8_t)(byte - '0') < 10; }
FC_INLINE int is_ascii_capital(uint8_t byte) { return (uint8_t)(byte - 'A') < 26; }
FC_INLINE int is_ascii_letter(uint8_t byte) { return (uint8_t)((byte | 32) - 'a') < 26; }
FC_INLINE int is_ascii_alphanumeric(uint8_t byte) { return is_ascii_letter(byte) || is_ascii_digit(byte); }
FC_INLINE int is_ascii_space(uint8_t byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
FC_INLINE int is_newline(uint8_t byte) { return byte == '\n' || byte == '\r'; }
FC_INLINE int is_one_of(uint8_t byte, const char *bytes) {
    while (*bytes && (uint8_t)*bytes != byte) bytes++;
    return *bytes != 0;
}

/* Whether data[at:end] opens with `text`, which is in lower case, in either case. */
static inline int opens_with(const uint8_t *data, size_t at, size_t end, const char *text) {
    for (; *text; text++, at++)
        if (at >= end || (is_ascii_capital(data[at]) ? data[at] | 32 : data[at]) != (uint8_t)*text) return 0;
    return 1;
}

#endif
