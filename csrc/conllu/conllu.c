/* The scanner indexes a window small enough to stay in the cache. `skim` checks the shape of each sentence
 * in it, and the words' fields are read only if the sentence is wanted. */
#include "conllu/conllu.h"

#include <stdio.h>
#include <stdlib.h>

#include "conllu/triggers.h"

enum { WINDOW = 32 << 10 };

typedef struct {
    uint32_t *fields; /* of the next line */
    const uint32_t *newline, *last_newline;
    size_t end;
    bool is_utf8;
} window;

fc_parser *fc_new_parser(const fc_scanner *scanner) {
    fc_parser *parser = calloc(1, sizeof *parser);
    if (!parser) return NULL;
    parser->scanner = scanner;
    fc_init_tree(&parser->tree);
    for (int before = 0; before < SPELLED_IDS; before++) {
        char id[16] = {0};
        int length = snprintf(id, sizeof id, "%d\t", before + 1);
        parser->ids[before] = (spelling){fc_load((const uint8_t *)id), BIT(8 * length) - 1};
    }
    return parser;
}

void fc_free_parser(fc_parser *parser) {
    if (parser) free(parser->separators);
    free(parser);
}

static bool open_window(fc_parser *parser, const fc_request *request, size_t start, size_t length,
                        window *view) {
    size_t end = request->size - start < length ? request->size : start + length;
    if (parser->capacity < length + FC_INDEX_SLACK) {
        free(parser->separators);
        parser->separators = malloc(2 * (length + FC_INDEX_SLACK) * sizeof(uint32_t));
        parser->capacity = parser->separators ? length + FC_INDEX_SLACK : 0;
        if (!parser->separators) return false;
        parser->newlines = parser->separators + parser->capacity;
    }
    fc_index index = {.separators = parser->separators + 1, .newlines = parser->newlines};
    parser->separators[0] = (uint32_t)start - 1;
    parser->scanner->index(request->data, start, end, request->size, &index);
    if (end == request->size && request->data[end - 1] != '\n')
        index.separators[index.separator_count++] = index.newlines[index.newline_count++] = (uint32_t)end;
    /* So that a short last line cannot match stale entries. */
    memset(index.separators + index.separator_count, 0xFF, FC_MAX_COLUMNS * sizeof(uint32_t));
    *view = (window){parser->separators, index.newlines, index.newlines + index.newline_count, end,
                     index.is_utf8};
    return true;
}

FC_INLINE fc_text next_line(const uint8_t *data, const window *view) {
    return (fc_text){data + (uint32_t)(*view->fields + 1), data + *view->newline};
}

FC_INLINE void pass_line(window *view) {
    while (*++view->fields != *view->newline) {}
    view->newline++;
}

static void read_comments(const fc_request *request, window *view, draft *sentence) {
    for (; view->newline < view->last_newline; pass_line(view)) {
        fc_text line = next_line(request->data, view), value;
        switch (fc_kind_of(line, &request->columns, &value)) {
        case FC_TOKEN:
            sentence->has_tokens = true;
            sentence->place.body = (uint32_t)(line.start - request->data);
            if (fc_take(&line, FC_BOM)) *view->fields += 3;
            return;
        case FC_NEWDOC:
        case FC_GLOBAL_COLUMNS: sentence->opens_document = true; break;
        case FC_DOC_ID: sentence->doc_id = fc_id_hash(value); break;
        case FC_NEWPAR: sentence->opens_paragraph = true; break;
        case FC_SPEAKER:
            sentence->speaker = fc_length(value) ? fc_key(value.start, fc_length(value)) : 0;
            break;
        case FC_GLOBAL_ENTITY: sentence->place.annotated = true; break;
        default: break;
        }
    }
}

/* A line with the right number of fields that is not the next word: a multiword token, an empty node or a
 * fault. */
static fc_fault read_other_token(fc_parser *parser, const fc_request *request, fields line, draft *sentence) {
    int32_t count = parser->tree.count;
    fc_text id = field_of(request->data, line, &request->columns, FC_ID), range = id, node = id;
    misc_values misc = read_misc_items(field_of(request->data, line, &request->columns, FC_MISC), NER_NONE);
    sentence->place.annotated |= misc.annotated;
    if (read_long_number(id) == (uint32_t)count + 1) return FC_LONG_SENTENCE;
    if (read_long_number(fc_take_until(&node, '.')) != NOT_A_NUMBER && read_long_number(node) != NOT_A_NUMBER)
        return FC_SOUND;
    uint32_t first = read_long_number(fc_take_until(&range, '-')), last = read_long_number(range);
    if (first == NOT_A_NUMBER || last == NOT_A_NUMBER) return FC_BAD_ID;
    if (first != (uint32_t)count + 1 || last < first || last > FC_MAX_WORDS) return FC_BAD_RANGE;
    if (sentence->range_count && parser->ranges[sentence->range_count - 1].last > count) return FC_BAD_RANGE;
    parser->ranges[sentence->range_count++] =
        (token_range){count + 1, (int32_t)last, misc.flags, line};
    sentence->has_named_range |= misc.ner != NER_NONE;
    return FC_SOUND;
}

static void read_other_line(fc_parser *parser, const fc_request *request, const window *view,
                            draft *sentence) {
    fc_text line = next_line(request->data, view), value;
    fc_line_kind kind = fc_kind_of(line, &request->columns, &value);
    fc_fault fault = kind == FC_TOKEN ? FC_FIELD_COUNT : FC_LATE_COMMENT;
    sentence->is_closed = kind == FC_BLANK;
    if (sentence->is_closed) return;
    if (kind == FC_TOKEN && view->fields[request->columns.count] == *view->newline)
        fault = read_other_token(parser, request, view->fields, sentence);
    if (fault) report(sentence, fault, (size_t)(line.start - request->data), parser->tree.count);
}

/* Whether `id` is that of the word after `count` others, and within the limit. */
FC_INLINE bool is_next_id(const fc_parser *parser, fc_text id, int32_t count) {
    const spelling *ids = parser->ids;
    if (FC_UNLIKELY(count >= SPELLED_IDS || (fc_load(id.start) & ids[count].mask) != ids[count].bytes))
        return read_long_number(id) == (uint32_t)count + 1 && count < FC_MAX_WORDS;
    return true;
}

/* Reads token lines up to a blank line or the window's end. */
FC_INLINE void skim(fc_parser *parser, const fc_request *request, const fc_columns *columns, window *view,
                    draft *sentence) {
    const uint8_t *data = request->data;
    int32_t count = 0;
    while (!sentence->is_closed) {
        uint32_t *line = view->fields;
        const uint32_t *newline = view->newline, *last_newline = view->last_newline;
        for (; newline < last_newline && line[columns->count] == *newline;
             line += columns->count, newline++) {
            fc_text form = field_of(data, line, columns, FC_FORM);
            if (!is_next_id(parser, field_of(data, line, columns, FC_ID), count)) break;
            if (FC_UNLIKELY(!fc_length(form))) report(sentence, FC_EMPTY_FORM, line[1], count);
            if (FC_UNLIKELY((uint8_t)(*field_of(data, line, columns, FC_HEAD).start - '0') > 9))
                report(sentence, FC_BAD_HEAD, line[1], count);
            parser->words[++count] = line;
        }
        parser->tree.count = count;
        view->fields = line;
        view->newline = newline;
        if (newline == last_newline) break;
        read_other_line(parser, request, view, sentence);
        pass_line(view);
    }
}

/* What `skim` cannot tell from single lines. */
static void check_shape(const fc_parser *parser, const fc_request *request, bool is_utf8, draft *sentence) {
    const uint8_t *data = request->data;
    uint32_t code;
    for (size_t at = sentence->place.start, size; !is_utf8 && at < sentence->place.end; at += size) {
        if ((size = fc_decode(data + at, request->size - at, &code))) continue;
        sentence->fault = FC_SOUND; /* The wrong encoding explains any other fault. */
        report(sentence, FC_NOT_UTF8, at, 0);
        return;
    }
    int32_t count = parser->tree.count;
    if (!count) report(sentence, FC_NO_WORDS, sentence->place.body, 0);
    if (sentence->range_count && parser->ranges[sentence->range_count - 1].last > count)
        report(sentence, FC_BAD_RANGE, sentence->place.body, count);
}

static void add_sentence(fc_parser *parser, const fc_request *request, const draft *sentence,
                         fc_batch *batch) {
    fc_tree *tree = &parser->tree;
    size_t row = batch->row_count, count = (size_t)tree->count;
    if (sentence->opens_paragraph) tree->flags[1] |= FLAG_PARAGRAPH;
    for (const token_range *range = parser->ranges; range < parser->ranges + sentence->range_count; range++) {
        for (int32_t word = range->first + 1; word <= range->last; word++) tree->flags[word] |= FLAG_JOINED;
        tree->flags[range->first] |= range->flags & FLAG_PARAGRAPH;
        tree->flags[range->last] |= range->flags & FLAG_NO_SPACE;
    }
    if (request->convert) fc_to_ud(tree);
    fc_store_arcs(tree, (int32_t)row, batch->head + row, batch->rel + row);
    memcpy(batch->key + row, tree->key + 1, count * sizeof *batch->key);
    memcpy(batch->flags + row, tree->flags + 1, count * sizeof *batch->flags);
    memcpy(batch->pos + row, tree->pos + 1, count);
    memcpy(batch->ner + row, tree->ner + 1, count);
    batch->speaker[batch->sentence_count] = sentence->speaker;
    batch->sentences[batch->sentence_count] = sentence->place;
    batch->sentence_starts[batch->sentence_count++] = (int32_t)row;
    batch->row_count += count;
}

/* Gives rows to a sentence of sound shape, if it is wanted and has no other fault. */
FC_INLINE void read_words(fc_parser *parser, const fc_request *request, const fc_columns *columns,
                          draft *sentence, fc_batch *batch) {
    int32_t cue_count = request->triggers ? find_cues(parser, request, columns) : 0;
    if (request->triggers && !cue_count) return;
    read_arcs(parser, request->data, columns, sentence);
    if (sentence->fault || (cue_count && !may_match(parser, request->data, columns, cue_count))) return;
    read_keys(parser, request->data, columns);
    read_tags(parser, request->data, columns, sentence);
    read_forms_and_misc(parser, request->data, columns, batch, sentence);
    if (FC_UNLIKELY(sentence->has_named_range)) read_range_names(parser, request->data, columns, sentence);
    if (!sentence->fault) add_sentence(parser, request, sentence, batch);
}

static void add_problem(const fc_request *request, const draft *sentence, uint32_t line, fc_batch *batch) {
    for (uint32_t at = sentence->place.start; at < sentence->fault_offset; at++)
        line += request->data[at] == '\n';
    batch->problems[batch->problem_count++] =
        (fc_problem){sentence->fault, sentence->fault_offset, line, sentence->fault_words};
}

static bool has_room(const fc_batch *batch, const draft *sentence, int32_t words) {
    return batch->row_count + (size_t)words <= batch->row_room &&
           batch->sentence_count + batch->problem_count < batch->sentence_room &&
           batch->document_count + sentence->opens_document <= batch->document_room;
}

FC_INLINE bool parse_with(fc_parser *parser, const fc_request *request, const fc_columns *columns,
                          fc_batch *batch) {
    window view = {0};
    uint32_t line = 0, number = 0;
    uint64_t doc_id = 0;
    for (size_t start = 0; start < request->size;) {
        draft sentence = {.place.start = (uint32_t)start};
        const uint32_t *first_newline = view.newline;
        if (view.newline != view.last_newline) read_comments(request, &view, &sentence);
        if (sentence.has_tokens) {
            sentence.place.line = line + (uint32_t)(view.newline - first_newline);
            skim(parser, request, columns, &view, &sentence);
        }
        if (!sentence.is_closed && view.end < request->size) {
            /* The window ends inside the sentence: read it again, in one that starts with it. */
            size_t seen = view.end - start;
            if (!open_window(parser, request, start, 2 * seen > WINDOW ? 2 * seen : WINDOW, &view))
                return false;
            continue;
        }
        if (!sentence.has_tokens) break;
        start = view.newline[-1] < request->size ? view.newline[-1] + 1 : request->size;
        sentence.place.end = (uint32_t)start;
        sentence.opens_document |= !batch->document_count || fc_is_new_id(sentence.doc_id, doc_id);
        doc_id = sentence.doc_id;
        if (!has_room(batch, &sentence, parser->tree.count)) return false;
        if (sentence.opens_document) {
            batch->document_offsets[batch->document_count] = sentence.place.start;
            batch->document_starts[batch->document_count++] = (int32_t)batch->sentence_count;
            number = 0;
        }
        sentence.place.number = number++;
        check_shape(parser, request, view.is_utf8, &sentence);
        if (!sentence.fault) read_words(parser, request, columns, &sentence, batch);
        if (sentence.fault && sentence.place.start >= request->own_start) {
            add_problem(request, &sentence, line, batch);
            if (!request->skip_bad) break;
        }
        line += (uint32_t)(view.newline - first_newline);
    }
    batch->sentence_starts[batch->sentence_count] = (int32_t)batch->row_count;
    batch->document_starts[batch->document_count] = (int32_t)batch->sentence_count;
    return true;
}

bool fc_parse(fc_parser *parser, const fc_request *request, fc_batch *batch) {
    batch->row_count = batch->sentence_count = batch->document_count = batch->problem_count = 0;
    set_triggers(parser, request);
    /* Compiled twice: with the usual columns as constants, most of `field_of` folds away. */
    if (fc_same_columns(&request->columns, &FC_STANDARD))
        return parse_with(parser, request, &FC_STANDARD, batch);
    return parse_with(parser, request, &request->columns, batch);
}
