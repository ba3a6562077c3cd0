#include "conllu/cut.h"

typedef struct {
    size_t end;
    uint32_t other_lines;
    fc_tally tokens;
    bool opens_document, is_closed;
    uint64_t doc_id;
    fc_text declaration; /* the value of `# global.columns`, if it has one */
} outline;

static bool is_word(fc_text line, const fc_columns *columns) {
    fc_take(&line, FC_BOM);
    fc_text id = fc_field_at(line, columns->at[FC_ID]);
    if (id.end == line.end) id = fc_trim(id);
    for (const uint8_t *digit = id.start; digit < id.end; digit++)
        if (*digit < '0' || *digit > '9') return false;
    return fc_length(id) > 0;
}

/* Finds the end of the sentence at `cutter->end`, or stops at the end of the data. */
FC_INLINE outline outline_sentence(const fc_cutter *cutter, const fc_columns *columns, const uint8_t *data,
                                   size_t size) {
    outline sentence = {0};
    fc_text rest = {data + cutter->end.offset, data + size}, value;
    while (!sentence.is_closed && fc_length(rest)) {
        if (columns->at[FC_ID] == 0 && *rest.start >= '0' && *rest.start <= '9') {
            size_t start = size - fc_length(rest);
            rest.start = data + cutter->scanner->skip_numbered(data, start, size, &sentence.tokens);
            if (!fc_take(&rest, "\n")) continue;
            sentence.other_lines++;
            sentence.is_closed = true;
            break;
        }
        fc_text line = fc_take_until(&rest, '\n');
        fc_line_kind kind = fc_kind_of(line, columns, &value);
        if (kind == FC_TOKEN) {
            sentence.tokens.lines++;
            sentence.tokens.words += is_word(line, columns);
            continue;
        }
        sentence.other_lines++;
        if (sentence.tokens.lines) {
            sentence.is_closed = kind == FC_BLANK && line.end < rest.end;
        } else if (kind == FC_DOC_ID) {
            sentence.doc_id = fc_id_hash(value);
        } else if (kind == FC_NEWDOC ||
                   kind == FC_GLOBAL_COLUMNS) { /* The latter opens a concatenated file. */
            sentence.opens_document = true;
            if (kind == FC_GLOBAL_COLUMNS) sentence.declaration = value;
        }
    }
    sentence.opens_document |= fc_is_new_id(sentence.doc_id, cutter->doc_id);
    sentence.end = size - fc_length(rest);
    return sentence;
}

static void add_sentence(fc_cutter *cutter, const outline *sentence) {
    fc_point *end = &cutter->end;
    if (sentence->opens_document || !end->documents) {
        end->documents++;
        end->document_sentences = end->document_words = cutter->filled = 0;
    }
    if (cutter->filled + cutter->lead_in_words <= cutter->piece_words) cutter->lead_in = *end;
    /* A file of junk has no words, and must be cut all the same. */
    cutter->filled += sentence->tokens.words ? sentence->tokens.words : sentence->tokens.lines;
    cutter->doc_id = sentence->doc_id;
    end->offset = sentence->end;
    end->lines += sentence->tokens.lines + sentence->other_lines;
    end->token_lines += sentence->tokens.lines;
    end->sentences++;
    end->document_sentences++;
    end->words += sentence->tokens.words;
    end->document_words += sentence->tokens.words;
}

fc_cut fc_find_cut(fc_cutter *cutter, const uint8_t *data, size_t size, bool is_all) {
    for (;;) {
        fc_columns columns = cutter->columns;
        outline next = outline_sentence(cutter, &columns, data, size);
        if (!next.is_closed && !is_all) return FC_NEEDS_DATA;
        if (!next.tokens.lines) {
            cutter->end.offset = size;
            cutter->end.lines += next.other_lines;
            return FC_CUT_AT_END;
        }
        bool has_new_columns = false;
        if (next.declaration.start) {
            if (!fc_read_columns(next.declaration, &columns)) return FC_UNUSABLE_COLUMNS;
            /* The parser will read the whole sentence by the new columns, and must find what was counted. */
            next = outline_sentence(cutter, &columns, data, size);
            if (!next.is_closed && !is_all) return FC_NEEDS_DATA;
            if (!next.tokens.lines || !next.opens_document) return FC_UNUSABLE_COLUMNS;
            has_new_columns = !fc_same_columns(&columns, &cutter->columns);
        }
        if (cutter->end.sentences > cutter->own.sentences) {
            bool is_due = cutter->end.offset >= cutter->block_size || has_new_columns;
            if (next.opens_document && is_due) return FC_CUT_BETWEEN_DOCUMENTS;
            if (!next.opens_document && cutter->filled >= cutter->piece_words) return FC_CUT_INSIDE_DOCUMENT;
        }
        if (has_new_columns) cutter->columns = columns;
        add_sentence(cutter, &next);
    }
}

size_t fc_next_block(fc_cutter *cutter, fc_cut cut) {
    cutter->continued = cut == FC_CUT_INSIDE_DOCUMENT;
    cutter->start = cutter->continued && cutter->lead_in_words ? cutter->lead_in : cutter->end;
    size_t moved = cutter->start.offset;
    cutter->start.offset = 0;
    cutter->end.offset -= moved;
    cutter->own = cutter->end;
    cutter->filled = 0;
    return moved;
}
