/* Which sentences `count` needs, told before most of their fields are read. A sentence that is dropped has no
 * match in fastcoref/counting/parsed/patterns.pyx; one that is kept may have none either.
 *
 * The patterns are in UD v2 and the tree is not yet converted. But `fc_to_ud` only rearranges small groups of
 * words (a preposition and its object, "be" and its predicate, a name), so the tests here take each group for
 * one word. */
#ifndef FC_TRIGGERS_H
#define FC_TRIGGERS_H

#include "conllu/draft.h"

#define SUBJECTS (BIT(REL_NSUBJ) | BIT(REL_NSUBJ_PASS))
#define COMPLEMENTS (BIT(OLD_POBJ) | BIT(OLD_PCOMP))
#define PREDICATES (BIT(OLD_PREP) | BIT(OLD_ATTR) | BIT(REL_CCOMP) | BIT(REL_XCOMP) | BIT(REL_ADVMOD))
/* Labels that are, or may become, those of the patterns. */
#define SUBCLAUSES (BIT(REL_CCOMP) | BIT(REL_ADVCL) | BIT(OLD_PREP) | BIT(OLD_AGENT))
#define OBJECTS                                                                                              \
    (BIT(REL_OBJ) | BIT(REL_IOBJ) | BIT(REL_OBL) | BIT(REL_OBL_AGENT) | BIT(REL_OBL_UNMARKED) |              \
     BIT(REL_NMOD) | BIT(REL_NMOD_UNMARKED) | BIT(OLD_PREP) | BIT(OLD_AGENT) | BIT(OLD_DATIVE) |             \
     BIT(OLD_NPADVMOD))

/* `opening` is a form's first eight bytes, padded with zeros. The case of ASCII letters does not count. */
FC_INLINE size_t filter_slot(uint64_t opening) {
    return (opening | FC_BYTES(0x20)) * 0x9E3779B97F4A7C15ULL >> (64 - FILTER_BITS);
}

/* A key's trigger, or the empty slot where it would be. */
FC_INLINE fc_trigger *entry_for(fc_parser *parser, uint64_t key) {
    size_t slot = key % TRIGGER_SLOTS;
    while (FC_UNLIKELY((parser->triggers[slot].key != 0) & (parser->triggers[slot].key != key)))
        slot = (slot + 1) % TRIGGER_SLOTS;
    return &parser->triggers[slot];
}

static void set_triggers(fc_parser *parser, const fc_request *request) {
    memset(parser->trigger_filter, 0, sizeof parser->trigger_filter);
    memset(parser->triggers, 0, sizeof parser->triggers);
    for (size_t i = 0; i < request->trigger_count; i++) {
        parser->trigger_filter[filter_slot(request->triggers[i].opening)] = 1;
        *entry_for(parser, request->triggers[i].key) = request->triggers[i];
    }
}

/* False for most words that are no trigger. Folding may drop a space or change what is not ASCII. */
FC_INLINE bool is_suspect(const fc_parser *parser, fc_text form) {
    static const uint64_t masks[] = {0,          0xFF,         0xFFFF,         0xFFFFFF,
                                     0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF, UINT64_MAX};
    uint64_t bytes = fc_load(form.start), mask = masks[fc_length(form) < 8 ? fc_length(form) : 8];
    uint64_t unusual = (bytes | (bytes - FC_BYTES(' ' + 1))) & mask & FC_BYTES(0x80);
    return parser->trigger_filter[filter_slot(bytes & mask)] | (unusual != 0);
}

/* A sentence whose arcs are read. Forms and tags are read for the few words that are asked about. */
typedef struct {
    fc_parser *parser;
    const uint8_t *data;
    const fc_columns *columns;
    /* Sets of words, by their numbers modulo 64. */
    uint64_t heads, complemented;
    uint64_t labels;
} sketch;

#define WORD_BIT(word) BIT((word) & 63)

FC_INLINE uint8_t pos_at(const sketch *sentence, int32_t word) {
    return tags_at(sentence->parser, sentence->data, sentence->columns, word).pos;
}

FC_INLINE bool is_be(const sketch *sentence, int32_t word) {
    uint64_t key = key_at(sentence->parser, sentence->data, sentence->columns, word);
    return fc_is_be(&sentence->parser->tree, key);
}

FC_INLINE bool may_join_head(const sketch *sentence, int32_t word) {
    const fc_tree *tree = &sentence->parser->tree;
    int32_t head = tree->head[word];
    uint8_t rel = tree->rel[word];
    if (!head || !IS(rel, COMPLEMENTS | PREDICATES | BIT(REL_COMPOUND) | BIT(REL_NMOD) | BIT(OLD_NPADVMOD)))
        return false;
    if (!IS(rel, PREDICATES)) return IS(rel, COMPLEMENTS) | (word < head);
    if (rel == OLD_PREP && (tree->rel[head] == OLD_PREP || pos_at(sentence, head) == POS_ADP)) return true;
    return is_be(sentence, head);
}

/* The top word of a word's group. */
static int32_t group_of(const sketch *sentence, int32_t word) {
    while (may_join_head(sentence, word)) word = sentence->parser->tree.head[word];
    return word;
}

/* Whether one of two groups may have a noun for its subject. After "there", `attr` becomes the subject. */
static bool may_have_noun_subject(const sketch *sentence, int32_t group, int32_t other_group) {
    fc_tree *tree = &sentence->parser->tree;
    int32_t found = 0, *subjects = tree->above + 1;
    for (int32_t word = 1, count = tree->count; word <= count; word++) {
        subjects[found] = word;
        found += IS(tree->rel[word], SUBJECTS | BIT(REL_EXPL));
    }
    while (found--) {
        int32_t word = subjects[found], governor = group_of(sentence, tree->head[word]);
        if (governor != group && governor != other_group) continue;
        if (tree->rel[word] == REL_EXPL || sentence->heads & WORD_BIT(word)) return true;
        if (IS(pos_at(sentence, word), BIT(POS_NOUN) | BIT(POS_PROPN))) return true;
    }
    return false;
}

/* "John sold his car" */
static bool possessor_may_match(const sketch *sentence, int32_t pronoun) {
    const fc_tree *tree = &sentence->parser->tree;
    if (tree->rel[pronoun] != REL_NMOD_POSS) return false;
    int32_t owned = group_of(sentence, tree->head[pronoun]), verb = tree->head[owned];
    if (IS(tree->rel[owned], SUBJECTS) && tree->rel[verb] == REL_CCOMP) verb = tree->head[verb]; /* raised */
    else if (!IS(tree->rel[owned], OBJECTS)) verb = 0;
    return may_have_noun_subject(sentence, owned, group_of(sentence, verb));
}

/* "He is a father", "John thought he should go" */
static bool subject_may_match(const sketch *sentence, int32_t pronoun) {
    const fc_tree *tree = &sentence->parser->tree;
    if (IS(REL_EXPL, sentence->labels) && IS(OLD_ATTR, sentence->labels)) return true;
    int32_t head = tree->head[pronoun];
    if (!IS(tree->rel[pronoun], SUBJECTS) || !head) return false;
    if (IS(pos_at(sentence, head), BIT(POS_NOUN) | BIT(POS_PROPN) | BIT(POS_ADP))) return true;
    if (tree->rel[head] == OLD_PREP || sentence->complemented & WORD_BIT(head)) return true;
    if (is_be(sentence, head) || may_join_head(sentence, head)) return true;
    return IS(tree->rel[head], SUBCLAUSES) &&
           may_have_noun_subject(sentence, head, group_of(sentence, tree->head[head]));
}

/* Puts the sentence's triggers in `parser->cues`, and returns their number. */
FC_INLINE int32_t find_cues(fc_parser *parser, const fc_request *request, const fc_columns *columns) {
    int32_t count = parser->tree.count, found = 0;
    /* Marks, not a list: a store whose address waits for the test would hold up the next word's loads. */
    uint8_t *suspects = parser->suspects;
    for (int32_t i = 0; i < count; i++)
        suspects[i] = is_suspect(parser, field_of(request->data, parser->words[i + 1], columns, FC_FORM));
    memset(suspects + count, 0, 64);
    for (int32_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
        for (int i = 0; i < 64; i += 8) bits |= fc_pack_bytes(fc_load(suspects + first + i)) << i;
        for (; bits; bits &= bits - 1) {
            int32_t word = first + fc_lowest_bit(bits) + 1;
            const fc_trigger *trigger = entry_for(parser, key_at(parser, request->data, columns, word));
            parser->cues[found] = (cue){word, (fc_role)trigger->role};
            found += trigger->key != 0;
        }
    }
    return found;
}

/* Whether any of the cues may be part of a match. The arcs must have been read, and found sound. */
static bool may_match(fc_parser *parser, const uint8_t *data, const fc_columns *columns, int32_t cue_count) {
    const fc_tree *tree = &parser->tree;
    uint64_t heads = 0, complemented = 0, labels = 0;
    for (int32_t word = 1; word <= tree->count; word++) {
        heads |= WORD_BIT(tree->head[word]);
        complemented |= (uint64_t)IS(tree->rel[word], COMPLEMENTS) << (tree->head[word] & 63);
        labels |= BIT(tree->rel[word]);
    }
    sketch sentence = {parser, data, columns, heads, complemented, labels};
    for (const cue *next = parser->cues; next < parser->cues + cue_count; next++) {
        /* A sentence with no tags must go on to be refused. */
        if (next->role == FC_ANYWHERE || tags_at(parser, data, columns, next->word).source == FC_UNTAGGED)
            return true;
        int32_t pronoun = group_of(&sentence, next->word);
        if (next->role == FC_AS_SUBJECT && subject_may_match(&sentence, pronoun)) return true;
        if (next->role == FC_AS_POSSESSOR && possessor_may_match(&sentence, pronoun)) return true;
    }
    return false;
}

#endif
