/* The sentence that conllu.c is reading, and how its words' fields get into the parser's tree. */
#ifndef FC_DRAFT_H
#define FC_DRAFT_H

#include "conllu/conllu.h"
#include "conllu/fields.h"

enum { FILTER_BITS = 12, TRIGGER_SLOTS = 4 * FC_MAX_TRIGGERS, SPELLED_IDS = 256 };

/* A line's separators: entry 0 is the one before the line, entry k the one that ends its k-th field. */
typedef const uint32_t *fields;

typedef struct {
    int32_t first, last;
    uint16_t flags;
    fields line;
} token_range;

/* A trigger in the sentence. */
typedef struct {
    int32_t word;
    fc_role role;
} cue;

/* A text of under eight bytes, to compare with a masked load. */
typedef struct {
    uint64_t bytes, mask;
} spelling;

struct fc_parser {
    const fc_scanner *scanner;
    uint32_t *separators, *newlines;
    size_t capacity;
    uint8_t trigger_filter[1 << FILTER_BITS];
    fc_trigger triggers[TRIGGER_SLOTS];
    uint8_t suspects[FC_MAX_WORDS + 64];
    cue cues[FC_MAX_WORDS + 1];
    memory known;
    spelling ids[SPELLED_IDS]; /* "1\t", "2\t" and so on */
    fields words[FC_MAX_WORDS + 1];
    token_range ranges[FC_MAX_WORDS + 1];
    fc_tree tree;
};

typedef struct {
    fc_sentence place;
    uint64_t speaker, doc_id;
    int32_t range_count;
    bool opens_document, opens_paragraph, has_tokens, is_closed, has_named_range;
    fc_fault fault;
    uint32_t fault_offset, fault_words;
} draft;

FC_INLINE fc_text field_of(const uint8_t *data, fields line, const fc_columns *columns, int field) {
    int32_t at = columns->at[field];
    if (at < 0) return (fc_text){data, data};
    fc_text text = {data + (uint32_t)(line[at] + 1), data + line[at + 1]};
    /* The last field ends with a CRLF's CR. MISC, which is nearly always the last, sees to that itself. */
    return at == columns->count - 1 && field != FC_MISC ? fc_trim_end(text) : text;
}

static void report(draft *sentence, fc_fault fault, size_t offset, int32_t words) {
    if (sentence->fault) return;
    sentence->fault = fault;
    sentence->fault_offset = (uint32_t)offset;
    sentence->fault_words = (uint32_t)words;
}

/* A Penn tag does not tell an auxiliary from a verb, nor a subordinator from a preposition. */
static uint8_t refine_penn(uint8_t pos, uint8_t rel) {
    if (pos == POS_VERB && (rel == REL_AUX || rel == REL_AUX_PASS || rel == REL_COP)) return POS_AUX;
    if (pos == POS_PART && rel == OLD_PREP) return POS_ADP;
    if (pos == POS_DET && rel != REL_DET) return POS_PRON;
    return pos == POS_ADP && rel == REL_MARK ? POS_SCONJ : pos;
}

FC_INLINE uint64_t key_at(const fc_parser *parser, const uint8_t *data, const fc_columns *columns,
                          int32_t word) {
    fc_text form = field_of(data, parser->words[word], columns, FC_FORM);
    return fc_key_padded(form.start, fc_length(form));
}

/* The word's label must have been read. */
FC_INLINE fc_tags tags_at(fc_parser *parser, const uint8_t *data, const fc_columns *columns, int32_t word) {
    fields line = parser->words[word];
    fc_text upos = field_of(data, line, columns, FC_UPOS), feats = field_of(data, line, columns, FC_FEATS);
    fc_tags tags = columns == &FC_STANDARD
                       ? recall_tags(&parser->known, (fc_text){upos.start, feats.end})
                       : fc_read_tags(upos, field_of(data, line, columns, FC_XPOS), feats);
    if (FC_UNLIKELY(tags.source != FC_FROM_UPOS)) tags.pos = refine_penn(tags.pos, parser->tree.rel[word]);
    return tags;
}

/* The next four are loops of their own because short loops keep several words in flight, and nothing on the
 * stack. */
FC_INLINE void read_keys(fc_parser *parser, const uint8_t *data, const fc_columns *columns) {
    for (int32_t word = 1, count = parser->tree.count; word <= count; word++)
        parser->tree.key[word] = key_at(parser, data, columns, word);
}

FC_INLINE void read_arcs(fc_parser *parser, const uint8_t *data, const fc_columns *columns, draft *sentence) {
    fc_tree *tree = &parser->tree;
    int32_t count = tree->count, unknown = 0, example = 0;
    uint16_t signs = 0;
    for (int32_t word = 1; word <= count; word++) {
        fields line = parser->words[word];
        fc_text deprel = field_of(data, line, columns, FC_DEPREL);
        uint32_t head = read_number(field_of(data, line, columns, FC_HEAD));
        uint16_t label =
            columns == &FC_STANDARD ? recall_label(&parser->known, deprel) : fc_read_label(deprel);
        if (FC_UNLIKELY(head > (uint32_t)count))
            report(sentence, head == NOT_A_NUMBER ? FC_BAD_HEAD : FC_HEAD_OUT_OF_RANGE, line[1], count);
        signs |= label;
        tree->head[word] = (int32_t)head;
        tree->rel[word] = (uint8_t)label;
    }
    tree->signs = signs;
    int32_t looped = sentence->fault ? 0 : fc_find_cycle(tree);
    if (looped) report(sentence, FC_CYCLE, parser->words[looped][1], count);
    /* An odd label or tag is harmless, but a sentence full of them would silently give nothing. */
    for (int32_t word = count; signs & SIGN_UNKNOWN && word; word--)
        if (tree->head[word] &&
            fc_read_label(field_of(data, parser->words[word], columns, FC_DEPREL)) & SIGN_UNKNOWN)
            unknown++, example = word;
    if (2 * unknown > count) report(sentence, FC_UNKNOWN_LABELS, parser->words[example][1], count);
}

FC_INLINE void read_tags(fc_parser *parser, const uint8_t *data, const fc_columns *columns, draft *sentence) {
    fc_tree *tree = &parser->tree;
    int32_t count = tree->count, untagged = 0;
    for (int32_t word = 1; word <= count; word++) {
        fc_tags tags = tags_at(parser, data, columns, word);
        if (FC_UNLIKELY(tags.source == FC_UNTAGGED)) untagged++;
        tree->pos[word] = tags.pos;
        tree->flags[word] = tags.flags;
    }
    if (2 * untagged > count) report(sentence, FC_NO_TAGS, sentence->place.body, count);
}

FC_INLINE void read_forms_and_misc(fc_parser *parser, const uint8_t *data, const fc_columns *columns,
                                   fc_batch *batch, draft *sentence) {
    fc_tree *tree = &parser->tree;
    uint32_t *form_start = batch->form_start + batch->row_count,
             *form_end = batch->form_end + batch->row_count;
    bool annotated = false;
    for (int32_t word = 1, count = tree->count; word <= count; word++) {
        fields line = parser->words[word];
        fc_text form = field_of(data, line, columns, FC_FORM);
        misc_values misc = read_misc(field_of(data, line, columns, FC_MISC), tree->ner[word - 1]);
        annotated |= misc.annotated;
        tree->flags[word] |= misc.flags | fc_is_capital(form.start, fc_length(form)) * FLAG_CAPITAL;
        tree->ner[word] = misc.ner;
        form_start[word - 1] = (uint32_t)(form.start - data);
        form_end[word - 1] = (uint32_t)(form.end - data);
    }
    sentence->place.annotated |= annotated;
}

static bool is_clitic(uint8_t pos) {
    return pos == POS_PART || pos == POS_ADP || pos == POS_AUX || pos == POS_PRON || pos == POS_DET;
}

/* Stanza labels tokens, so "Paris's" has `ner=S-GPE` on its range line and nothing on its words. The clitic
 * is part of the name only if that goes on, as in "McDonald's Corporation". */
static void read_range_names(fc_parser *parser, const uint8_t *data, const fc_columns *columns,
                             const draft *sentence) {
    fc_tree *tree = &parser->tree;
    for (const token_range *range = parser->ranges; range < parser->ranges + sentence->range_count; range++) {
        misc_values name =
            read_misc_items(field_of(data, range->line, columns, FC_MISC), tree->ner[range->first - 1]);
        if (!name.ner) continue;
        int32_t next = range->last + 1;
        bool goes_on = false;
        if (next <= tree->count && tree->ner[next] == name.ner) {
            fc_text misc = field_of(data, parser->words[next], columns, FC_MISC);
            goes_on = !(read_misc_items(misc, name.ner).flags & FLAG_NAME_START);
        }
        if (goes_on) tree->flags[next] &= (uint16_t)~FLAG_NAME_START;
        for (int32_t word = range->first; word <= range->last; word++) {
            if (tree->ner[word] || (is_clitic(tree->pos[word]) && !goes_on)) continue;
            tree->ner[word] = name.ner;
            tree->flags[word] |= name.flags & FLAG_NAME_START;
            name.flags = 0;
        }
    }
}

#endif
