/* Ends the sentences of each paragraph. */
#include "text/draft.h"

enum { SHORTEST_CUT = 64, SPEECH_TAG_REACH = 4, LONGEST_UNKNOWN_ABBREVIATION = 4 };

typedef struct {
    const fc_word *first, *end; /* `end` is the paragraph's */
    int brackets;               /* those that are open */
} sentence;

/* The first word from `word` on that is no opening mark. */
static const fc_word *skip_openers(const fc_word *word, const fc_word *end) {
    for (int i = 0; i < 3 && word + 1 < end && (word->kind == OPEN_QUOTE || word->kind == OPEN_BRACKET); i++)
        word++;
    return word;
}

/* "Where?" Tom asked. */
static int is_speech_tag(const fc_word *word, const fc_word *end) {
    for (int i = 0; i < SPEECH_TAG_REACH && word < end && is_wordlike(word->kind); i++, word++)
        if (word->lists & FC_SPEECH_VERB) return 1;
    return 0;
}

/* A heading or a signature whose line break was lost: "Early Life She was born". */
static int follows_lost_break(const sentence *s, const fc_word *word) {
    if (word->kind != CAPITAL || !(word->lists & FC_SURE_OPENER) || word + 1 == s->end || s->brackets)
        return 0;
    int before = word[-1].kind, is_listed = (word[-1].lists & (FC_OPENER | FC_CONNECTIVE | FC_TITLE)) != 0;
    return (before == CAPITAL || before == DIGIT || before == OPAQUE) && !is_listed && word[1].kind == SMALL;
}

/* Whether a sentence opens at `next`, where `mark` is the last word before it that is no closing mark. */
static int opens_sentence(const sentence *s, const fc_word *mark, const fc_word *next) {
    const fc_word *word = skip_openers(next, s->end), *first = skip_openers(s->first, s->end);
    int is_opener = (word->lists & FC_OPENER) != 0, is_capital = word->kind == CAPITAL;
    int is_careless = first->kind == SMALL, is_closed = mark + 1 < next;
    if (is_terminal(next->kind) || next->kind == COMMA || next->kind == SEMICOLON || next->kind == COLON)
        return 0;
    if (next->kind == SMILEY || is_closer(next->kind) || next->lists & FC_CLITIC) return 0;

    if (mark->marks & IS_ABBREVIATED)
        return is_capital && is_opener && !(mark->lists & FC_LEADING_ABBREVIATION);
    if (next->marks & AFTER_EMOJI && !is_terminal(mark->kind)) return is_capital && is_opener;
    if (mark->kind == SMILEY) return word->kind != SMALL || is_opener;
    if (!is_terminal(mark->kind)) return !is_closed && follows_lost_break(s, next);
    if (mark == s->first || (mark == s->first + 1 && first->kind == DIGIT && mark->kind == STOP)) return 0;
    if (next[-1].kind == CLOSE_BRACKET && s->first->kind != OPEN_BRACKET && !(is_capital && is_opener))
        return 0;

    if (mark->kind == ELLIPSIS) return is_capital && (is_opener || word->marks & AFTER_SPACE);
    if (mark->kind != STOP) {
        if (is_closed && word == next && is_speech_tag(word, s->end)) return 0;
        return word->kind != SMALL || (!is_closed && (is_careless || (is_opener && mark->kind == QUESTION)));
    }
    if (word->kind == DIGIT && mark[-1].kind == DIGIT && mark->marks & AFTER_SPACE) return 0; /* 3 . 5 */
    int may_be_abbreviation = is_letter(mark[-1].kind) &&
                              mark[-1].end - mark[-1].start <= LONGEST_UNKNOWN_ABBREVIATION &&
                              !mark[-1].lists && !is_closed;
    if (word->kind == SMALL)
        return is_careless || is_opener || !(may_be_abbreviation || is_closed || s->brackets);
    if (word->kind == DIGIT) return !(s->brackets && may_be_abbreviation);
    return 1;
}

static int worth_of_cut(const fc_word *word) {
    if (word->marks & IS_ENCLITIC) return -1;
    if (!(word->marks & AFTER_SPACE) || is_closer(word->kind)) return 0;
    int before = word[-1].kind;
    if (is_terminal(before) || before == SEMICOLON) return 6;
    if (word->marks & OPENS_LINE && word->kind != SMALL) return 5;
    if (before == COLON || before == DASH) return 4;
    if (before == COMMA || (word->kind == CAPITAL && word->lists & FC_OPENER)) return 3;
    return word->lists & FC_OPENER ? 2 : 1;
}

/* The last of the best places to end a sentence that has grown too long. */
static fc_word *best_cut(fc_word *last) {
    fc_word *best = last;
    for (fc_word *word = last; word > last - (FC_LONGEST_SENTENCE - SHORTEST_CUT); word--)
        if (worth_of_cut(word) > worth_of_cut(best)) best = word;
    return best;
}

/* A reader has asked for a break before `word`. Marks stay with the words that they belong to. */
static void place_break(const fc_word *first, fc_word *word, const fc_word *end) {
    word->marks &= ~(uint32_t)OPENS_SENTENCE;
    for (int i = 0; i < 3 && word > first && word[-1].kind == OPEN_QUOTE; i++) word--;
    while (word < end && (is_closer(word->kind) || (word->kind >= STOP && word->kind <= COLON)))
        word++->marks &= ~(uint32_t)OPENS_SENTENCE;
    if (word < end) word->marks |= OPENS_SENTENCE;
}

static void split_paragraph(fc_word *first, fc_word *end) {
    sentence s = {first, end, 0};
    const fc_word *mark = first;
    first->marks |= OPENS_SENTENCE;
    for (fc_word *word = first + 1; word < end; word++) {
        s.brackets += (word[-1].kind == OPEN_BRACKET) - (word[-1].kind == CLOSE_BRACKET && s.brackets);
        if (!is_closer(word[-1].kind)) mark = word - 1;
        int may_end = !is_wordlike(mark->kind) || mark->marks & IS_ABBREVIATED || word->marks & AFTER_EMOJI ||
                      word->lists & FC_SURE_OPENER;
        if (!(word->marks & OPENS_SENTENCE) && !(may_end && opens_sentence(&s, mark, word))) {
            if (word - s.first < FC_LONGEST_SENTENCE) continue;
            word = best_cut(word);
        }
        word->marks |= OPENS_SENTENCE;
        s = (sentence){word, end, 0}, mark = word;
    }
}

void fc_find_sentences(fc_draft *d) {
    fc_word *text_end = d->words + d->count;
    for (fc_word *first = d->words, *end; first < text_end; first = end) {
        for (end = first + 1; end < text_end && !(end->marks & OPENS_PARAGRAPH);) end++;
        if (first->marks & IN_LABEL) continue;
        for (fc_word *word = first + 1; d->is_prose && word < end; word++)
            if (word->marks & OPENS_SENTENCE) place_break(first, word, end);
        split_paragraph(first, end);
    }
}
