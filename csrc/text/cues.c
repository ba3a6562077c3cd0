/* Leaves out the lines that time the cues of subtitles. A sentence may run on from one cue to the next.
 *     12
 *     00:05:10,200 --> 00:05:13,900
 *     The octopus hides */
#include "text/labels.h"

static int is_cue_timing(const fc_draft *d, const fc_word *line, const fc_word *end) {
    if (!fc_is_time(d, line)) return 0;
    size_t arrow = skip_spaces(d, line->end);
    return end - line > 2 && text_at(d, arrow, "-->") && is_ascii_digit(byte_at(d, skip_spaces(d, arrow + 3)));
}

static int is_cue_number(const fc_word *word) { return word->kind == DIGIT && word->marks & OPENS_PARAGRAPH; }

void fc_leave_out_cue_timings(fc_draft *d) {
    fc_word *kept = d->words, *text_end = d->words + d->count;
    for (fc_word *line = d->words, *end; line < text_end; line = end) {
        end = line_end(d, line);
        if (!is_cue_timing(d, line, end)) {
            if (kept < line) memmove(kept, line, (size_t)(end - line) * sizeof *line);
            kept += end - line;
            continue;
        }
        if (kept > d->words && is_cue_number(kept - 1)) kept--;
        if (end < text_end) end->marks |= kept == d->words ? OPENS_CUE | NEW_PARAGRAPH : OPENS_CUE;
    }
    d->count = (size_t)(kept - d->words);
}
