#include <stdlib.h>

#include "text/draft.h"
#include "words/tags.h"

enum { FIRST_ROOM = 1024, PATIENCE_PER_BYTE = 16, PARAGRAPH_SEPARATOR = 0x2029 };

/* The most words that one step of `find_words` adds. */
enum { WORDS_PER_STEP = 8 };

enum { SPACE_REACH = 200 }; /* bytes after a tab */

void *fc_grow(void *items, size_t *room, size_t count, size_t item_size) {
    if (items && count <= *room) return items;
    size_t wanted = *room ? *room : FIRST_ROOM;
    while (wanted < count) wanted *= 2;
    items = realloc(items, wanted * item_size);
    if (items) *room = wanted;
    return items;
}

static size_t read_line_break(fc_draft *d, size_t at, fc_character c) {
    at += c.size + (c.code == '\r' && byte_at(d, at + 1) == '\n');
    d->marks |= AFTER_SPACE;
    d->marks |= c.code == PARAGRAPH_SEPARATOR ? NEW_PARAGRAPH : OPENS_LINE;
    return fc_read_line_opening(d, at);
}

static size_t read_control(fc_draft *d, size_t at) {
    switch (d->data[at]) {
    case FC_HEADING: d->marks |= NEW_PARAGRAPH | OPENS_SECTION; break;
    case FC_SENTENCE_BREAK: d->marks |= OPENS_SENTENCE; break;
    case FC_WORD_BREAK: d->marks |= AFTER_FOOTNOTE; break;
    case FC_HARD_BREAK: mark_hard_break(d); break;
    case FC_CODE_END: break;
    case FC_CODE_START: {
        const uint8_t *end = memchr(d->data + at, FC_CODE_END, within(d, at, FC_LONGEST_WORD + 2) - at);
        if (!end) break;
        fc_add_code(d, at + 1, (size_t)(end - d->data));
        return (size_t)(end - d->data);
    }
    default: d->marks |= AFTER_SPACE;
    }
    return at + 1;
}

/* A tab before a capital parts the cells of a table, unless the text has tabs in place of all its spaces. */
static size_t read_tab(fc_draft *d, size_t at) {
    size_t next = skip_spaces(d, at);
    int has_spaces = memchr(d->data + at, ' ', within(d, at, SPACE_REACH) - at) != NULL;
    d->marks |= has_spaces && character_at(d, next).kind == CAPITAL ? OPENS_SENTENCE | AFTER_SPACE : AFTER_SPACE;
    return next;
}

static size_t read_next(fc_draft *d, size_t at) {
    fc_character c = character_at(d, at);
    if (is_alphanumeric(c.kind)) return fc_read_word(d, at, c.kind);
    if (c.kind == LINE_BREAK) return read_line_break(d, at, c);
    if (c.kind == BLANK && d->is_prose && c.size == 1) return read_control(d, at);
    if (d->data[at] == '\t') return read_tab(d, at);
    if (c.kind == BLANK) return d->marks |= AFTER_SPACE, at + c.size;
    if (c.kind == JOINER) return at + c.size;
    if (c.kind == EMOJI) return d->marks |= AFTER_EMOJI | AFTER_SPACE, at + c.size;
    size_t end = fc_read_markup(d, at);
    return end > at ? end : fc_read_punctuation(d, at, c);
}

static int find_words(fc_draft *d) {
    size_t at = d->start + (text_at(d, d->start, "\xEF\xBB\xBF") ? 3 : 0);
    at = fc_read_line_opening(d, at);
    while (at < d->end) {
        if (FC_UNLIKELY(d->count + WORDS_PER_STEP > d->room)) {
            fc_word *words = fc_grow(d->words, &d->room, d->count + WORDS_PER_STEP, sizeof *words);
            if (!words) return 0;
            d->words = words;
        }
        if (d->marks & OPENS_PARAGRAPH) d->in_quotation = 0;
        at = read_next(d, at);
        if (byte_at(d, at) == ' ') d->marks |= AFTER_SPACE, at++;
    }
    return 1;
}

/* Whether a reader sees no space before the word, though markup may stand there: "<b>Li</b>'s". */
static int touches_previous(const fc_word *word) {
    if (word->marks & (AFTER_SPACE | OPENS_PARAGRAPH | IS_ENCLITIC)) return 0;
    if (word->start == word[-1].end) return 1;
    return !is_wordlike(word->kind) || !is_wordlike(word[-1].kind) || word->lists & FC_CLITIC;
}

static uint16_t flags_of(const fc_draft *d, const fc_word *word) {
    int touches_next = word + 1 < d->words + d->count && touches_previous(word + 1);
    return (uint16_t)((fc_is_capital(d->data + word->start, word->end - word->start) ? FLAG_CAPITAL : 0) |
                      (touches_next ? FLAG_NO_SPACE : 0) |
                      (word->marks & OPENS_PARAGRAPH ? FLAG_PARAGRAPH : 0) |
                      (word->marks & IS_ENCLITIC ? FLAG_JOINED : 0));
}

static int write_tokens(const fc_draft *d, fc_tokens *out) {
    fc_token *tokens = fc_grow(out->tokens, &out->token_room, out->token_count + d->count, sizeof *tokens);
    if (!tokens) return 0;
    out->tokens = tokens;
    uint32_t speaker_start = 0, speaker_end = 0;
    for (const fc_word *word = d->words; word < d->words + d->count; word++) {
        if (word->marks & ENDS_TURN) speaker_start = speaker_end = 0;
        if (word->marks & IN_NAME) {
            if (speaker_start == speaker_end) speaker_start = word->start;
            speaker_end = word->end;
        }
        if (word->marks & IN_LABEL) continue;
        if (word->marks & OPENS_SENTENCE) {
            fc_text_sentence *sentences =
                fc_grow(out->sentences, &out->sentence_room, out->sentence_count + 1, sizeof *sentences);
            if (!sentences) return 0;
            out->sentences = sentences;
            uint32_t name_end = word->marks & IS_DIRECTION ? speaker_start : speaker_end;
            sentences[out->sentence_count++] =
                (fc_text_sentence){(uint32_t)out->token_count, speaker_start, name_end};
        }
        tokens[out->token_count++] = (fc_token){word->key, word->start, word->end, flags_of(d, word)};
    }
    return 1;
}

int fc_tokenise(const fc_token_rules *rules, const uint8_t *data, uint32_t start, uint32_t end,
                int is_prose, int speakers, fc_tokens *out) {
    fc_draft d = {
        .rules = rules, .data = data, .start = start, .end = end, .is_prose = is_prose,
        .words = out->draft, .room = out->draft_room,
        .marks = NEW_PARAGRAPH, .after_blank_line = 1, .patience = (size_t)(end - start) * PATIENCE_PER_BYTE,
    };
    int found = find_words(&d);
    out->draft = d.words, out->draft_room = d.room;
    if (!found || !d.count) return found;
    fc_leave_out_cue_timings(&d);
    if (!d.count) return 1;
    if (speakers) fc_find_speakers(&d);
    fc_find_paragraphs(&d);
    fc_find_sentences(&d);
    return write_tokens(&d, out);
}

void fc_free_tokens(fc_tokens *tokens) {
    free(tokens->tokens);
    free(tokens->sentences);
    free(tokens->draft);
    *tokens = (fc_tokens){0};
}
