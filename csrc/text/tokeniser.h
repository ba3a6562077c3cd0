/* Cuts text into paragraphs, turns, sentences and words. All that is no word lies in the gaps between words.
 * The code knows scripts and stray markup; the words of a language come in `fc_token_rules`. */
#ifndef FC_TOKENISER_H
#define FC_TOKENISER_H

#include <stddef.h>
#include <stdint.h>

enum { FC_LONGEST_WORD = 200, FC_LONGEST_SENTENCE = 256, FC_TEXT_PADDING = 64, FC_CUT_WINDOW = 1 << 16 };

/* The controls with which a format's reader marks its prose. fastcoref/corpus/markup/prose.py explains them.
 */
enum {
    FC_HEADING = 1, FC_CODE_START = 2, FC_CODE_END = 3, FC_SENTENCE_BREAK = 4, FC_WORD_BREAK = 5,
    FC_HARD_BREAK = '\v',
};

/* The word lists of `TokenRules`, which says what each means. */
enum {
    FC_ABBREVIATION = 1 << 0, FC_LEADING_ABBREVIATION = 1 << 1, FC_NUMBER_ABBREVIATION = 1 << 2,
    FC_CLITIC = 1 << 3, FC_ELISION = 1 << 4, FC_HYPHEN_PREFIX = 1 << 5, FC_UNIT = 1 << 6, FC_DOMAIN = 1 << 7,
    FC_OPENER = 1 << 8, FC_CONNECTIVE = 1 << 9, FC_SPEECH_VERB = 1 << 10, FC_ASIDE = 1 << 11,
    FC_NOT_SPEAKER = 1 << 12, FC_TALK = 1 << 13, FC_SPACED_PREFIX = 1 << 14, FC_SPACED_SUFFIX = 1 << 15,
    FC_HOST = 1 << 16, FC_WHOLE = 1 << 17, FC_SURE_OPENER = 1 << 18, FC_TITLE = 1 << 19,
};

typedef struct {
    uint64_t key; /* 0 in a free slot */
    uint32_t lists;
    uint32_t tail; /* of a fused word such as "cannot", the bytes of its second part */
} fc_listed_word;

/* An ending whose last `tail` bytes are a word of their own, within a multiword token. */
typedef struct {
    uint8_t ending[24];
    uint8_t length, tail, needs_host;
} fc_enclitic;

typedef struct {
    const fc_listed_word *slots; /* linear probing from `key & mask`; at least one is free */
    uint64_t mask;
    const fc_enclitic *enclitics; /* the first that fits is taken */
    size_t enclitic_count;
    uint64_t enclitic_last_bytes; /* bit `byte & 63` is set for the last byte of each */
} fc_token_rules;

typedef struct {
    uint64_t key;
    uint32_t start, end;
    uint16_t flags;
} fc_token;

typedef struct {
    uint32_t first_token, speaker_start, speaker_end;
} fc_text_sentence;

/* Starts as zeros, and grows with each text. */
typedef struct {
    fc_token *tokens;
    fc_text_sentence *sentences;
    size_t token_count, sentence_count;
    size_t token_room, sentence_room, draft_room;
    void *draft;
} fc_tokens;

/* Appends the words and sentences of data[start:end], after which FC_TEXT_PADDING bytes must be readable.
 * The text is plain, with perhaps some stray markup, or else `is_prose` from a reader. Returns 0 if memory ran
 * out. */
int fc_tokenise(const fc_token_rules *rules, const uint8_t *data, uint32_t start, uint32_t end,
                int is_prose, int speakers, fc_tokens *out);

void fc_free_tokens(fc_tokens *tokens);

/* Writes a word with its entities, Treebank escapes and curled apostrophes in their plain spelling ("n&#39;t"
 * gives "n't", "-LRB-" gives "(") and without the space of "می رود". Returns the length, at most `length`. */
size_t fc_plain_spelling(const uint8_t *form, size_t length, uint8_t *out);

/* The best place to cut a long text in the FC_CUT_WINDOW bytes from `at_least` on, or 0 if it takes more data
 * to tell. More data never changes an answer. */
size_t fc_find_text_cut(const uint8_t *data, size_t size, size_t at_least);

#endif
