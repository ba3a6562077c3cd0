/* Finds the `Name:` that opens a turn. A title or a form's field has the same shape, so a label counts only
 * among lines that together read as a conversation. */
#include "text/draft.h"

enum {
    LONGEST_NAME = 8, LONGEST_CASELESS_NAME = 3, LONGEST_REMARK = 40, LONGEST_TIME_STAMP = 12,
    LONGEST_TURN = 40, LONGEST_PREAMBLE = 2, /* lines */
    SHORTEST_SUBTITLE = 3, REMEMBERED_NAMES = 16,
};

typedef struct {
    fc_word *name, *name_end, *end;
    uint64_t key;
    int has_time_stamp;
} label;

/* Labelled lines with no more than a long turn between any two. */
typedef struct {
    fc_word *first, *last;
    size_t labels, returns, time_stamps, talk, replies, sentences, lines, longest_turn;
    uint64_t names[REMEMBERED_NAMES];
    size_t name_count;
} exchange;

static int is_time(const fc_draft *d, const fc_word *word) {
    return word->kind == DIGIT && memchr(d->data + word->start, ':', word->end - word->start);
}

/* Steps over "10:02", "(10:02 PM)" or "1/2/24, 10:02 -". */
static fc_word *skip_time_stamp(const fc_draft *d, fc_word *line, const fc_word *end) {
    fc_word *word = line;
    int found = 0;
    for (; word < end && word < line + LONGEST_TIME_STAMP; word++) {
        int is_half_of_day = found && word->lists & FC_UNIT && word[-1].kind == DIGIT;
        if (is_wordlike(word->kind) && word->kind != DIGIT && !is_half_of_day) break;
        found |= is_time(d, word);
    }
    return found ? word : line;
}

/* Steps over "(laughing)" or "(Minister of Health (Interim))". */
static fc_word *skip_remark(fc_word *start, const fc_word *end) {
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
    if (gap > 1 || (gap && d->data[word[-1].end] != ' ') || is_time(d, word)) return 0;
    if (word->kind == HYPHEN || word->kind == DIGIT || d->data[word->start] == '#') return 1;
    if (word->kind == CASELESS) return word - name < LONGEST_CASELESS_NAME;
    if (word->kind == CAPITAL) return name->kind != SMALL;
    int is_particle =
        word + 1 < end && word[1].kind == CAPITAL && word->end - word->start <= 3 && !word->lists;
    for (size_t at = word->start; at < word->end; at++)
        is_particle |= is_ascii_capital(d->data[at]); /* d'Arc */
    return word->kind == SMALL && (word[-1].kind == HYPHEN || is_particle);
}

static int read_label(const fc_draft *d, fc_word *line, fc_word *end, label *found) {
    fc_word *name = skip_time_stamp(d, line, end), *word = name + 1;
    if (word >= end || !is_wordlike(name->kind) || name->kind == DIGIT) return 0;
    if (name->kind == OPAQUE && !is_one_of(d->data[name->start], "@[<{")) return 0;
    uint64_t key = name->key;
    for (; word < end && word < name + LONGEST_NAME && continues_name(d, name, word, end); word++)
        key = fc_join(key, word->key);
    if (word == end) return 0;
    fc_word *name_end = word;
    int has_time_stamp = name > line || (line->marks | word->marks) & AFTER_TIME_STAMP;
    word = skip_remark(word, end);
    for (fc_word *remark = name_end; remark < word; remark++) has_time_stamp |= is_time(d, remark);
    if (word < end && is_time(d, word)) word++, has_time_stamp = 1;
    if (word >= end || word->kind != COLON || (name->lists | name_end[-1].lists) & FC_NOT_SPEAKER) return 0;
    if (word + 1 < end && !(word[1].marks & AFTER_SPACE) && !is_letter(word[1].kind)) return 0;
    *found = (label){name, name_end, word + 1, key, has_time_stamp};
    return 1;
}

static int has_spoken(const exchange *e, const label *l) {
    for (size_t i = 0; i < REMEMBERED_NAMES; i++)
        if (e->names[i] == l->key) return 1;
    return 0;
}

/* Wrapping can bring "this:" or "Paris:" to the start of a line. */
static int is_wrapped(const exchange *e, const label *l, const fc_word *line, int follows_label) {
    if (line->marks & OPENS_PARAGRAPH || l->has_time_stamp || has_spoken(e, l)) return 0;
    if (line[-1].lists & FC_CONNECTIVE) return line->kind == SMALL || !e->labels;
    return line->kind == SMALL && !follows_label && !is_terminal(line[-1].kind);
}

/* "Legacy: What We Owe Her" */
static int is_subtitle(const fc_draft *d, const fc_word *first, const fc_word *end) {
    size_t titled = 0;
    for (const fc_word *word = first; word < end; word++) {
        if (word->kind == SMALL && !(word->lists & (FC_CONNECTIVE | FC_CLITIC))) return 0;
        titled += word->kind == CAPITAL && !is_ascii_capital(d->data[word->end - 1]);
    }
    return titled >= SHORTEST_SUBTITLE && end[-1].kind != STOP;
}

static void count_label(const fc_draft *d, exchange *e, const label *l, fc_word *end) {
    if (has_spoken(e, l)) e->returns++;
    else e->names[e->name_count++ % REMEMBERED_NAMES] = l->key;
    e->labels++, e->time_stamps += (size_t)l->has_time_stamp;

    if (l->end == end && end < d->words + d->count) end = line_end(d, end); /* the label has its own line */
    if (l->end == end || is_subtitle(d, l->end, end)) return;
    int is_talk = 0;
    for (const fc_word *word = l->end; word < end && !is_talk; word++)
        is_talk = word->lists & FC_TALK || word->kind == QUESTION;
    e->talk += (size_t)is_talk;
    if (l->end->lists & FC_CONNECTIVE) return; /* a glossary's entry opens with "a" or "the" */
    e->replies += (l->end->lists & FC_SURE_OPENER) != 0;
    e->sentences += is_terminal(end[-1].kind) && l->end->kind != SMALL;
}

static int is_conversation(const fc_draft *d, const exchange *e, size_t lines_of_text) {
    if (e->time_stamps * 2 > e->labels) return 1;
    if (e->labels == 1) { /* "MARK: Is he coming?", but not "Dune: Part Two is a film that I love." */
        label l;
        if (lines_of_text > 1 || !e->talk || !read_label(d, e->first, d->words + d->count, &l)) return 0;
        return l.end->lists & FC_TALK || d->words[d->count - 1].kind == QUESTION;
    }
    int is_dense = e->labels * 2 > e->lines;
    int fills_text =
        e->labels * 2 > lines_of_text || (e->labels == e->lines && e->labels * 3 >= lines_of_text);
    int take_turns = e->name_count > 1 && e->returns * 2 >= e->labels;
    if (fills_text && (e->talk || e->replies || e->sentences >= (e->returns ? 1 : e->labels))) return 1;
    if (take_turns) return e->talk * 5 >= e->labels;
    if (e->name_count < 2) return 0;
    if (e->first == d->words || (is_dense && e->returns)) return e->talk * 2 >= e->labels;
    return (is_dense || e->returns) && e->talk == e->labels;
}

/* A heading ends a turn. Where an article quotes an exchange, the last turn is no longer than the others. */
static void mark_turns(fc_draft *d, const exchange *e, int is_quoted) {
    fc_word *text_end = d->words + d->count, *end;
    size_t unlabelled = 0;
    for (fc_word *line = e->first; line < text_end; line = end) {
        label l;
        end = line_end(d, line);
        if (line->marks & MAY_OPEN_TURN && read_label(d, line, end, &l)) {
            line->marks |= ENDS_TURN;
            for (fc_word *word = line; word < l.end; word++)
                word->marks |= word >= l.name && word < l.name_end ? IN_LABEL | IN_NAME : IN_LABEL;
            if (l.end < text_end) l.end->marks |= OPENS_PARAGRAPH;
            unlabelled = 0;
            continue;
        }
        int is_over = ++unlabelled > e->longest_turn && is_quoted && line->marks & OPENS_PARAGRAPH;
        if (is_over || line->marks & OPENS_SECTION || unlabelled > LONGEST_TURN) {
            line->marks |= ENDS_TURN;
            if (line > e->last) return;
        }
    }
}

void fc_find_speakers(fc_draft *d) {
    fc_word *text_end = d->words + d->count, *end;
    size_t lines = 0, unlabelled = 0, lines_before = 0;
    for (fc_word *word = d->words; word < text_end; word++) lines += (word->marks & OPENS_LINE) != 0;
    exchange e = {0};
    for (fc_word *line = d->words; line < text_end; line = end) {
        label l;
        end = line_end(d, line);
        if (read_label(d, line, end, &l) && !is_wrapped(&e, &l, line, !unlabelled)) {
            if (!e.labels) e.first = line, lines_before = unlabelled, unlabelled = 0;
            if (unlabelled > e.longest_turn) e.longest_turn = unlabelled;
            line->marks |= MAY_OPEN_TURN;
            e.last = line, e.lines += unlabelled + 1, unlabelled = 0;
            count_label(d, &e, &l, end);
        } else {
            unlabelled++;
        }
        if (e.labels && (end == text_end || unlabelled > LONGEST_TURN)) {
            if (is_conversation(d, &e, lines)) mark_turns(d, &e, lines_before > LONGEST_PREAMBLE);
            e = (exchange){0};
        }
    }
}
