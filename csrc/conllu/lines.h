/* What the cutter, the parser and the writer must agree on: the kinds of line, and where the columns are. */
#ifndef FC_LINES_H
#define FC_LINES_H

#include "words/text.h"

#define FC_BOM "\xEF\xBB\xBF"
#define FC_MAX_COLUMNS 64

enum {
    FC_ID,
    FC_FORM,
    FC_LEMMA,
    FC_UPOS,
    FC_XPOS,
    FC_FEATS,
    FC_HEAD,
    FC_DEPREL,
    FC_DEPS,
    FC_MISC,
    FC_FIELDS
};

typedef struct {
    int32_t count;
    int32_t at[FC_FIELDS]; /* -1 for a field that a CoNLL-U Plus file leaves out */
} fc_columns;

static const fc_columns FC_STANDARD = {FC_FIELDS, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};

FC_INLINE bool fc_same_columns(const fc_columns *a, const fc_columns *b) { return !memcmp(a, b, sizeof *a); }

/* Reads the value of `# global.columns`. False if the columns do not hold a tagged tree. */
static inline bool fc_read_columns(fc_text names, fc_columns *columns) {
    static const char *const known[] = {"ID",    "FORM", "LEMMA",  "UPOS", "XPOS",
                                        "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"};
    int32_t *at = columns->at;
    for (int field = 0; field < FC_FIELDS; field++) at[field] = -1;
    for (columns->count = 0; fc_length(names = fc_trim(names)); columns->count++) {
        fc_text name = {names.start, names.start};
        while (name.end < names.end && !fc_is_space(*name.end)) name.end++;
        names.start = name.end;
        for (int field = 0; field < FC_FIELDS; field++)
            if (fc_equals(name, known[field])) at[field] = columns->count;
    }
    return columns->count <= FC_MAX_COLUMNS && at[FC_ID] >= 0 && at[FC_FORM] >= 0 && at[FC_HEAD] >= 0 &&
           at[FC_DEPREL] >= 0 && (at[FC_UPOS] >= 0 || at[FC_XPOS] >= 0);
}

/* A line's field by its position; empty, at the line's end, if there are too few. */
static inline fc_text fc_field_at(fc_text line, int32_t position) {
    while (position-- > 0) fc_take_until(&line, '\t');
    return fc_take_until(&line, '\t');
}

typedef enum {
    FC_TOKEN, /* or anything else that is neither blank nor a comment */
    FC_BLANK,
    FC_COMMENT,
    FC_NEWDOC,
    FC_DOC_ID,
    FC_NEWPAR,
    FC_SPEAKER,
    FC_GLOBAL_COLUMNS,
    FC_GLOBAL_ENTITY,
} fc_line_kind;

/* Steps past a comment's name and its equals sign, if that is its name. */
FC_INLINE bool fc_take_name(fc_text *comment, const char *name) {
    fc_text rest = *comment;
    if (!fc_take(&rest, name)) return false;
    rest = fc_trim(rest);
    if (!fc_take(&rest, "=")) return false;
    *comment = fc_trim(rest);
    return true;
}

FC_INLINE bool fc_opens_with_word(fc_text comment, const char *word) {
    return fc_take(&comment, word) && (!fc_length(comment) || fc_is_space(*comment.start) ||
                                       fc_take(&comment, "=") || fc_take(&comment, "_id"));
}

/* `value` receives a named comment's value. Concatenated files have byte-order marks on any line. */
static inline fc_line_kind fc_kind_of(fc_text line, const fc_columns *columns, fc_text *value) {
    fc_take(&line, FC_BOM);
    *value = fc_trim(line);
    if (!fc_length(*value)) return FC_BLANK;
    if (!fc_take(value, "#")) return FC_TOKEN;
    /* Where ID is not the first column, the word "#" can open a line. */
    if (columns->at[FC_ID] > 0 && fc_field_at(line, columns->count - 2).end < line.end) return FC_TOKEN;
    *value = fc_trim(*value);
    if (fc_opens_with_word(*value, "newpar")) return FC_NEWPAR;
    if (fc_opens_with_word(*value, "newdoc")) return FC_NEWDOC;
    if (fc_take_name(value, "doc_id")) return FC_DOC_ID;
    if (fc_take_name(value, "speaker")) return FC_SPEAKER;
    if (fc_take_name(value, "global.columns")) return FC_GLOBAL_COLUMNS;
    return fc_take_name(value, "global.Entity") ? FC_GLOBAL_ENTITY : FC_COMMENT;
}

/* Stanza repeats `# doc_id` on every sentence. One whose id is not that of the sentence before opens a
 * document. Ids are compared by this hash (FNV-1a), for which 0 means that there is none. */
static inline uint64_t fc_id_hash(fc_text id) {
    uint64_t hash = 0xCBF29CE484222325ULL;
    for (; id.start < id.end; id.start++) hash = (hash ^ *id.start) * 0x100000001B3ULL;
    return hash + !hash;
}

FC_INLINE bool fc_is_new_id(uint64_t id, uint64_t previous) { return id && id != previous; }

/* Whether an item of MISC is CorefUD annotation. */
FC_INLINE bool fc_is_coreference(fc_text item) {
    return fc_take(&item, "Entity=") || fc_take(&item, "Bridge=") || fc_take(&item, "SplitAnte=");
}

#endif
