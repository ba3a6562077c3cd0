/* The CoNLL-U parser: a block's bytes to a Batch's columns. */
#ifndef FC_CONLLU_H
#define FC_CONLLU_H

#include "conllu/lines.h"
#include "simd/scan.h"
#include "words/schemes.h"

#define FC_MAX_TRIGGERS 128

/* Where a sentence is in the block. */
typedef struct {
    uint32_t start;     /* of its comments */
    uint32_t body;      /* its first token line */
    uint32_t end;       /* past the blank line that closes it */
    uint32_t line;      /* lines of the block before `body` */
    uint32_t number;    /* sentences of its document before it in the block, with rows or not */
    uint32_t annotated; /* whether it holds CorefUD annotation */
} fc_sentence;

typedef enum fc_fault {
    FC_SOUND,
    FC_NOT_UTF8,
    FC_LONG_SENTENCE,
    FC_FIELD_COUNT,
    FC_LATE_COMMENT,
    FC_BAD_ID,
    FC_BAD_RANGE,
    FC_EMPTY_FORM,
    FC_NO_WORDS,
    FC_BAD_HEAD,
    FC_HEAD_OUT_OF_RANGE,
    FC_CYCLE,
    FC_NO_TAGS,
    FC_UNKNOWN_LABELS,
} fc_fault;

typedef struct {
    uint32_t fault;
    uint32_t offset; /* somewhere in the line */
    uint32_t line;   /* lines of the block before it */
    uint32_t words;  /* read of the sentence so far */
} fc_problem;

/* Where a trigger must stand for its sentence to get rows. Wherever it stands, the tree is checked. */
typedef enum fc_role { FC_ANYWHERE, FC_AS_SUBJECT, FC_AS_POSSESSOR, FC_NOWHERE } fc_role;

typedef struct {
    uint64_t key;
    uint64_t opening; /* the folded form's first eight bytes, padded with zeros */
    uint64_t role;
} fc_trigger;

typedef struct {
    const uint8_t *data; /* followed by FC_PADDING bytes */
    size_t size;
    size_t own_start; /* the end of the lead-in, whose problems the block before reports */
    fc_columns columns;
    bool skip_bad;
    bool convert;               /* to UD v2; if not, `rel` may hold OLD_ labels */
    const fc_trigger *triggers; /* if not NULL, only sentences that hold one of these get rows */
    size_t trigger_count;       /* at most FC_MAX_TRIGGERS */
} fc_request;

/* The caller makes room for what the cutter counted: a row for each token line, a sentence and a problem for
 * each sentence, and an entry for each document; the `_starts` have one more. */
typedef struct {
    uint64_t *key;
    int32_t *head;
    uint8_t *pos, *rel, *ner;
    uint16_t *flags;
    uint32_t *form_start, *form_end;
    int32_t *sentence_starts;
    uint64_t *speaker;
    fc_sentence *sentences;
    int32_t *document_starts;
    uint32_t *document_offsets;
    fc_problem *problems;
    size_t row_room, sentence_room, document_room;
    size_t row_count, sentence_count, document_count, problem_count;
} fc_batch;

/* Working space for one thread, to be kept from block to block. */
typedef struct fc_parser fc_parser;

fc_parser *fc_new_parser(const fc_scanner *scanner);
void fc_free_parser(fc_parser *parser);

/* Stops at the first problem unless `skip_bad` is set. False if memory or the batch's room ran out. */
bool fc_parse(fc_parser *parser, const fc_request *request, fc_batch *batch);

#endif
