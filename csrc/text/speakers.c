/* Finds the turns of chats, transcripts and plays. A title or a form's field has the shape of a label too, so
 * a label counts only among lines that together read as a conversation. */
#include "text/labels.h"

enum { LONGEST_TURN = 40, LONGEST_PREAMBLE = 2 }; /* lines */
enum { LONGEST_SPEECH = 1000 };                   /* words, since verse has short lines */
enum { SHORTEST_SUBTITLE = 3, REMEMBERED_NAMES = 16 };
enum { SHORTEST_PLAY = 6 }; /* labels, unless they are in capitals */

/* Labelled lines with no more than a long turn between any two. */
typedef struct {
    fc_word *first, *last;
    size_t labels, returns, time_stamps, talk, replies, sentences, lines, longest_turn;
    size_t headers, capitals;
    uint64_t names[REMEMBERED_NAMES];
    size_t name_count;
} exchange;

/* The two ways to write down who speaks. */
typedef struct {
    fc_label_reader *read_label;
    uint32_t candidate; /* the mark of a line that has such a label */
    int is_play;
} convention;

static const convention CHAT = {fc_read_chat_label, MAY_OPEN_TURN, 0};
static const convention PLAY = {fc_read_play_label, MAY_OPEN_SPEECH, 1};

/* Whether a turn whose label opens the line `label` has gone on too long by another line. */
static int is_too_long(const convention *c, const fc_word *label, const fc_word *end, size_t unlabelled_lines) {
    return c->is_play ? end - label > LONGEST_SPEECH : unlabelled_lines > LONGEST_TURN;
}

static int has_spoken(const exchange *e, const fc_label *l) {
    for (size_t i = 0; i < REMEMBERED_NAMES; i++)
        if (e->names[i] == l->key) return 1;
    return 0;
}

/* Wrapping can bring "this:" or "Paris:" to the start of a line. */
static int is_wrapped(const exchange *e, const fc_label *l, const fc_word *line, int follows_label) {
    if (line->marks & OPENS_PARAGRAPH || l->has_time_stamp || has_spoken(e, l)) return 0;
    if (line[-1].lists & FC_CONNECTIVE) return line->kind == SMALL || !e->labels;
    return line->kind == SMALL && !follows_label && !is_terminal(line[-1].kind);
}

/* In a play a label follows the end of a speech or of a stage direction, and not "said" or "Mr.". */
static int may_open_speech(const fc_draft *d, const fc_label *l) {
    const fc_word *line = l->name;
    if (line->marks & OPENS_PARAGRAPH) return 1;
    int kind = line[-1].kind;
    return is_terminal(kind) || is_closer(kind) || kind == DASH || fc_is_in_capitals(d, line, l->name_end);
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

static void count_label(const fc_draft *d, exchange *e, const fc_label *l, fc_word *end) {
    if (has_spoken(e, l)) e->returns++;
    else e->names[e->name_count++ % REMEMBERED_NAMES] = l->key;
    e->labels++, e->time_stamps += (size_t)l->has_time_stamp, e->headers += (size_t)l->is_header;
    e->capitals += (size_t)fc_is_in_capitals(d, l->name, l->name_end);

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

/* Headings in capitals do not come back, and paragraphs of a novel do not keep opening with "Tom.". */
static int is_play(const exchange *e, size_t lines_of_text) {
    if (e->name_count < 2 || e->talk * 4 < e->labels) return 0;
    if (e->capitals * 2 > e->labels)
        return e->returns * 3 >= e->labels || (e->talk == e->labels && lines_of_text <= 3 * e->labels);
    return e->labels >= SHORTEST_PLAY && e->returns * 2 >= e->labels && e->labels * 8 >= e->lines;
}

static int is_conversation(const fc_draft *d, const exchange *e, size_t lines_of_text) {
    if (e->headers * 2 > e->labels) /* a timetable has names and times too, and so has "John 3:16" */
        return e->name_count > 1 ? e->talk * 4 >= e->labels || (e->returns && e->sentences * 2 >= e->labels)
                                 : e->returns && e->first == d->words && e->sentences * 2 >= e->labels;
    if (e->time_stamps * 2 > e->labels) return 1;
    if (e->labels == 1) { /* "MARK: Is he coming?", but not "Dune: Part Two is a film that I love." */
        fc_label l;
        if (lines_of_text > 1 || !e->talk || !fc_read_chat_label(d, e->first, d->words + d->count, &l))
            return 0;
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

/* Nobody says a paragraph in brackets: "[Exit Nora.]", or "[Exit Nora." with the bracket left open. */
static void mark_direction(fc_word *first, const fc_word *text_end) {
    fc_word *end = first + 1;
    while (end < text_end && !(end->marks & (OPENS_PARAGRAPH | MAY_OPEN_SPEECH))) end++;
    const fc_word *after = fc_skip_remark(first, end);
    if (after == first || after == end || (after + 1 == end && after->kind == STOP))
        for (fc_word *word = first; word < end; word++) word->marks |= IS_DIRECTION;
}

static void mark_label(const fc_draft *d, fc_word *line, const fc_label *l) {
    line->marks |= ENDS_TURN;
    for (fc_word *word = line; word < l->end; word++)
        word->marks |= word >= l->name && word < l->name_end ? IN_LABEL | IN_NAME : IN_LABEL;
    if (l->end < d->words + d->count) l->end->marks |= OPENS_PARAGRAPH;
}

/* "ACT II", "SCENE 3. A street." or "IV." */
static int opens_scene(const fc_draft *d, const fc_word *line, const fc_word *end) {
    if (!(line->marks & OPENS_PARAGRAPH)) return 0;
    if (fc_is_roman_numeral(d, line)) return end == line + 1 || line[1].kind == STOP;
    return line->lists & FC_NOT_SPEAKER && end - line > 1 && fc_is_in_capitals(d, line, line + 2);
}

/* A heading ends a turn. Where an article quotes an exchange, the last turn is no longer than the others. */
static void mark_turns(fc_draft *d, const convention *c, const exchange *e, int is_quoted) {
    fc_word *text_end = d->words + d->count, *end, *label = e->first;
    size_t unlabelled = 0;
    int needs_capitals = c->is_play && e->capitals * 2 > e->labels;
    for (fc_word *line = e->first; line < text_end; line = end) {
        fc_label l;
        end = line_end(d, line);
        if (line->marks & c->candidate && c->read_label(d, line, end, &l) &&
            (!needs_capitals || fc_is_in_capitals(d, l.name, l.name_end))) {
            mark_label(d, line, &l);
            if (l.end > end) end = l.end;
            unlabelled = 0, label = line;
            continue;
        }
        if (e->headers && fc_is_time_alone(d, line, end)) { /* of the same speaker's next message */
            for (fc_word *word = line; word < end; word++) word->marks |= IN_LABEL;
            if (end < text_end) end->marks |= OPENS_PARAGRAPH;
        }
        if (c->is_play && line->kind == OPEN_BRACKET && line->marks & OPENS_PARAGRAPH)
            mark_direction(line, text_end);
        int is_over = ++unlabelled > e->longest_turn && is_quoted && line->marks & OPENS_PARAGRAPH;
        is_over |= c->is_play && opens_scene(d, line, end);
        if (is_over || line->marks & OPENS_SECTION || is_too_long(c, label, line, unlabelled)) {
            line->marks |= ENDS_TURN;
            if (line > e->last) return;
        }
    }
}

static int opens_turn(const fc_draft *d, const convention *c, const exchange *e, fc_word *line, fc_word *end,
                      int follows_label, fc_label *l) {
    if (line->marks & IN_LABEL || !c->read_label(d, line, end, l)) return 0;
    return c->is_play ? may_open_speech(d, l) : !is_wrapped(e, l, line, follows_label);
}

/* Returns the number of turns. */
static size_t find_turns(fc_draft *d, const convention *c, size_t lines) {
    fc_word *text_end = d->words + d->count, *end, *speech = NULL;
    size_t unlabelled = 0, lines_before = 0, turns = 0;
    exchange e = {0};
    for (fc_word *line = d->words; line < text_end; line = end) {
        fc_label l;
        end = line_end(d, line);
        /* Under a label that has its own line, "Nonsense." and "Tom: look!" are what is said. */
        if (line != speech && opens_turn(d, c, &e, line, end, !unlabelled, &l)) {
            if (l.end > end) end = l.end; /* it has two lines */
            if (!e.labels) e.first = line, lines_before = unlabelled, unlabelled = 0;
            if (unlabelled > e.longest_turn) e.longest_turn = unlabelled;
            line->marks |= c->candidate;
            e.last = line, e.lines += unlabelled + 1, unlabelled = 0;
            int has_own_line = l.end == end && (c->is_play || l.is_header);
            if (has_own_line && end < text_end && !(end->marks & OPENS_PARAGRAPH)) speech = end;
            count_label(d, &e, &l, end);
        } else {
            if (e.headers && fc_is_time_alone(d, line, end)) speech = end;
            unlabelled++;
        }
        if (e.labels && (end == text_end || is_too_long(c, e.last, end, unlabelled))) {
            if (c->is_play ? is_play(&e, lines) : is_conversation(d, &e, lines))
                mark_turns(d, c, &e, lines_before > LONGEST_PREAMBLE), turns += e.labels;
            e = (exchange){0};
        }
    }
    return turns;
}

void fc_find_speakers(fc_draft *d) {
    size_t lines = 0;
    for (fc_word *word = d->words; word < d->words + d->count; word++) lines += (word->marks & OPENS_LINE) != 0;
    if (find_turns(d, &CHAT, lines) * LONGEST_TURN < lines && lines > 1) find_turns(d, &PLAY, lines);
}
