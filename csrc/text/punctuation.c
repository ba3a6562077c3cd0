/* Tokens that open with no letter or digit. */
#include "text/draft.h"

enum { LONGEST_ELISION = 8, LONGEST_LABEL = 4 };

static size_t add(fc_draft *d, size_t start, size_t end, fc_kind kind) {
    fc_add_word(d, start, end, kind);
    return end;
}

static size_t name_end(const fc_draft *d, size_t at, size_t limit) {
    for (fc_character c; (c = fc_read_character(d->data, at, limit)).kind <= JOINER || c.code == '_';)
        at += c.size;
    return at;
}

/* The end of 's, 'em or '90s, whose apostrophe ends at `at`, or 0. */
static size_t elision_end(const fc_draft *d, size_t at) {
    uint8_t plain[LONGEST_ELISION + 1] = "'";
    size_t length = 0;
    for (; length < LONGEST_ELISION && is_ascii_alphanumeric(byte_at(d, at + length)); length++)
        plain[length + 1] = d->data[at + length];
    fc_character after = character_at(d, at + length);
    if (!length || is_alphanumeric(after.kind) || after.kind == APOSTROPHE) return 0;
    int is_year =
        is_ascii_digit(plain[1]) && is_ascii_digit(plain[2]) && length <= 3 && !is_ascii_digit(plain[3]);
    return is_year || look_up(d->rules, fc_key(plain, length + 1))->lists & (FC_CLITIC | FC_ELISION)
               ? at + length
               : 0;
}

/* A straight quotation mark faces the word that it touches. Between spaces, marks open and close by turns. */
static fc_kind side_of_quote(fc_draft *d, fc_character quote, size_t end) {
    int before = d->marks & AFTER_SPACE || !d->count ? BLANK : d->words[d->count - 1].kind;
    int after = character_at(d, end).kind, opens;
    if (before == BLANK && is_white(after)) opens = quote.kind == QUOTE && !d->in_quotation;
    else if (before == BLANK)
        opens = !(is_terminal(after) || after == COMMA) || (quote.kind == QUOTE && !d->in_quotation);
    else if (before == OPEN_BRACKET || before == OPEN_QUOTE) opens = 1;
    else
        opens = is_letter(after) &&
                (before == DASH || before == COLON || (quote.kind == QUOTE && !d->in_quotation));
    if (quote.kind == QUOTE) d->in_quotation = (uint8_t)opens;
    return opens ? OPEN_QUOTE : CLOSE_QUOTE;
}

/* A quotation that one speaker leaves open does not go on in the next turn. */
static int may_end_label(const fc_draft *d) {
    for (size_t back = 1; back <= LONGEST_LABEL && back <= d->count; back++)
        if (d->words[d->count - back].marks & OPENS_LINE) return 1;
    return 0;
}

/* :) ;-( :D =) */
static size_t smiley_end(const fc_draft *d, size_t at) {
    size_t mouth = at + 1 + (byte_at(d, at + 1) == '-');
    if (!is_one_of(byte_at(d, mouth), ")(DPp/") || (d->data[mouth] != ')' && !(d->marks & AFTER_SPACE)))
        return 0;
    int after = character_at(d, mouth + 1).kind;
    return is_white(after) || is_terminal(after) ? mouth + 1 : 0;
}

/* "?!", "..." and "...?" are one token each. */
static size_t read_terminal(fc_draft *d, size_t start, size_t limit, fc_character first) {
    size_t at = start + first.size;
    fc_kind kind = first.kind;
    if (first.code == '.' && d->marks & AFTER_SPACE && is_ascii_digit(byte_at(d, at)))
        return add(d, start, name_end(d, at, limit), DIGIT);
    for (fc_character c; is_terminal((c = fc_read_character(d->data, at, limit)).kind); at += c.size) {
        if (c.code == '!' && byte_at(d, at + 1) == '[') break;
        if (c.kind == QUESTION || (c.kind == EXCLAMATION && kind != QUESTION)) kind = c.kind;
        else if (kind == STOP) kind = ELLIPSIS;
    }
    return add(d, start, at, kind);
}

size_t fc_read_punctuation(fc_draft *d, size_t start, fc_character c) {
    size_t at = start + c.size, limit = within(d, start, FC_LONGEST_WORD), end;
    fc_character next = character_at(d, at);
    int follows_word = is_ascii_alphanumeric(byte_before(d, start));
    if (is_terminal(c.kind)) return read_terminal(d, start, limit, c);
    if (c.kind == APOSTROPHE && next.kind == APOSTROPHE) {
        at += next.size;
        return add(d, start, at, side_of_quote(d, (fc_character){'"', 1, QUOTE}, at));
    }
    if ((c.kind == APOSTROPHE || c.code == 0x2018) && (end = elision_end(d, at)))
        return add(d, start, end, SMALL);
    if (c.kind == APOSTROPHE || c.kind == QUOTE) return add(d, start, at, side_of_quote(d, c, at));
    if (c.size == 1 && is_one_of(d->data[start], ":;=") && (end = smiley_end(d, start)))
        return add(d, start, end, SMILEY);
    if ((c.code == '@' || c.code == '#') && !follows_word && is_letter(next.kind))
        return add(d, start, name_end(d, at, limit), OPAQUE);
    if ((c.code == '/' || (c.code == '~' && next.code == '/')) && d->marks & AFTER_SPACE) {
        end = name_end(d, at, limit);
        if (byte_at(d, end) == '/' && is_ascii_letter(byte_at(d, end + 1))) {
            end = fc_address_end(d, end);
            return end <= limit ? add(d, start, end, OPAQUE) : end;
        }
    }
    if (c.kind == COLON && may_end_label(d)) d->in_quotation = 0;
    fc_kind kind = c.kind == JOINER || c.kind > SYMBOL ? SYMBOL : c.kind;
    if (kind == HYPHEN || kind == DASH || c.code == '`' || (kind == SYMBOL && c.code != '/' && c.code < 0x80))
        while ((next = fc_read_character(d->data, at, limit)).code == c.code && next.size) {
            if (c.code == '<' && is_one_of(byte_at(d, at + 1), "/")) break;
            at += next.size;
        }
    if (kind == HYPHEN && (at > start + c.size || (d->marks & AFTER_SPACE && is_white(next.kind))))
        kind = DASH;
    return add(d, start, at, kind);
}
