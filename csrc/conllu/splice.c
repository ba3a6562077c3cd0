#include "conllu/splice.h"

#define DECLARATION "# global.Entity = eid-etype-head-other"
#define NEWDOC "# newdoc"

/* Input is copied lazily, in the longest runs that no edit interrupts. */
typedef struct {
    const fc_splice_request *request;
    const uint8_t *copied;
    uint8_t *out;
    uint64_t document; /* counted from 1 */
    int32_t next;      /* the first mention that has not opened */
    int32_t open;      /* the innermost open mention, or -1 */
    size_t old_marks;
} splicer;

static void put_text(splicer *s, fc_text text) {
    memcpy(s->out, text.start, fc_length(text));
    s->out += fc_length(text);
}

FC_INLINE void put(splicer *s, const char *text) {
    memcpy(s->out, text, strlen(text));
    s->out += strlen(text);
}

static void put_number(splicer *s, uint64_t number) {
    uint8_t digits[40] = {0}, *first = digits + 20;
    do *--first = (uint8_t)('0' + number % 10);
    while (number /= 10);
    memcpy(s->out, first, 20); /* a fixed length needs no call */
    s->out += digits + 20 - first;
}

/* Copies the input up to `text`, and leaves `text` out. */
static void drop(splicer *s, fc_text text) {
    put_text(s, (fc_text){s->copied, text.start});
    s->copied = text.end;
}

static void copy_to(splicer *s, const uint8_t *at) { drop(s, (fc_text){at, at}); }

static void put_entity(splicer *s, const fc_mention *mention) {
    put(s, "d");
    put_number(s, s->document);
    put(s, "e");
    put_number(s, (uint64_t)mention->entity);
}

static int32_t next_bracket_row(const splicer *s) {
    const fc_mention *mentions = s->request->mentions;
    int32_t opens = (size_t)s->next < s->request->mention_count ? mentions[s->next].first : INT32_MAX;
    return s->open >= 0 && mentions[s->open].last < opens ? mentions[s->open].last : opens;
}

/* CorefUD counts a mention's empty nodes as its words. */
static uint64_t head_position(const splicer *s, const fc_mention *mention) {
    const fc_splice_request *request = s->request;
    const uint32_t *form_end = request->batch->form_end;
    fc_text rest = {request->data + form_end[mention->first], request->data + form_end[mention->head]};
    uint64_t position = (uint64_t)(mention->head - mention->first + 1);
    if (position == 1) return 1;
    for (fc_take_until(&rest, '\n'); fc_length(rest);) {
        fc_text id = fc_take_until(&rest, '\n');
        if (!fc_length(rest) && id.end == rest.end) break; /* the head's own line */
        if (request->columns.at[FC_ID]) id = fc_field_at(id, request->columns.at[FC_ID]);
        while (fc_length(id) && *id.start >= '0' && *id.start <= '9') id.start++;
        position += fc_take(&id, ".");
    }
    return position;
}

/* "Entity=(d1e4--2(d1e7--1)": mentions open from the outside in, and close from the inside out. */
static void put_brackets(splicer *s, int32_t row) {
    fc_mention *mentions = s->request->mentions;
    put(s, "Entity=");
    for (; (size_t)s->next < s->request->mention_count && mentions[s->next].first == row; s->next++) {
        fc_mention *mention = &mentions[s->next];
        put(s, "(");
        put_entity(s, mention);
        put(s, "--");
        put_number(s, head_position(s, mention));
        if (mention->last == row) put(s, ")");
        else s->open = s->next;
    }
    for (; s->open >= 0 && mentions[s->open].last == row; s->open = mentions[s->open].enclosing) {
        put_entity(s, &mentions[s->open]);
        put(s, ")");
    }
}

static const uint8_t *before_spaces(const uint8_t *end) {
    while (fc_is_space(end[-1]) && end[-1] != '\t') end--;
    return end;
}

/* MISC is looked for from the line's end, where it nearly always is. A file without it gets the column. */
static fc_text open_misc(splicer *s, const uint8_t *line_end, const uint8_t *line_start) {
    const fc_columns *columns = &s->request->columns;
    fc_text misc = {before_spaces(line_end), before_spaces(line_end)};
    if (columns->at[FC_MISC] < 0) {
        copy_to(s, misc.end);
        put(s, "\t");
        return misc;
    }
    for (int32_t at = columns->count - 1;; at--, misc.end = --misc.start) {
        while (misc.start > line_start && misc.start[-1] != '\t') misc.start--;
        if (at == columns->at[FC_MISC]) break;
    }
    fc_take(&misc, FC_BOM);
    drop(s, misc);
    return misc;
}

static bool sorts_after_entity(fc_text item) {
    return memcmp(item.start, "Entity=", fc_length(item) < 7 ? fc_length(item) : 7) > 0;
}

/* Rewrites a token line's MISC. `row` is the row whose brackets go there, or -1. */
static void edit_misc(splicer *s, fc_text misc, int32_t row) {
    uint8_t *start = s->out;
    for (bool has_items = fc_length(misc) && !fc_equals(misc, "_"); has_items;) {
        fc_text item = fc_take_until(&misc, '|');
        has_items = item.end < misc.end;
        if (fc_is_coreference(item)) {
            s->old_marks++;
            continue;
        }
        if (row >= 0 && sorts_after_entity(item)) {
            put_brackets(s, row);
            put(s, "|");
            row = -1;
        }
        put_text(s, item);
        put(s, "|");
    }
    if (row >= 0) put_brackets(s, row);
    else if (s->out > start) s->out--;
    else put(s, "_");
}

static const char *line_end_of(fc_text rest) {
    fc_text line = fc_take_until(&rest, '\n');
    return fc_length(line) && line.end[-1] == '\r' ? "\r\n" : "\n";
}

/* A document that only began a file, or changed `# doc_id`, needs a mark after another one. */
static void mark_document(splicer *s, uint32_t offset) {
    const fc_splice_request *request = s->request;
    const fc_text all = {request->data + offset, request->data + request->size};
    const uint8_t *place = NULL;
    fc_line_kind kind = FC_BLANK;
    for (fc_text rest = all, value; kind != FC_TOKEN && fc_length(rest);) {
        fc_text line = fc_take_until(&rest, '\n');
        const uint8_t *start = line.start;
        kind = fc_kind_of(line, &request->columns, &value);
        if (kind == FC_NEWDOC || kind == FC_GLOBAL_COLUMNS) return;
        if (!place && (kind != FC_BLANK || fc_take(&line, FC_BOM))) place = start;
    }
    if (!place) return;
    copy_to(s, place);
    put(s, NEWDOC);
    put(s, line_end_of(all));
}

/* Drops old declarations. Ours follows `# newdoc` and `# global.columns`, or else comes first. */
static void edit_comments(splicer *s, const fc_sentence *sentence, bool declares) {
    const fc_splice_request *request = s->request;
    const fc_text comments = {request->data + sentence->start, request->data + sentence->body};
    const uint8_t *place = NULL;
    fc_text value, first_line = {comments.start, request->data + sentence->end};
    for (fc_text rest = comments; declares && fc_length(rest);) {
        fc_line_kind kind = fc_kind_of(fc_take_until(&rest, '\n'), &request->columns, &value);
        if (kind == FC_NEWDOC || kind == FC_GLOBAL_COLUMNS) place = rest.start;
    }
    for (fc_text rest = first_line;;) {
        bool is_body = rest.start == comments.end;
        fc_text line = fc_take_until(&rest, '\n');
        fc_line_kind kind = fc_kind_of(line, &request->columns, &value);
        /* A byte-order mark means something only at the start of the output. */
        if (fc_take(&line, FC_BOM) && declares && s->document > 1)
            drop(s, (fc_text){line.start - 3, line.start});
        if (declares && (place ? line.start >= place : kind != FC_BLANK)) {
            copy_to(s, line.start);
            put(s, DECLARATION);
            put(s, line_end_of(first_line));
            declares = false;
        }
        if (is_body) return;
        if (kind == FC_GLOBAL_ENTITY) drop(s, (fc_text){line.start, rest.start});
        if (kind == FC_GLOBAL_COLUMNS && request->columns.at[FC_MISC] < 0) {
            copy_to(s, before_spaces(line.end));
            put(s, " MISC");
        }
    }
}

static void edit_every_line(splicer *s, const fc_sentence *sentence, int32_t end_row) {
    const fc_splice_request *request = s->request;
    fc_text rest = {request->data + sentence->body, request->data + sentence->end}, value;
    while (fc_length(rest)) {
        fc_text line = fc_take_until(&rest, '\n');
        if (fc_kind_of(line, &request->columns, &value) != FC_TOKEN) continue;
        int32_t row = next_bracket_row(s);
        bool is_here = row < end_row && request->data + request->batch->form_end[row] <= line.end;
        edit_misc(s, open_misc(s, line.end, line.start), is_here ? row : -1);
    }
}

static void edit_mention_lines(splicer *s, const fc_sentence *sentence, int32_t end_row) {
    const uint8_t *data = s->request->data;
    for (int32_t row; (row = next_bracket_row(s)) < end_row;) {
        fc_text rest = {data + s->request->batch->form_end[row], data + sentence->end};
        edit_misc(s, open_misc(s, fc_take_until(&rest, '\n').end, data + sentence->body), row);
    }
}

/* Closes the input's last sentence, so that another output can follow this one. */
static void finish(splicer *s) {
    const fc_splice_request *request = s->request;
    const uint8_t *data = request->data, *end = data + request->size;
    fc_text last = {end - (end[-1] == '\n'), end - (end[-1] == '\n')}, value;
    while (last.start > data && last.start[-1] != '\n') last.start--;
    const char *line_end = line_end_of((fc_text){data, end});
    copy_to(s, end);
    if (end[-1] != '\n') put(s, end[-1] == '\r' ? "\n" : line_end);
    if (fc_kind_of(last, &request->columns, &value) != FC_BLANK) put(s, line_end);
}

/* Checks the mentions, and links each to the one around it. */
static bool nest(const fc_splice_request *request) {
    const fc_batch *batch = request->batch;
    int32_t open = -1, earliest = batch->sentence_starts[request->lead_in];
    for (size_t i = 0; i < request->mention_count; i++) {
        fc_mention *mention = &request->mentions[i];
        while (open >= 0 && request->mentions[open].last < mention->first)
            open = request->mentions[open].enclosing;
        int32_t latest = open >= 0 ? request->mentions[open].last : (int32_t)batch->row_count - 1;
        if (mention->first < earliest || mention->head < mention->first || mention->last < mention->head ||
            mention->last > latest || mention->entity < 0)
            return false;
        mention->enclosing = open;
        open = (int32_t)i;
        earliest = mention->first;
    }
    return true;
}

size_t fc_splice_capacity(const fc_splice_request *request, size_t token_lines) {
    const size_t per_mention = 128, per_document = sizeof DECLARATION + sizeof NEWDOC + 4;
    /* A token line can gain an empty MISC; `# global.columns` grows by less than a quarter. */
    size_t new_column = request->columns.at[FC_MISC] < 0 ? request->size / 4 : 0;
    return request->size + new_column + 2 * token_lines + per_mention * request->mention_count +
           per_document * (request->batch->document_count + 1);
}

ptrdiff_t fc_splice(const fc_splice_request *request, uint8_t *out, size_t *old_marks) {
    const fc_batch *batch = request->batch;
    splicer s = {.request = request, .copied = request->data + request->own_start, .out = out, .open = -1};
    /* With MISC first, `open_misc` needs to be told where the line starts. */
    bool edits_all = request->columns.at[FC_MISC] <= 0;
    if (!nest(request)) return -1;
    for (size_t document = 0; document < batch->document_count; document++) {
        size_t first = (size_t)batch->document_starts[document],
               end = (size_t)batch->document_starts[document + 1];
        s.document = request->first_document + document + 1;
        if (s.document > 1 && batch->document_offsets[document] >= request->own_start)
            mark_document(&s, batch->document_offsets[document]);
        for (size_t i = first > request->lead_in ? first : request->lead_in; i < end; i++) {
            const fc_sentence *sentence = &batch->sentences[i];
            if (i == first || sentence->annotated) edit_comments(&s, sentence, i == first);
            if (edits_all || sentence->annotated)
                edit_every_line(&s, sentence, batch->sentence_starts[i + 1]);
            else edit_mention_lines(&s, sentence, batch->sentence_starts[i + 1]);
        }
    }
    if (request->size) finish(&s);
    *old_marks = s.old_marks;
    return s.out - out;
}
