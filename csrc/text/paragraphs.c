/* A single line break ends a paragraph if the writer chose it, and not if wrapping did. */
#include "text/draft.h"

enum {
    UNWRAPPED = 140,   /* characters: no one wraps lines at this width */
    LINES_AHEAD = 3,   /* the width of a text is that of the longest line nearby */
    FULL_PERCENT = 80, /* of the width: lines in a proportional font differ this much */
    NARROWEST_WRAP = 20,
    LONGEST_GREETING = 4, /* words */
};

static size_t characters_of(const fc_draft *d, const fc_word *word) {
    size_t count = (word->marks & AFTER_SPACE) != 0;
    for (size_t at = word->start; at < word->end; at++) count += (d->data[at] & 0xC0) != 0x80;
    return count;
}

/* The characters of a line's words, up to UNWRAPPED. */
static size_t width_of(const fc_draft *d, const fc_word *line, const fc_word **end) {
    const fc_word *word = line;
    size_t width = 0;
    do width += characters_of(d, word++);
    while (width < UNWRAPPED && word < d->words + d->count && !(word->marks & OPENS_LINE));
    *end = word;
    return width;
}

static size_t width_ahead(const fc_draft *d, const fc_word *line) {
    size_t widest = 0;
    for (int i = 0; i < LINES_AHEAD && widest < UNWRAPPED && line < d->words + d->count; i++) {
        if (i && line->marks & OPENS_PARAGRAPH) break;
        size_t width = width_of(d, line, &line);
        if (width > widest) widest = width;
    }
    return widest;
}

/* What wrapping could not have broken: the next line up to its first space. */
static size_t first_run_width(const fc_draft *d, const fc_word *word) {
    size_t width = 0;
    do width += characters_of(d, word++);
    while (width < UNWRAPPED && word < d->words + d->count && !(word->marks & AFTER_SPACE));
    return width;
}

/* The bytes of markup within a line, which took room when it was wrapped. */
static size_t markup_width(const fc_word *line, const fc_word *end) {
    size_t width = 0;
    for (const fc_word *word = line + 1; word < end; word++)
        if (word->start > word[-1].end) width += word->start - word[-1].end - 1;
    return width;
}

static int seems_wrapped(const fc_draft *d, const fc_word *line) {
    const fc_word *end;
    return width_of(d, line, &end) >= NARROWEST_WRAP && end < d->words + d->count &&
           !(end->marks & OPENS_PARAGRAPH);
}

static int is_title_case(const fc_word *line, const fc_word *end) {
    for (const fc_word *word = line; word < end; word++)
        if ((word->kind == SMALL && !(word->lists & (FC_CONNECTIVE | FC_CLITIC))) || word->kind == CASELESS)
            return 0;
    return line->kind == CAPITAL;
}

static int holds_sentence_end(const fc_word *line, const fc_word *end) {
    while (line < end && line->kind != STOP) line++;
    return line < end;
}

/* "Subject: ..." */
static int is_field(const fc_draft *d, const fc_word *line) {
    return line->kind != SMALL && line->lists & FC_NOT_SPEAKER && line + 1 < d->words + d->count &&
           line[1].kind == COLON;
}

static int break_was_meant(const fc_draft *d, const fc_word *line, const fc_word *next, size_t width_before) {
    const fc_word *last = next - 1, *unused;
    int is_first = line->marks & (OPENS_PARAGRAPH | IN_LABEL);
    if (next->marks & AFTER_TIME_STAMP) return 1;
    if (line->marks & next->marks & MAY_OPEN_TURN && next->kind != SMALL) return 1;
    if (is_first && is_field(d, next)) return 1;
    if (next->kind == SMALL || (!is_wordlike(next->kind) && next->kind < DASH) || is_closer(next->kind))
        return 0;
    if (last->kind == HYPHEN || last->kind == OPEN_BRACKET || last->lists & FC_LEADING_ABBREVIATION) return 0;
    if (last->lists & FC_CONNECTIVE && (last->kind != CAPITAL || last == line)) return 0;
    if (last->kind == COMMA) return is_first && next - line <= LONGEST_GREETING;
    if (next->marks & AFTER_BREAK_TAG) return 1;

    size_t own = width_of(d, line, &unused), width = width_ahead(d, next);
    if (own >= UNWRAPPED || width >= UNWRAPPED) return 1;
    if (width < width_before) width = width_before;
    size_t needed = own + markup_width(line, next) + first_run_width(d, next);
    int had_room = needed * 100 < width * FULL_PERCENT;
    int opens_sentence = next->kind == CAPITAL && next->lists & FC_OPENER && !(next->lists & FC_TALK);
    while (last > line && is_closer(last->kind)) last--;
    if (is_terminal(last->kind) || last->kind == COLON) return had_room;
    if (!is_first || holds_sentence_end(line, next)) return had_room && opens_sentence;
    if (is_field(d, line)) return 1;
    int is_title = is_title_case(line, next);
    int ends_name = last->kind == CAPITAL && next->kind == CAPITAL && !(next->lists & FC_OPENER) &&
                    next + 1 < d->words + d->count && (next[1].kind == COMMA || next[1].kind == STOP);
    if (ends_name && !is_title) return 0; /* "written by Mary" and "Jones, who" */
    if (had_room) return 1;
    if (needed > width && seems_wrapped(d, next)) return is_title && opens_sentence;
    return is_title || opens_sentence;
}

void fc_find_paragraphs(fc_draft *d) {
    size_t width_before = 0;
    const fc_word *unused;
    for (fc_word *line = d->words, *next; (next = line_end(d, line)) < d->words + d->count; line = next) {
        if (next->marks & (IN_LABEL | ENDS_TURN)) next->marks |= OPENS_PARAGRAPH;
        if (next->marks & OPENS_PARAGRAPH) {
            width_before = 0;
            continue;
        }
        if (break_was_meant(d, line, next, width_before)) next->marks |= OPENS_PARAGRAPH;
        width_before = width_of(d, line, &unused);
    }
}
