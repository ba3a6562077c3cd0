// sources: csrc/simd/scan.c csrc/conllu/cut.c csrc/conllu/conllu.c csrc/words/tags.c csrc/words/schemes.c csrc/conllu/splice.c
/* Drives the cutter, the parser with its conversion, and the writer. Every buffer has exactly the size
 * promised. */
#include <assert.h>
#include <stdlib.h>

#include "conllu/conllu.h"
#include "conllu/cut.h"
#include "conllu/splice.h"

static fc_parser *parser;
static void **allocations;
static size_t allocation_count;

static void *allocate(size_t size) {
    if (!(allocation_count & (allocation_count - 1)))
        allocations = realloc(allocations, (2 * allocation_count + 1) * sizeof *allocations);
    return allocations[allocation_count++] = malloc(size);
}

static uint8_t *padded(const uint8_t *data, size_t size) {
    uint8_t *copy = memcpy(allocate(size + FC_PADDING), data, size);
    for (size_t i = 0; i < FC_PADDING; i++) copy[size + i] = (uint8_t)"1\t\n\x80"[(size + i) % 4];
    return copy;
}

static fc_batch parse(const fc_cutter *cutter, const uint8_t *data, const fc_trigger *trigger) {
    size_t rows = cutter->end.token_lines - cutter->start.token_lines;
    size_t sentences = cutter->end.sentences - cutter->start.sentences;
    size_t documents = cutter->end.documents - cutter->start.documents + cutter->continued;
    fc_request request = {data,    cutter->end.offset, cutter->own.offset, cutter->columns, true, true,
                          trigger, !!trigger};
    fc_batch batch = {.row_room = rows, .sentence_room = sentences, .document_room = documents};
#define COLUMN(name, count) batch.name = allocate((count) * sizeof *batch.name)
    COLUMN(key, rows), COLUMN(head, rows), COLUMN(pos, rows), COLUMN(rel, rows), COLUMN(ner, rows);
    COLUMN(flags, rows), COLUMN(form_start, rows), COLUMN(form_end, rows);
    COLUMN(sentence_starts, sentences + 1), COLUMN(speaker, sentences), COLUMN(sentences, sentences);
    COLUMN(problems, sentences), COLUMN(document_starts, documents + 1), COLUMN(document_offsets, documents);
    bool had_memory = fc_parse(parser, &request, &batch);
    assert(had_memory && batch.document_count == documents);
    assert(trigger || cutter->own.offset || batch.sentence_count + batch.problem_count == sentences);
    return batch;
}

static void check_trees(const fc_batch *batch) {
    for (size_t sentence = 0; sentence < batch->sentence_count; sentence++) {
        int32_t first = batch->sentence_starts[sentence], end = batch->sentence_starts[sentence + 1];
        for (int32_t row = first; row < end; row++) {
            assert(batch->rel[row] <= REL_PUNCT && (batch->rel[row] == REL_ROOT) == (batch->head[row] == -1));
            for (int32_t above = row, steps = 0; above != -1; above = batch->head[above])
                assert(above >= first && above < end && steps++ < end - first);
        }
    }
}

/* Each sentence is a mention, and so is every other word. */
static fc_text splice(const fc_cutter *cutter, const uint8_t *data, const fc_batch *batch) {
    fc_splice_request request = {
        data, cutter->end.offset, cutter->own.offset, cutter->columns, UINT64_MAX / 2, 0, batch};
    request.mentions = allocate(2 * batch->row_count * sizeof(fc_mention));
    for (size_t sentence = 0; sentence < batch->sentence_count; sentence++) {
        int32_t first = batch->sentence_starts[sentence], last = batch->sentence_starts[sentence + 1] - 1;
        if (batch->sentences[sentence].start < cutter->own.offset) {
            request.lead_in++;
            continue;
        }
        request.mentions[request.mention_count++] = (fc_mention){INT64_MAX, first, last, last};
        for (int32_t row = first + 1; row <= last; row += 2)
            request.mentions[request.mention_count++] = (fc_mention){row, row, row, row};
    }
    uint8_t *out =
        allocate(fc_splice_capacity(&request, cutter->end.token_lines - cutter->start.token_lines));
    size_t old_marks;
    ptrdiff_t length = fc_splice(&request, out, &old_marks);
    assert(length >= 0);
    return (fc_text){out, out + length};
}

/* What was written reads back as the same words. */
static void check_output(fc_text output, const fc_batch *batch) {
    fc_cutter cutter = {fc_best_scanner(), SIZE_MAX, UINT32_MAX, 0, FC_STANDARD};
    uint8_t *data = padded(output.start, fc_length(output));
    fc_cut cut = fc_find_cut(&cutter, data, fc_length(output), true);
    assert(cut == FC_CUT_AT_END);
    fc_batch again = parse(&cutter, data, NULL);
    assert(again.row_count == batch->row_count && !again.problem_count);
    assert(!memcmp(again.key, batch->key, batch->row_count * sizeof *batch->key));
    assert(!memcmp(again.head, batch->head, batch->row_count * sizeof *batch->head));
    assert(!memcmp(again.flags, batch->flags, batch->row_count * sizeof *batch->flags));
}

static void check_block(const fc_cutter *cutter, const uint8_t *data) {
    fc_batch batch = parse(cutter, data, NULL);
    check_trees(&batch);
    fc_text output = splice(cutter, data, &batch);
    if (!cutter->own.sentences && !batch.problem_count && cutter->columns.count < FC_MAX_COLUMNS)
        check_output(output, &batch);
    if (!batch.row_count) return;
    fc_trigger trigger = {batch.key[0], 0, FC_ANYWHERE};
    size_t length = batch.form_end[0] - batch.form_start[0];
    memcpy(&trigger.opening, data + batch.form_start[0], length < 8 ? length : 8);
    assert(parse(cutter, data, &trigger).row_count >= (size_t)batch.sentence_starts[1]);
    for (trigger.role = FC_AS_SUBJECT; trigger.role <= FC_NOWHERE; trigger.role++)
        parse(cutter, data, &trigger);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    fc_cutter cutter = {size % 2 ? fc_best_scanner() : &fc_portable_scanner, size % 3 * 200, 24, size % 5,
                        FC_STANDARD};
    if (!parser) parser = fc_new_parser(fc_best_scanner());
    /* The cutter first sees half of what is left, as if the rest had not been read yet. */
    for (fc_cut cut = FC_NEEDS_DATA; size && cut != FC_CUT_AT_END;) {
        uint8_t *data = padded(input, size);
        cut = fc_find_cut(&cutter, data, (cutter.end.offset + size) / 2, false);
        if (cut == FC_NEEDS_DATA) cut = fc_find_cut(&cutter, data, size, true);
        if (cut == FC_UNUSABLE_COLUMNS) break;
        check_block(&cutter, padded(input, cutter.end.offset));
        size_t moved = fc_next_block(&cutter, cut);
        input += moved;
        size -= moved;
    }
    while (allocation_count) free(allocations[--allocation_count]);
    return 0;
}
