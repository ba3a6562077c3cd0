/* What the opening of a line of plain text makes of it: a heading, a list item, a quotation, a table row, a
 * rule or code. The rules are lenient, since such text only borrows from Markdown. */
#include "text/draft.h"

enum { SHORTEST_RULE = 3, SHORTEST_FENCE = 3, DEEPEST_HEADING = 6, LONGEST_REFERENCE = 100 };

static size_t end_of_line(const fc_draft *d, size_t at) {
    while (at < d->end && !is_newline(d->data[at])) at++;
    return at;
}

static int ends_line(const fc_draft *d, size_t at) { return at >= d->end || is_newline(d->data[at]); }
static int is_spaced(const fc_draft *d, size_t at) { return is_white(character_at(d, at).kind); }

/* The end of the first line after `at` that is `length` or more of `mark` and no more, or 0. */
static size_t closing_line_end(fc_draft *d, size_t at, uint8_t mark, size_t length) {
    size_t from = at, limit = within(d, at, d->patience);
    while ((at = end_of_line(d, at) + 1) < limit) {
        while (is_one_of(byte_at(d, at), " \t>")) at++;
        if (byte_at(d, at) != mark) continue;
        size_t marks_end = run_end(d, at), end = skip_spaces(d, marks_end);
        if (marks_end - at >= length && ends_line(d, end)) return end;
    }
    d->patience -= limit - from;
    return 0;
}

/* A fence that nothing closes is only a line to leave out. */
static size_t fenced_code_end(fc_draft *d, size_t at) {
    uint8_t mark = d->data[at];
    size_t info = run_end(d, at), end = info;
    if (info - at < SHORTEST_FENCE) return 0;
    for (; !ends_line(d, end); end++)
        if (d->data[end] == mark) return 0;
    if (mark == '~' && !is_ascii_letter(byte_at(d, info))) return 0;
    size_t closed = closing_line_end(d, end, mark, info - at);
    return closed ? closed : end;
}

/* "-----", "* * *", "|---|:--:|" */
static size_t rule_end(const fc_draft *d, size_t at) {
    size_t marks = 0;
    for (; is_one_of(byte_at(d, at), "-=*_~#+|: \t"); at++) marks += d->data[at] > ' ';
    return marks >= SHORTEST_RULE && ends_line(d, at) ? at : 0;
}

/* "[manual]: https://example.com" is left out whole, and of "[^1]: A note." its mark. */
static size_t definition_end(const fc_draft *d, size_t at) {
    size_t end = at, limit = within(d, at, LONGEST_REFERENCE);
    while (end < limit && d->data[end] != ']' && !is_newline(d->data[end])) end++;
    if (!text_at(d, end, "]:")) return 0;
    if (d->data[at + 1] == '^') return end + 2;
    size_t target = skip_spaces(d, end + 2);
    int is_link =
        text_at(d, target, "http") || is_one_of(byte_at(d, target), "/#<") || text_at(d, target, "./");
    return is_link ? end_of_line(d, target) : 0;
}

/* Wrapping can bring a dash or "12." to the start of a line, so these need a sign of a list as well. */
static size_t item_mark_end(fc_draft *d, size_t at) {
    fc_character c = character_at(d, at);
    int is_due = d->marks & OPENS_PARAGRAPH || (d->count && d->words[d->count - 1].kind == COLON);
    if (c.kind == BULLET) return at + c.size;
    if (c.size == 1 && is_one_of(d->data[at], "-*+") && is_spaced(d, at + 1)) {
        size_t text = skip_spaces(d, at + 1);
        int is_wrapped = c.code == '-' && character_at(d, text).kind == SMALL;
        if (is_wrapped && !is_due && !d->in_list) return 0;
        return text + (text_at(d, text, "[ ] ") || text_at(d, text, "[x] ") ? 3 : 0);
    }
    int number = 0;
    size_t end = at;
    for (; end < at + 3 && is_ascii_digit(byte_at(d, end)); end++) number = number * 10 + d->data[end] - '0';
    if (end == at || !is_one_of(byte_at(d, end), ".)") || !is_spaced(d, end + 1)) return 0;
    if (ends_line(d, skip_spaces(d, end + 1))) return 0;
    if (!is_due && number != 1 && number != d->item_number + 1) return 0;
    d->item_number = number;
    return end + 1;
}

/* "## Life" or "== Life ==" */
static size_t heading_mark_end(const fc_draft *d, size_t at) {
    uint8_t mark = byte_at(d, at);
    if (mark != '#' && mark != '=') return 0;
    size_t end = run_end(d, at);
    int is_heading = mark == '#' ? is_spaced(d, end) : end - at > 1;
    return is_heading && end - at <= DEEPEST_HEADING ? end : 0;
}

/* The end of a block that opens at `at` and holds no prose, or 0. */
static size_t hidden_block_end(fc_draft *d, size_t at) {
    uint8_t first = d->data[at];
    size_t end = 0;
    if (first == '`' || first == '~') end = fenced_code_end(d, at);
    if (first == '[') end = definition_end(d, at);
    return end ? end : rule_end(d, at);
}

size_t fc_read_line_opening(fc_draft *d, size_t line) {
    if (d->in_heading || d->in_table_row) d->marks |= NEW_PARAGRAPH;
    int follows_block = d->after_blank_line || d->in_heading;
    d->in_heading = d->in_table_row = 0;

    size_t at = line, end;
    int depth = 0;
    for (fc_character c; (c = character_at(d, at)).kind == BLANK || (c.size == 1 && c.code == '>');
         at += c.size) {
        if (d->is_prose && c.size == 1 && !is_one_of(d->data[at], " \t\f")) break;
        depth += c.code == '>';
    }
    d->after_blank_line = character_at(d, at).kind >= LINE_BREAK;
    if (d->after_blank_line || depth != d->quote_depth) d->marks |= NEW_PARAGRAPH;
    d->quote_depth = depth;
    if (d->after_blank_line) return at;

    if (follows_block && at == line) d->in_list = 0;
    if (is_ascii_letter(d->data[at])) return at;

    /* People type rules and lists by hand in any format. */
    if ((end = d->is_prose ? rule_end(d, at) : hidden_block_end(d, at))) {
        d->marks |= NEW_PARAGRAPH;
    } else if (!d->is_prose && (end = heading_mark_end(d, at))) {
        d->marks |= NEW_PARAGRAPH | OPENS_SECTION, d->in_heading = 1;
    } else if ((end = item_mark_end(d, at))) {
        d->marks |= NEW_PARAGRAPH, d->in_list = 1;
    } else {
        d->in_table_row = !d->is_prose && d->data[at] == '|';
    }
    return end ? end : at;
}
