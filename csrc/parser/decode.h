/* From scores to trees and names. */
#ifndef FC_DECODE_H
#define FC_DECODE_H

#include "parser/workspace.h"

/* The first of the highest of at most 256 scores. Compilers vectorise this form. */
FC_INLINE int best_of(const int16_t *scores, int count) {
    int32_t best = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int32_t marked = scores[i] * 256 + (255 - i);
        best = marked > best ? marked : best;
    }
    return 255 - (best & 255);
}

/* Whether the heads make one tree with no crossing arcs: then a shift-reduce parser can build it. */
static inline bool is_projective_tree(const int32_t *heads, int count) {
    int16_t missing[FC_CHUNK], stack[FC_CHUNK];
    int depth = 0;
    memset(missing, 0, (size_t)count * sizeof *missing);
    for (int word = 0; word < count; word++) missing[heads[word]] += heads[word] != word;
    for (int word = 0; word < count; word++) {
        int top = word;
        for (; depth; depth--) {
            int below = stack[depth - 1];
            if (heads[top] == below && !missing[top])
                top = below;
            else if (heads[below] != top || missing[below])
                break;
            missing[top]--;
        }
        stack[depth++] = (int16_t)top;
    }
    return depth == 1 && heads[stack[0]] == stack[0];
}

#define SPAN(table, first, last) space->table[((last) - (first)) * space->stride + (first)]

static void trace_right(workspace *space, int first, int last);
static void trace_left(workspace *space, int first, int last);

/* The words under an arc between `first` and `last`. */
static void trace_open(workspace *space, int first, int last) {
    int split = first;
    int32_t best = INT32_MIN;
    for (int at = first; at < last; at++) {
        int32_t score = SPAN(complete_right, first, at) + SPAN(complete_left, at + 1, last);
        if (score > best) best = score, split = at;
    }
    trace_right(space, first, split);
    trace_left(space, split + 1, last);
}

static void trace_right(workspace *space, int first, int last) {
    if (first == last) return;
    int child = last;
    while (SPAN(open_right, first, child) + SPAN(complete_right, child, last) !=
           SPAN(complete_right, first, last))
        child--;
    space->heads[child] = first;
    trace_open(space, first, child);
    trace_right(space, child, last);
}

static void trace_left(workspace *space, int first, int last) {
    if (first == last) return;
    int child = first;
    while (SPAN(complete_left, first, child) + SPAN(open_left, child, last) !=
           SPAN(complete_left, first, last))
        child++;
    space->heads[child] = last;
    trace_open(space, child, last);
    trace_left(space, first, child);
}

/* Reads the best tree with one root off the filled chart. */
static void trace_tree(workspace *space) {
    int root = 0, last = space->count - 1;
    int32_t best = INT32_MIN;
    for (int word = 0; word <= last; word++) {
        int32_t score = SPAN(complete_left, 0, word) + SPAN(complete_right, word, last) +
                        space->arcs[word * space->stride + word];
        if (score > best) best = score, root = word;
    }
    space->heads[root] = root;
    trace_left(space, 0, root);
    trace_right(space, root, last);
}

/* Name tag 0 is outside a name, 2c - 1 opens one of class c, and 2c goes on with it. */
FC_INLINE bool continues_name(int tag) { return tag && tag % 2 == 0; }

/* Viterbi's best tags in which only a name that is open goes on. */
static void mend_names(int16_t (*outputs)[FC_OUTPUTS], int count, uint8_t *tags) {
    int32_t scores[NAME_TAGS];
    uint8_t before[FC_CHUNK][NAME_TAGS];
    int best = 0;
    for (int tag = 0; tag < NAME_TAGS; tag++) scores[tag] = tag ? INT32_MIN / 2 : 0;
    for (int word = 0; word < count; word++) {
        int32_t best_score = scores[best];
        for (int tag = NAME_TAGS - 1; tag >= 0; tag--) {
            int from = continues_name(tag) ? tag - (scores[tag - 1] > scores[tag]) : best;
            before[word][tag] = (uint8_t)from;
            scores[tag] = (continues_name(tag) ? scores[from] : best_score) + outputs[word][FC_NAMES + tag];
        }
        best = 0;
        for (int tag = 1; tag < NAME_TAGS; tag++) best = scores[tag] > scores[best] ? tag : best;
    }
    for (int word = count - 1; word >= 0; best = before[word--][best]) tags[word] = (uint8_t)best;
}

#endif
