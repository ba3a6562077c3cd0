/* Tags, comments, and the elements that hold no prose. */
#include "text/draft.h"

enum { LONGEST_NAME = 32, LONGEST_BRACKET_IN_VALUE = 256, LONGEST_INLINE_CODE = 400 };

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
    {"<ref", "</ref"},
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

/* The start of the first `text` before `limit` that ">" follows, or 0. */
static size_t find_closing(const fc_draft *d, size_t at, size_t limit, const char *text) {
    for (size_t length = strlen(text); at < limit; at++)
        if (d->data[at] == (uint8_t)*text && text_at(d, at, text) && byte_at(d, at + length) == '>')
            return at;
    return 0;
}

/* The end of what `closing` closes. In HTML that is left open it is the end of the text, and elsewhere 0. */
static size_t hidden_end(fc_draft *d, size_t at, const char *closing) {
    size_t limit = within(d, at, d->patience), found = find_closing(d, at, limit, closing);
    if (found) return found + strlen(closing) + 1;
    d->patience -= limit - at;
    int is_raw = !strcmp(closing, "</script") || !strcmp(closing, "</style") || !strcmp(closing, "--");
    return is_raw && d->markup == FC_MARKUP_HTML ? d->end : 0;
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

/* The words of <code>, unless it spells a common word such as "it", which could be taken for prose. */
static size_t read_code_element(fc_draft *d, size_t at, const char *closing) {
    size_t end = find_closing(d, at, within(d, at, LONGEST_INLINE_CODE), closing);
    if (!end) {
        size_t far_end = hidden_end(d, at, closing);
        return far_end ? far_end : at;
    }
    size_t first = d->count;
    if (!memchr(d->data + at, '<', end - at)) fc_add_code(d, at, end);
    while (d->count > first && (d->words[d->count - 1].lists | d->words[first].lists) & (FC_OPENER | FC_TALK))
        d->marks |= d->words[--d->count].marks;
    return end;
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

    int is_block = strstr(BLOCKS, name) != NULL, is_code = strstr(" code kbd samp ", name) != NULL;
    if (d->markup != FC_MARKUP_HTML) {
        if (!is_bare && !has_value && !is_block && !closing) return start; /* "a <b and c> d" */
        int is_known = is_block || is_code || closing || strstr(INLINE, name);
        if (!is_known && !has_small && !closes && end == at + 1)
            return fc_add_word(d, start, end, OPAQUE), end;
    }
    if (is_block) d->marks |= NEW_PARAGRAPH;
    if (is_block && !closes && name[1] == 'h' && is_ascii_digit((uint8_t)name[2])) d->marks |= OPENS_SECTION;
    if (!strcmp(name, " br "))
        d->marks |= d->marks & AFTER_BREAK_TAG ? NEW_PARAGRAPH : AFTER_BREAK_TAG | OPENS_LINE | AFTER_SPACE;
    if (closes || d->data[end - 2] == '/') return end;
    if (is_code)
        return read_code_element(d, end, name[1] == 'c' ? "</code" : name[1] == 'k' ? "</kbd" : "</samp");
    size_t hidden = closing ? hidden_end(d, end, closing) : 0;
    if (hidden) d->marks |= AFTER_FOOTNOTE;
    return hidden ? hidden : end;
}
