/* The cutter: where a stream of CoNLL-U may be cut into blocks that parse on their own.
 *
 * A sentence is any comments and blank lines, then token lines up to a blank line. A long document is cut by
 * its count of words alone, so that neither line ends, nor annotation, nor the block size moves a cut. */
#ifndef FC_CUT_H
#define FC_CUT_H

#include "conllu/lines.h"
#include "simd/scan.h"

/* A point between two sentences, and what the stream holds before it. */
typedef struct {
    size_t offset; /* in the buffer */
    uint64_t lines, documents, sentences, words;
    uint64_t token_lines; /* words, multiword tokens, empty nodes and broken lines */
    uint64_t document_sentences, document_words;
} fc_point;

typedef struct {
    const fc_scanner *scanner;
    size_t block_size;      /* a block ends at the first document boundary from here on */
    uint64_t piece_words;   /* a document is cut at the first sentence boundary after this many words */
    uint64_t lead_in_words; /* and the next block repeats at least this many */

    fc_columns columns; /* of the block */
    fc_point start;     /* of the block */
    fc_point own;       /* the end of its lead-in */
    fc_point end;       /* how far it has got */
    fc_point lead_in;   /* where the next block would start, if the document were cut here */
    uint64_t filled;    /* words in the document's current piece */
    bool continued;     /* the block's first document began in an earlier block */
    uint64_t doc_id;   /* of the sentence before `end`; see `fc_id_hash` */
} fc_cutter;

typedef enum {
    FC_NEEDS_DATA,
    FC_CUT_BETWEEN_DOCUMENTS,
    FC_CUT_INSIDE_DOCUMENT,
    FC_CUT_AT_END,
    FC_UNUSABLE_COLUMNS, /* in the sentence at `end` */
} fc_cut;

/* Extends the block over data[end.offset:size] until it should end. `is_all` says that the stream ends at
 * `size`. */
fc_cut fc_find_cut(fc_cutter *cutter, const uint8_t *data, size_t size, bool is_all);

/* Opens the block after a cut. Returns the offset from which the caller must move the data to offset 0. */
size_t fc_next_block(fc_cutter *cutter, fc_cut cut);

#endif
