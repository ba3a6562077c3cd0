#include "text/labels.h"

enum { LONGEST_NAME = 8, LONGEST_CASELESS_NAME = 3, LONGEST_ROLE = 4, LONGEST_TIME_STAMP = 12 }; /* words */
enum { LONGEST_REMARK = 40, LONGEST_DAY = 2 };

int fc_is_time(const fc_draft *d, const fc_word *word) {
    return word->kind == DIGIT && memchr(d->data + word->start, ':', word->end - word->start);
}

/* Steps over "10:02", "(10:02 PM)" or "1/2/24, 10:02 -". */
static fc_word *skip_time_stamp(const fc_draft *d, fc_word *line, const fc_word *end) {
    fc_word *word = line;
    int found = 0;
    for (; word < end && word < line + LONGEST_TIME_STAMP; word++) {
        int is_half_of_day = found && word->lists & FC_UNIT && word[-1].kind == DIGIT;
        if (is_wordlike(word->kind) && word->kind != DIGIT && !is_half_of_day) break;
        found |= fc_is_time(d, word);
    }
    return found ? word : line;
}

fc_word *fc_skip_remark(fc_word *start, const fc_word *end) {
    int depth = 0;
    for (fc_word *word = start; word < end && word < start + LONGEST_REMARK; word++) {
        depth += (word->kind == OPEN_BRACKET) - (word->kind == CLOSE_BRACKET);
        if (depth <= 0) return word + (word > start);
    }
    return start;
}

/* Whether the word goes on with a name: "PhD C", "Speaker 2", "Anne-Marie de Vries". */
static int continues_name(const fc_draft *d, const fc_word *name, const fc_word *word, const fc_word *end) {
    size_t gap = word->start - word[-1].end;
    if (gap > 1 || (gap && d->data[word[-1].end] != ' ') || fc_is_time(d, word)) return 0;
    if (word->kind == HYPHEN || word->kind == DIGIT || d->data[word->start] == '#') return 1;
    if (word->kind == CASELESS) return word - name < LONGEST_CASELESS_NAME;
    if (word->kind == CAPITAL) return name->kind != SMALL;
    int is_particle =
        word + 1 < end && word[1].kind == CAPITAL && word->end - word->start <= 3 && !word->lists;
    for (size_t at = word->start; at < word->end; at++)
        is_particle |= is_ascii_capital(d->data[at]); /* d'Arc */
    return word->kind == SMALL && (word[-1].kind == HYPHEN || is_particle);
}

/* Fills in the name that opens at `name`, if one does. */
static int read_name(const fc_draft *d, fc_word *name, const fc_word *end, fc_label *found) {
    if (name >= end || !is_wordlike(name->kind) || name->kind == DIGIT) return 0;
    if (name->kind == OPAQUE && !is_one_of(d->data[name->start], "@[<{")) return 0;
    uint64_t key = name->key;
    fc_word *word = name + 1;
    for (; word < end && word < name + LONGEST_NAME && continues_name(d, name, word, end); word++)
        key = fc_join(key, word->key);
    *found = (fc_label){.name = name, .name_end = word, .key = key};
    return !((name->lists | word[-1].lists) & FC_NOT_SPEAKER);
}

/* Zoom saves its chat as "10:02:11 From Ann Lee to Everyone: ...", with these words in every language. */
static int read_zoom_chat(const fc_draft *d, fc_word *from, fc_word *end, fc_label *found) {
    if (!text_at(d, from->start, "from ") || !read_name(d, from + 1, end, found)) return 0;
    while (found->name_end > found->name + 1 && found->name_end[-1].kind == SMALL) found->name_end--;
    fc_word *colon = found->name_end;
    while (colon < end && colon < found->name_end + 2 * LONGEST_NAME && colon->kind != COLON) colon++;
    found->end = colon + 1, found->has_time_stamp = 1;
    return colon < end && colon->kind == COLON;
}

/* A line that holds a name and a time, in either order, as Teams, Slack and Zoom head a message. */
static int is_header(const fc_draft *d, fc_word *word, fc_word *end, fc_label *found) {
    if (found->name->kind == SMALL && found->name_end > found->name + 1) return 0;
    if (found->name->lists & FC_OPENER || end == d->words + d->count) return 0;
    if (word < end && word[-1].kind == DIGIT && word->kind == COMMA) return 0; /* "March 4, 2024, 10:00" */
    if (word < end && word->kind == DASH) /* "Ann Lee — Today at 10:02" */
        for (size_t skipped = 0; ++word < end && is_letter(word->kind) && skipped < LONGEST_DAY;) skipped++;
    fc_word *after_time = skip_time_stamp(d, word, end);
    /* A time in square brackets is no word, and leaves its mark on the next line's first. */
    int ends_with_time = after_time > word ? !is_terminal(end[-1].kind) : end->marks & AFTER_TIME_STAMP;
    if (after_time != end || !(ends_with_time || found->has_time_stamp)) return 0;
    found->end = end, found->has_time_stamp = 1, found->is_header = 1;
    return 1;
}

/* Teams may list a speaker as "Lee, Ann". */
static int is_header_with_comma(const fc_draft *d, fc_word *end, fc_label *found) {
    fc_label given, whole = *found;
    if (found->name_end >= end || found->name_end->kind != COMMA) return 0;
    if (!read_name(d, found->name_end + 1, end, &given) || given.name->kind != CAPITAL) return 0;
    if (found->name_end->start != found->name_end[-1].end || given.name->start != found->name_end->end + 1 ||
        d->data[found->name_end->end] != ' ')
        return 0;
    whole.name_end = given.name_end, whole.key = fc_join(found->key, given.key);
    if (!is_header(d, fc_skip_remark(given.name_end, end), end, &whole)) return 0;
    return *found = whole, 1;
}

int fc_is_time_alone(const fc_draft *d, fc_word *line, const fc_word *end) {
    return skip_time_stamp(d, line, end) == end && !is_terminal(end[-1].kind);
}

/* Copied from Slack, the time has a line of its own under the name. */
static int is_header_over_time(const fc_draft *d, fc_word *end, fc_label *found) {
    if (found->name_end != end || end == d->words + d->count || end->kind != DIGIT) return 0;
    return !(found->name->lists & FC_TALK) && is_header(d, end, line_end(d, end), found);
}

int fc_read_chat_label(const fc_draft *d, fc_word *line, fc_word *end, fc_label *found) {
    fc_word *name = skip_time_stamp(d, line, end);
    if (name == end) return 0;
    if (name > line && read_zoom_chat(d, name, end, found)) return 1;
    int is_bracketed = d->data[name->start] == '[' && name->kind == OPEN_BRACKET;
    if (!read_name(d, name + is_bracketed, end, found)) return 0;
    fc_word *word = found->name_end;
    found->has_time_stamp = name > line || line->marks & (AFTER_TIME_STAMP | OPENS_CUE);
    if (is_bracketed) return word < end && word->kind == CLOSE_BRACKET && is_header(d, word + 1, end, found);

    fc_word *remark = word;
    word = fc_skip_remark(word, end);
    for (; remark < word; remark++) found->has_time_stamp |= fc_is_time(d, remark);
    if (is_header(d, word, end, found) || is_header_with_comma(d, end, found)) return 1;
    if (is_header_over_time(d, end, found)) return 1;
    if (found->name_end < end && found->name_end->marks & AFTER_TIME_STAMP) found->has_time_stamp = 1;
    if (word < end && fc_is_time(d, word)) word++, found->has_time_stamp = 1;
    if (word >= end || word->kind != COLON) return 0;
    found->end = word + 1;
    return word + 1 == end || word[1].marks & AFTER_SPACE || is_letter(word[1].kind);
}

int fc_is_in_capitals(const fc_draft *d, const fc_word *first, const fc_word *end) {
    size_t capitals = 0;
    for (size_t at = first->start; at < end[-1].end;) {
        fc_character c = character_at(d, at);
        if (c.kind == SMALL) return 0;
        capitals += c.kind == CAPITAL, at += c.size;
    }
    return capitals > 1;
}

int fc_is_roman_numeral(const fc_draft *d, const fc_word *word) {
    size_t at = word->start;
    while (at < word->end && is_one_of(d->data[at], "IVXLC.")) at++;
    return at == word->end;
}

/* "JAN." and "AL." take their full stop as abbreviations do. "MRS.", "ST. JOHN" and "U.S." are no roles. */
static int is_abbreviated_role(const fc_draft *d, const fc_word *word, const fc_word *end) {
    if (!(word->marks & IS_ABBREVIATED) || word->lists & FC_LEADING_ABBREVIATION) return 0;
    if (memchr(d->data + word->start, '.', word->end - word->start - 1)) return 0;
    if (word + 1 < end && (word[1].kind == DIGIT || fc_is_in_capitals(d, word + 1, word + 2))) return 0;
    return fc_is_in_capitals(d, word, word + 1);
}

int fc_read_play_label(const fc_draft *d, fc_word *line, fc_word *end, fc_label *found) {
    if (line->kind != CAPITAL) return 0;
    if (is_abbreviated_role(d, line, end)) {
        *found = (fc_label){.name = line, .name_end = line + 1, .end = line + 1, .key = line->key};
        return 1;
    }
    int is_name = read_name(d, line, end, found);
    fc_word *word = found->name_end, *last = word - 1;
    if (word > line + LONGEST_ROLE || last->kind != CAPITAL) return 0;
    if (last->lists & (FC_OPENER | FC_TALK | FC_NOT_SPEAKER)) return 0;
    /* "FIRST WITCH" is a role, though "First:" is no label. "ACT III" and "CHAPTER XVIII" are neither. */
    if ((!is_name || last == line) && fc_is_roman_numeral(d, last)) return 0;
    word = fc_skip_remark(word + (word + 1 < end && word->kind == COMMA && word[1].kind == OPEN_BRACKET), end);
    found->end = word + (word < end);
    if (word < end) return word->kind == STOP;
    return end < d->words + d->count && fc_is_in_capitals(d, line, found->name_end);
}
