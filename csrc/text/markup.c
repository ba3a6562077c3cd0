/* Marks within a line: emphasis, links, code, footnote marks, time stamps and placeholders. */
#include "text/draft.h"

enum { LONGEST_LINK_TEXT = 400, LONGEST_TARGET = 2000, LONGEST_ASIDE = 40, SHORTEST_INLINE_RULE = 5 };
enum { SHORTEST_ROUND_ASIDE = 6 }; /* "(laughs)", but not "(n)" or "(music)" */

/* A word may hold single spaces, but no other white space and no control. */
static int fits_one_word(const fc_draft *d, size_t start, size_t end) {
    if (start == end || end - start > FC_LONGEST_WORD) return 0;
    for (size_t at = start; at < end;) {
        fc_character c = fc_read_character(d->data, at, end);
        int is_single_space = d->data[at] == ' ' && at > start && at + 1 < end && d->data[at + 1] != ' ';
        if (is_white(c.kind) && !is_single_space) return 0;
        at += c.size;
    }
    return 1;
}

void fc_add_code(fc_draft *d, size_t start, size_t end) {
    if (fits_one_word(d, start, end)) fc_add_word(d, start, end, OPAQUE);
    else d->marks |= AFTER_FOOTNOTE;
}

/* The backticks stay on the word, so that `it` is no pronoun. ``This'' and `this' are quotations. */
static size_t read_code_span(fc_draft *d, size_t start) {
    size_t text = start, limit = within(d, start, LONGEST_LINK_TEXT);
    while (text < limit && d->data[text] == '`') text++;
    if (is_ascii_alphanumeric(byte_before(d, start)) || byte_before(d, start) == '`') return start;
    for (size_t at = text, lines = 0; at < limit && !text_at(d, at, "'' ");) {
        if ((lines += d->data[at] == '\n') > 1) break;
        if (d->data[at++] != '`') continue;
        size_t closing = at - 1;
        while (at < limit && d->data[at] == '`') at++;
        if (at - closing != text - start) continue;
        if (is_ascii_space(d->data[closing - 1]) && (d->data[text] != ' ' || is_ascii_letter(byte_at(d, at))))
            break;
        fc_add_code(d, start, at);
        return at;
    }
    return start;
}

/* The place of the bracket that closes the one at `at`, or 0. */
static size_t closing_bracket(const fc_draft *d, size_t at, uint8_t close, size_t reach) {
    enum { DEEPEST = 3 };
    uint8_t open = d->data[at];
    int depth = 0, lines = 0;
    for (size_t limit = within(d, at, reach); at < limit; at++) {
        depth += (d->data[at] == open) - (d->data[at] == close);
        if (!depth) return at;
        if (depth > DEEPEST || (lines += d->data[at] == '\n') > 1) break;
    }
    return 0;
}

/* The end of the "(target)" after a link's text, or 0. */
static size_t target_end(const fc_draft *d, size_t at) {
    size_t close = !d->is_prose && byte_at(d, at) == '(' ? closing_bracket(d, at, ')', LONGEST_TARGET) : 0;
    return close ? close + 1 : 0;
}

/* The mark that a short bracket leaves if it is no part of the sentence: [3], [^note], [a], [10:02 AM],
 * [citation needed], {vocalsound}, (laughter). Else 0. */
static uint16_t aside_mark(const fc_draft *d, size_t open, size_t close) {
    size_t at = open + 1, digits = 0, letters = 0, colons = 0;
    while (at < close && is_letter(character_at(d, at).kind)) at += character_at(d, at).size;
    int may_be_listed = d->data[open] != '(' || close - open > SHORTEST_ROUND_ASIDE;
    if (at > open + 1 && may_be_listed && lists_of(d, open + 1, close) & FC_ASIDE) return AFTER_FOOTNOTE;
    if (d->data[open] != '[') return 0;
    if (d->data[open + 1] == '^') return AFTER_FOOTNOTE;
    if (at == open + 2 && at == close && !is_ascii_letter(byte_at(d, close + 1)))
        return FC_ASCII_KINDS[d->data[open + 1]] == SMALL && byte_before(d, open) != ' ' ? AFTER_FOOTNOTE : 0;
    if (at > open + 1 && !(byte_at(d, at) == ' ' && lists_of(d, open + 1, at) & FC_ASIDE)) return 0;
    for (fc_character c; at < close; at += c.size) {
        c = character_at(d, at);
        digits += c.kind == DIGIT, letters += is_letter(c.kind), colons += c.kind == COLON;
    }
    if (!digits || letters > (colons ? 3u : 0u)) return 0;
    return colons ? AFTER_TIME_STAMP : AFTER_FOOTNOTE;
}

/* [CUSTOMER], [PERSON_1], {{first_name}} */
static int is_placeholder(const fc_draft *d, size_t open, size_t close) {
    size_t capitals = 0, smalls = 0, underscores = 0;
    for (size_t at = open + 1; at < close; at++) {
        uint8_t byte = d->data[at];
        if (!is_ascii_alphanumeric(byte) && !is_one_of(byte, "_-{}")) return 0;
        capitals += is_ascii_capital(byte), smalls += FC_ASCII_KINDS[byte] == SMALL,
            underscores += byte == '_';
    }
    return d->data[open] == '{' || underscores ? capitals + smalls > 1 : capitals > 1 && !smalls;
}

static size_t read_bracket(fc_draft *d, size_t open) {
    uint8_t bracket = d->data[open];
    size_t close = bracket == '[' ? closing_bracket(d, open, ']', LONGEST_LINK_TEXT)
                                  : closing_bracket(d, open, bracket == '(' ? ')' : '}', LONGEST_ASIDE);
    if (!close) return open;
    int is_short = close - open < LONGEST_ASIDE;
    size_t end = bracket == '[' ? target_end(d, close + 1) : 0;
    uint16_t mark = is_short ? aside_mark(d, open, close) : 0;
    if (mark && !(end && is_ascii_letter(d->data[open + 1]) && byte_before(d, open) == ' '))
        return d->marks |= mark, end ? end : close + 1;
    if (end) return d->link_text_end = close, d->link_end = end, open + 1;
    if (text_at(d, open, "[[") && d->data[close - 1] == ']') { /* [[page]] or [[page|text]] */
        const uint8_t *bar = memchr(d->data + open, '|', close - open);
        d->link_text_end = close - 1, d->link_end = close + 1;
        return bar ? (size_t)(bar - d->data) + 1 : open + 2;
    }
    if (bracket == '(' || !is_short || !is_placeholder(d, open, close)) return open;
    fc_add_word(d, open, close + 1, OPAQUE);
    return close + 1;
}

static size_t read_image(const fc_draft *d, size_t at) {
    size_t close = byte_at(d, at + 1) == '[' ? closing_bracket(d, at + 1, ']', LONGEST_LINK_TEXT) : 0;
    size_t end = close ? target_end(d, close + 1) : 0;
    return end && !aside_mark(d, at + 1, close) ? end : at;
}

/* :thumbs_up: */
static size_t read_emoji_name(fc_draft *d, size_t start) {
    size_t at = start + 1, limit = within(d, start, LONGEST_ASIDE);
    if (!is_ascii_space(byte_before(d, start))) return start;
    while (at < limit && (is_ascii_letter(d->data[at]) || d->data[at] == '_')) at++;
    if (at - start < 3 || byte_at(d, at) != ':' || is_ascii_alphanumeric(byte_at(d, at + 1))) return start;
    d->marks |= AFTER_EMOJI;
    return at + 1;
}

/* A run of one sign is left out if it is emphasis, closes a heading, or is long enough to be a rule. */
static size_t read_run(fc_draft *d, size_t at) {
    uint8_t sign = d->data[at], before = byte_before(d, at);
    size_t end = run_end(d, at), length = end - at;
    int space_before = is_ascii_space(before), space_after = is_white(character_at(d, end).kind);
    if (length >= SHORTEST_INLINE_RULE) {
        if (space_before && space_after && sign != '_') d->marks |= NEW_PARAGRAPH;
        return end;
    }
    if (sign == '#' || sign == '=')
        return d->in_heading && (space_before || length > 1) && space_after ? end : at;
    if (sign == '-' || sign == '+' || (sign == '~' && length != 2) || (space_before && space_after))
        return at;
    return length == 1 && is_ascii_alphanumeric(before) && is_ascii_alphanumeric(byte_at(d, end)) ? at : end;
}

size_t fc_read_markup(fc_draft *d, size_t at) {
    switch (d->data[at]) {
    case '<': return d->is_prose ? at : fc_read_tag(d, at);
    case '`': return d->is_prose ? at : read_code_span(d, at);
    case '(':
    case '[':
    case '{': return read_bracket(d, at);
    case ']': return at == d->link_text_end && d->link_end ? d->link_end : at;
    case ':': return read_emoji_name(d, at);
    case '!': return read_image(d, at);
    case '|': return d->in_table_row ? (d->marks |= NEW_PARAGRAPH, at + 1) : at;
    case '\\': return !d->is_prose && is_one_of(byte_at(d, at + 1), "\r\n*_#[]().!-`$&|<>") ? at + 1 : at;
    case '*':
    case '_':
    case '~':
    case '#':
    case '=':
    case '+':
    case '-': return read_run(d, at);
    default: return at;
    }
}
