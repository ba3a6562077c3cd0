/* Stray HTML in plain text. A file of HTML is read by a real parser, in fastcoref/corpus/markup/. */
#include "text/draft.h"

enum { LONGEST_NAME = 32, LONGEST_BRACKET_IN_VALUE = 256 };

static const char BLOCKS[] = " p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hr table thead tbody tfoot tr td th "
                             "caption blockquote section"
                             " article aside header footer nav main figure figcaption form fieldset legend "
                             "address details summary title"
                             " html head body center option button pre ";
static const char INLINE[] =
    " a b i u s em strong span font small big sub tt br img mark cite abbr q meta link ";

static const struct {
    const char *opening, *closing;
} HIDDEN[] = {
    {"<script", "</script"}, {"<style", "</style"}, {"<pre", "</pre"},           {"<svg", "</svg"},
    {"<math", "</math"},     {"<sup", "</sup"},     {"<template", "</template"}, {"<textarea", "</textarea"},
    {"<ref", "</ref"},       {"<code", "</code"},   {"<kbd", "</kbd"},           {"<samp", "</samp"},
};

const char *fc_hidden_until(const uint8_t *data, size_t at, size_t end) {
    if (opens_with(data, at, end, "<!--")) return "--";
    for (size_t i = 0; i < sizeof HIDDEN / sizeof *HIDDEN; i++) {
        if (!opens_with(data, at, end, HIDDEN[i].opening)) continue;
        size_t after = at + strlen(HIDDEN[i].opening);
        if (after < end && (data[after] == '>' || is_ascii_space(data[after]))) return HIDDEN[i].closing;
    }
    return NULL;
}

/* The end of the first `closing` that ">" follows, or 0. */
static size_t hidden_end(fc_draft *d, size_t from, const char *closing) {
    size_t limit = within(d, from, d->patience);
    for (size_t at = from; at < limit; at++) {
        if (d->data[at] != (uint8_t)*closing || !text_at(d, at, closing)) continue;
        size_t end = at + strlen(closing);
        while (*closing == '<' && is_ascii_space(byte_at(d, end))) end++;
        if (byte_at(d, end) == '>') return end + 1;
    }
    d->patience -= limit - from;
    return 0;
}

/* The end of a tag whose name ends at `at`, or 0. It gives up soon after another "<", which keeps time
 * linear. */
static size_t tag_end(const fc_draft *d, size_t at, int *has_value) {
    uint8_t quote = 0, last = 0;
    for (size_t limit = d->end; at < limit; at++) {
        uint8_t byte = d->data[at];
        if (byte == '<' && !quote) return 0;
        if (byte == '<' && limit == d->end) limit = within(d, at, LONGEST_BRACKET_IN_VALUE);
        if (byte == '>' && !quote) return at + 1;
        if (byte == quote) quote = 0;
        else if (!quote && last == '=' && (byte == '"' || byte == '\'')) quote = byte;
        *has_value |= byte == '=';
        if (!is_ascii_space(byte)) last = byte;
    }
    return 0;
}

size_t fc_read_tag(fc_draft *d, size_t start) {
    const char *closing = fc_hidden_until(d->data, start, d->end);
    size_t at = start + 1, end;
    int has_value = 0;
    if (is_one_of(byte_at(d, at), "!?")) {
        end = closing ? hidden_end(d, at + 1, closing) : 0;
        if (!closing && is_ascii_letter(byte_at(d, at + 1))) end = tag_end(d, at, &has_value);
        return end ? end : start;
    }
    int closes = byte_at(d, at) == '/', has_small = 0;
    at += (size_t)closes;
    if (!is_ascii_letter(byte_at(d, at))) return start;

    char name[LONGEST_NAME + 3] = " ";
    size_t length = 1;
    for (uint8_t byte;
         length <= LONGEST_NAME && (is_ascii_alphanumeric(byte = byte_at(d, at)) || is_one_of(byte, "-_:"));
         at++) {
        has_small |= FC_ASCII_KINDS[byte] == SMALL;
        name[length++] = (char)(byte | 32);
    }
    name[length] = ' ';
    size_t rest = skip_spaces(d, at);
    int is_bare = byte_at(d, rest) == '>' || text_at(d, rest, "/>");
    if (!is_bare && !is_ascii_space(byte_at(d, at))) return start;
    if (!(end = tag_end(d, at, &has_value))) return start;

    int is_block = strstr(BLOCKS, name) != NULL;
    if (!is_bare && !has_value && !is_block && !closing) return start; /* "a <b and c> d" */
    int is_known = is_block || closing || strstr(INLINE, name);
    if (!is_known && !has_small && !closes && end == at + 1) return fc_add_word(d, start, end, OPAQUE), end;

    if (is_block) d->marks |= NEW_PARAGRAPH;
    if (is_block && !closes && name[1] == 'h' && is_ascii_digit((uint8_t)name[2])) d->marks |= OPENS_SECTION;
    if (!strcmp(name, " br ")) mark_hard_break(d);
    if (!closing || d->data[end - 2] == '/') return end;

    size_t hidden = hidden_end(d, end, closing);
    if (!hidden) return end;
    if (strstr(" code kbd samp ", name)) fc_add_code(d, start, hidden);
    else d->marks |= AFTER_FOOTNOTE;
    return hidden;
}
