/* The label that may open a turn. Whether it does is for speakers.c to say. */
#ifndef FC_TEXT_LABELS_H
#define FC_TEXT_LABELS_H

#include "text/draft.h"

typedef struct {
    fc_word *name, *name_end, *end;
    uint64_t key;
    int has_time_stamp;
    int is_header; /* a line of a name and a time, with no colon */
} fc_label;

/* Each tells whether the words from `line` to `end` open with a label of its kind, and fills in `found`. */
typedef int fc_label_reader(const fc_draft *d, fc_word *line, fc_word *end, fc_label *found);

/* "Ann:" and "[10:02] Ann Lee (Chair):", or a line of a name and a time: "Ann Lee  10:02 AM". */
fc_label_reader fc_read_chat_label;

/* "NORA.", "Mrs. Linde (smiling).", or a line of a name in capitals. */
fc_label_reader fc_read_play_label;

/* Whether the words have capital letters and no small ones. */
int fc_is_in_capitals(const fc_draft *d, const fc_word *first, const fc_word *end);

int fc_is_time(const fc_draft *d, const fc_word *word);

/* Whether a line holds a time and no more. */
int fc_is_time_alone(const fc_draft *d, fc_word *line, const fc_word *end);

int fc_is_roman_numeral(const fc_draft *d, const fc_word *word);

/* Steps over "(laughing)" or "(Minister of Health (Interim))". */
fc_word *fc_skip_remark(fc_word *start, const fc_word *end);

#endif
