/* A text on its way to tokens. The passes, in order:
 *   tokeniser.c   finds the words, by blocks.c, markup.c, tags.c, words.c and punctuation.c
 *   cues.c        leaves out the timings of subtitles
 *   speakers.c    finds the labels of turns, which labels.c reads
 *   paragraphs.c  tells the line breaks that were meant from those that wrap
 *   sentences.c   ends the sentences */
#ifndef FC_TEXT_DRAFT_H
#define FC_TEXT_DRAFT_H

#include "text/characters.h"
#include "text/tokeniser.h"
#include "words/key.h"

/* A word's marks. The first ones tell what the gap before it held. */
enum {
    AFTER_SPACE = 1 << 0, AFTER_EMOJI = 1 << 1, AFTER_TIME_STAMP = 1 << 2, AFTER_FOOTNOTE = 1 << 3,
    AFTER_BREAK_TAG = 1 << 4, OPENS_LINE = 1 << 5, OPENS_PARAGRAPH = 1 << 6, OPENS_SECTION = 1 << 7,
    OPENS_SENTENCE = 1 << 8, IN_LABEL = 1 << 9, IN_NAME = 1 << 10, ENDS_TURN = 1 << 11, IS_ENCLITIC = 1 << 12,
    IS_ABBREVIATED = 1 << 13, MAY_OPEN_TURN = 1 << 14, MAY_OPEN_SPEECH = 1 << 15, IS_DIRECTION = 1 << 16,
    OPENS_CUE = 1 << 17,
    NEW_PARAGRAPH = OPENS_LINE | OPENS_PARAGRAPH | AFTER_SPACE,
};

typedef struct {
    uint64_t key;
    uint32_t start, end;
    uint32_t lists, marks;
    uint8_t kind, tail;
} fc_word;

typedef struct {
    const fc_token_rules *rules;
    const uint8_t *data;
    size_t start, end;
    int is_prose;

    fc_word *words;
    size_t count, room;

    uint32_t marks; /* for the next word */
    size_t
        patience; /* bytes that searches for a closing mark may yet pass in vain, which keeps time linear */
    size_t link_text_end, link_end;
    int quote_depth, item_number;
    uint8_t after_blank_line, in_list, in_heading, in_table_row, in_quotation;
} fc_draft;

FC_INLINE uint8_t byte_at(const fc_draft *d, size_t at) { return at < d->end ? d->data[at] : 0; }
FC_INLINE uint8_t byte_before(const fc_draft *d, size_t at) { return at > d->start ? d->data[at - 1] : ' '; }
FC_INLINE fc_character character_at(const fc_draft *d, size_t at) {
    return fc_read_character(d->data, at, d->end);
}
FC_INLINE int text_at(const fc_draft *d, size_t at, const char *text) {
    return opens_with(d->data, at, d->end, text);
}

/* `at + reach`, or the end of the text. */
FC_INLINE size_t within(const fc_draft *d, size_t at, size_t reach) {
    return d->end - at > reach ? at + reach : d->end;
}

/* The end of the run of the byte at `at`. */
FC_INLINE size_t run_end(const fc_draft *d, size_t at) {
    uint8_t byte = byte_at(d, at);
    while (at < d->end && d->data[at] == byte) at++;
    return at;
}

FC_INLINE size_t skip_spaces(const fc_draft *d, size_t at) {
    while (at < d->end && (d->data[at] == ' ' || d->data[at] == '\t')) at++;
    return at;
}

FC_INLINE const fc_listed_word *look_up(const fc_token_rules *rules, uint64_t key) {
    uint64_t slot = key & rules->mask;
    while (rules->slots[slot].key && rules->slots[slot].key != key) slot = (slot + 1) & rules->mask;
    return &rules->slots[slot];
}

FC_INLINE uint32_t lists_of(const fc_draft *d, size_t start, size_t end) {
    return look_up(d->rules, fc_key_padded(d->data + start, end - start))->lists;
}

/* The word after the last of the line that `word` opens. */
FC_INLINE fc_word *line_end(const fc_draft *d, fc_word *word) {
    do word++;
    while (word < d->words + d->count && !(word->marks & OPENS_LINE));
    return word;
}

/* As for <br>. Two of them end a paragraph. */
FC_INLINE void mark_hard_break(fc_draft *d) {
    d->marks |= d->marks & AFTER_BREAK_TAG ? NEW_PARAGRAPH : AFTER_BREAK_TAG | OPENS_LINE | AFTER_SPACE;
}

/* Doubles an array's room until it holds `count` items. Returns NULL, and leaves the array, if it cannot. */
void *fc_grow(void *items, size_t *room, size_t count, size_t item_size);

/* Adds a word that takes the pending marks. */
fc_word *fc_add_word(fc_draft *d, size_t start, size_t end, fc_kind kind);

/* Each of these reads what stands at `at`, adds its words if it has any, and returns where to go on. */
size_t fc_read_line_opening(fc_draft *d, size_t at);
size_t fc_read_markup(fc_draft *d, size_t at); /* `at` itself if there is none */
size_t fc_read_tag(fc_draft *d, size_t at);    /* the same */
size_t fc_read_word(fc_draft *d, size_t at, fc_kind kind);
size_t fc_read_punctuation(fc_draft *d, size_t at, fc_character first);

/* Adds code as one opaque word, or leaves it out if it cannot be one. */
void fc_add_code(fc_draft *d, size_t start, size_t end);

/* The end of the URL or path that runs through `at`, without the punctuation of the sentence around it. */
size_t fc_address_end(const fc_draft *d, size_t at);

/* If data[at:end] opens with a comment or an element that holds no prose, the text that closes it. */
const char *fc_hidden_until(const uint8_t *data, size_t at, size_t end);

void fc_leave_out_cue_timings(fc_draft *d);
void fc_find_speakers(fc_draft *d);
void fc_find_paragraphs(fc_draft *d);
void fc_find_sentences(fc_draft *d);

#endif
