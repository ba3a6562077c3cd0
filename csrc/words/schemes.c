/* Labels that only one scheme has are converted wherever they occur. Labels that two schemes share and use
 * differently (`conj`, `cc`, `nmod`, `compound`, `ccomp`) are converted only if the sentence's other labels
 * allow it. triggers.h relies on which words a rule may move.
 *
 * Mispredicted branches are most of the cost, so one pass sorts the words into a list for each rule, and
 * tests that could go either way are joined with `&`. */
#include "words/schemes.h"

#include "words/key.h"

#define VERBAL (BIT(POS_VERB) | BIT(POS_AUX))
#define NOMINAL                                                                                              \
    (BIT(POS_NOUN) | BIT(POS_PROPN) | BIT(POS_PRON) | BIT(POS_NUM) | BIT(POS_DET) | BIT(POS_SYM) | BIT(POS_X))
#define NOUN_ROLES                                                                                           \
    (BIT(REL_NSUBJ) | BIT(REL_NSUBJ_PASS) | BIT(REL_OBJ) | BIT(REL_OBL) | BIT(REL_NMOD) | BIT(OLD_POBJ))
#define CLAUSES (BIT(REL_CCOMP) | BIT(REL_XCOMP))

/* The few English words that the rules ask about. They go by form, since many files have no lemmas. */
enum { OTHER_WORD, BE, IT, SELF, TITLE };

static const char *const VOCABULARY[] = {
    [BE] = "be am is are was were been being 's 're 'm \xE2\x80\x99s \xE2\x80\x99re \xE2\x80\x99m s ai",
    [IT] = "it",
    [SELF] = "myself yourself himself herself itself ourselves yourselves themselves",
    [TITLE] =
        "mr mr. mrs mrs. ms ms. miss mister madam madame sir dame lord lady dr dr. prof. professor president "
        "senator sen. rep. gov. gen. rev. captain colonel judge",
};

FC_INLINE size_t slot_of(const fc_tree *tree, uint64_t key) {
    for (size_t slot = key % sizeof tree->vocabulary_slots;;
         slot = (slot + 1) % sizeof tree->vocabulary_slots) {
        uint8_t entry = tree->vocabulary_slots[slot];
        if (!FC_UNLIKELY((entry != 0) & (tree->vocabulary[entry].key != key))) return slot;
    }
}

FC_INLINE uint8_t class_of(const fc_tree *tree, int32_t word) {
    return tree->vocabulary[tree->vocabulary_slots[slot_of(tree, tree->key[word])]].word_class;
}

bool fc_is_be(const fc_tree *tree, uint64_t key) {
    return tree->vocabulary[tree->vocabulary_slots[slot_of(tree, key)]].word_class == BE;
}

void fc_init_tree(fc_tree *tree) {
    for (uint8_t word_class = BE, entry = 1; word_class <= TITLE; word_class++) {
        const uint8_t *forms = (const uint8_t *)VOCABULARY[word_class];
        for (fc_text rest = {forms, forms + strlen(VOCABULARY[word_class])}; fc_length(rest); entry++) {
            fc_text form = fc_take_until(&rest, ' ');
            tree->vocabulary[entry].key = fc_key(form.start, fc_length(form));
            tree->vocabulary[entry].word_class = word_class;
            tree->vocabulary_slots[slot_of(tree, tree->vocabulary[entry].key)] = entry;
        }
    }
}

enum { NO_RULE, COORDINATIONS, COMPOUNDS, SUBJECTS, MODIFIERS, COMPLEMENTS, PREDICATES, LIST_COUNT };

static const uint8_t LIST_OF[64] = {
    [REL_CC] = COORDINATIONS, [REL_CONJ] = COORDINATIONS, [REL_COMPOUND] = COMPOUNDS,
    [REL_NSUBJ] = SUBJECTS,   [REL_NSUBJ_PASS] = SUBJECTS,
    [REL_NMOD] = MODIFIERS,   [REL_NMOD_UNMARKED] = MODIFIERS, [REL_APPOS] = MODIFIERS, [REL_AUX] = MODIFIERS,
    [OLD_POBJ] = COMPLEMENTS, [OLD_PCOMP] = COMPLEMENTS,
    [OLD_PREP] = PREDICATES,  [OLD_ATTR] = PREDICATES, [REL_CCOMP] = PREDICATES, [REL_XCOMP] = PREDICATES,
    [REL_ADVMOD] = PREDICATES,
};

/* Lists run from right to left. */
#define EACH(word, first) for (int32_t word = first; word; word = tree->notes[word].next)

/* Fills the notes and the lists, and returns the set of the sentence's labels. */
static uint64_t survey(fc_tree *tree, int16_t lists[LIST_COUNT]) {
    uint64_t labels = 0;
    int32_t count = tree->count;
    memset(tree->notes, 0, (size_t)(count + 1) * sizeof *tree->notes);
    for (int32_t word = 1; word <= count; word++) {
        uint8_t rel = tree->rel[word];
        tree->notes[tree->head[word]].below |= BIT(rel);
        tree->notes[word].heir = (int16_t)word;
        tree->notes[word].next = lists[LIST_OF[rel]];
        lists[LIST_OF[rel]] = (int16_t)word;
        labels |= BIT(rel);
    }
    return labels;
}

FC_INLINE void attach(fc_tree *tree, int32_t word, int32_t head, uint8_t rel) {
    tree->head[word] = head;
    tree->rel[word] = rel;
}

FC_INLINE bool has(const fc_tree *tree, int32_t word, uint64_t labels) {
    return tree->notes[word].below & labels;
}

/* A noun, or an adjective that stands for one: "many of them left". */
FC_INLINE bool is_nominal(const fc_tree *tree, int32_t word) {
    return IS(tree->pos[word], NOMINAL) | ((tree->pos[word] == POS_ADJ) & IS(tree->rel[word], NOUN_ROLES));
}

/* "apples, pears and figs": "and" moves from the conjunct before it to the one after. spaCy also chains each
 * conjunct to the one before, where UD hangs them all on the first. */
static void rehang_conjuncts(fc_tree *tree, int32_t list, bool is_chained) {
    int32_t count = 0, *words = tree->above;
    EACH(word, list) {
        int32_t head = tree->head[word], next_conjunct = tree->notes[head].link;
        if (word < head || !head) continue;
        if (tree->rel[word] == REL_CONJ) tree->notes[head].link = (int16_t)(words[++count] = word);
        else if (next_conjunct) tree->head[word] = next_conjunct;
    }
    for (; count; count--) {
        int32_t word = words[count], head = tree->head[word];
        tree->notes[head].link = 0;
        bool moves_up = is_chained & (tree->rel[head] == REL_CONJ) & (tree->head[head] != 0);
        tree->head[word] = moves_up ? tree->head[head] : head;
    }
}

/* UD v1 has no `obl`: "left on Monday" and "the train on Monday" are both `nmod`. */
static void split_nmod(fc_tree *tree, int32_t list) {
    EACH(word, list) {
        int32_t head = tree->head[word];
        if (is_nominal(tree, head) || !IS(tree->pos[head], VERBAL | BIT(POS_ADJ) | BIT(POS_ADV))) continue;
        if (tree->rel[word] == REL_NMOD) tree->rel[word] = REL_OBL;
        if (tree->rel[word] == REL_NMOD_UNMARKED) tree->rel[word] = REL_OBL_UNMARKED;
    }
}

static void relabel_modifiers(fc_tree *tree, int32_t list) {
    EACH(word, list) {
        int32_t head = tree->head[word];
        uint8_t rel = tree->rel[word];
        if ((rel == REL_AUX) & (tree->pos[word] == POS_PART)) { /* "a reason to go" */
            tree->rel[word] = REL_MARK;
            tree->notes[head].below &= ~BIT(REL_AUX);
            if (tree->rel[head] == REL_ACL_RELCL) tree->rel[head] = REL_ACL;
        } else if ((rel == REL_NMOD) & (word < head) &
                   !has(tree, word, BIT(REL_CASE))) { /* "oil and gas prices" */
            tree->rel[word] = REL_COMPOUND;
        } else if ((rel == REL_APPOS) & (tree->pos[word] == POS_PRON) && class_of(tree, word) == SELF) {
            tree->rel[word] = REL_NMOD_UNMARKED; /* "the house itself" */
        }
    }
}

/* "saw him leave": a small clause's subject is the object of the verb before it. */
static void raise_subjects(fc_tree *tree, int32_t list) {
    EACH(subject, list) {
        int32_t clause = tree->head[subject], verb = tree->head[clause];
        bool is_bare =
            !has(tree, clause, BIT(REL_AUX) | BIT(REL_MARK)) & !(tree->flags[clause] & FLAG_FINITE);
        if (!((tree->rel[clause] == REL_CCOMP) & is_bare & (verb < subject))) continue;
        if (tree->pos[verb] != POS_VERB || has(tree, verb, BIT(REL_OBJ))) continue;
        if (IS(tree->pos[clause], VERBAL) && !(tree->flags[clause] & FLAG_NONFINITE)) continue;
        if (has(tree, clause, BIT(REL_AUX_PASS)) && !(tree->flags[clause - 1] & FLAG_NONFINITE)) continue;
        attach(tree, subject, verb, REL_OBJ);
        tree->rel[clause] = REL_XCOMP;
    }
}

/* How well a dependent of "be" would do as the predicate; 0 for not at all. */
static int predicate_rank(const fc_tree *tree, int32_t word, bool is_spacy) {
    int32_t distance = word - tree->head[word];
    if (tree->rel[word] == OLD_ATTR) return distance > 0 ? 5 : 4;
    if (distance < 0) return 0;
    if (tree->rel[word] == OLD_PREP) return 3;
    return !is_spacy ? 0 : IS(tree->rel[word], CLAUSES) ? 2 : distance <= 2;
}

/* Links each preposition and copula to the dependent that UD puts above it. Returns whether there is a
 * copula. */
static bool link_content_words(fc_tree *tree, const int16_t lists[LIST_COUNT], bool is_spacy) {
    bool has_copula = false;
    EACH(word, lists[COMPLEMENTS]) tree->notes[tree->head[word]].link = (int16_t)word;
    EACH(word, lists[PREDICATES]) {
        int32_t head = tree->head[word], rival = tree->notes[head].link;
        bool is_double =
            (tree->rel[word] == OLD_PREP) & ((tree->rel[head] == OLD_PREP) | (tree->pos[head] == POS_ADP));
        if (!(is_double | (class_of(tree, head) == BE)) || has(tree, head, BIT(OLD_POBJ) | BIT(OLD_PCOMP)))
            continue;
        if (is_double) { /* "out of the house" */
            tree->notes[head].link = (int16_t)word;
        } else if (head && IS(tree->pos[head], VERBAL) && !has(tree, head, BIT(REL_EXPL))) {
            int rank = predicate_rank(tree, word, is_spacy);
            if (!rank || (rival && rank < predicate_rank(tree, rival, is_spacy))) continue;
            tree->notes[head].link = (int16_t)word;
            has_copula = true;
        }
    }
    tree->notes[0].link = 0;
    return has_copula;
}

/* "It is hard to say": the clause after the predicate is the real subject. */
static void extrapose(fc_tree *tree, int32_t it, int32_t predicate) {
    int32_t copula = tree->head[it];
    for (int32_t word = predicate + 1; word <= tree->count && word <= predicate + 12; word++) {
        if (!IS(tree->rel[word], CLAUSES) || (tree->head[word] != copula && tree->head[word] != predicate))
            continue;
        tree->rel[word] = REL_CSUBJ;
        tree->rel[it] = REL_EXPL;
        return;
    }
}

static void relabel_copula_subjects(fc_tree *tree, int32_t list) {
    EACH(word, list) {
        int32_t predicate = tree->notes[tree->head[word]].link;
        if (IS(tree->rel[predicate], CLAUSES))
            tree->rel[word] = REL_NSUBJ_OUTER; /* "the trouble is that she left" */
        else if ((tree->rel[predicate] == OLD_ATTR) & (class_of(tree, word) == IT))
            extrapose(tree, word, predicate);
    }
}

/* The relation of a phrase whose top word is `top`, and whose content word is `content`. */
FC_INLINE uint8_t relation_of(const fc_tree *tree, int32_t top, int32_t content, bool is_clause) {
    static const uint8_t of_preposition[2][2] = {{REL_OBL, REL_NMOD}, {REL_ADVCL, REL_ACL}};
    int32_t head = tree->head[top];
    uint8_t rel = tree->rel[top];
    if (FC_UNLIKELY(rel != OLD_PREP)) {
        if (rel < OLD_PREP) return rel;
        if (rel == OLD_NEG) return tree->pos[top] == POS_DET ? REL_DET : REL_ADVMOD;
        if (rel == OLD_ATTR)
            return has(tree, head, BIT(REL_EXPL)) && IS(tree->pos[top], NOMINAL) ? REL_NSUBJ : REL_XCOMP;
        if (rel == OLD_AGENT) return is_clause ? REL_ADVCL : REL_OBL_AGENT;
        if (rel == OLD_DATIVE) return top == content && tree->pos[top] != POS_ADP ? REL_IOBJ : REL_OBL;
        if (rel == OLD_NPADVMOD && head == top + 2 && tree->flags[top] & tree->flags[top + 1] & FLAG_NO_SPACE)
            return REL_COMPOUND; /* "adult-learned" */
        if (rel == OLD_NPADVMOD) return is_nominal(tree, head) ? REL_NMOD_UNMARKED : REL_OBL_UNMARKED;
    }
    return of_preposition[is_clause][is_nominal(tree, head)];
}

/* Turns over a chain of links: in "is in Paris", "Paris" takes the place of "is". */
FC_INLINE void promote(fc_tree *tree, int32_t top) {
    int32_t content = top, head = tree->head[top];
    bool is_clause = false;
    while (tree->notes[content].link) {
        content = tree->notes[content].link;
        is_clause |= (tree->rel[content] == OLD_PCOMP) & IS(tree->pos[content], VERBAL);
    }
    uint8_t rel = relation_of(tree, top, content, is_clause);
    for (int32_t word = top; word != content; word = tree->notes[word].link) {
        bool is_copula = IS(tree->pos[word], VERBAL) && class_of(tree, word) == BE;
        is_clause &= !is_copula || word == top;
        attach(tree, word, content, is_copula ? REL_COP : is_clause ? REL_MARK : REL_CASE);
        tree->notes[word].heir = (int16_t)content;
    }
    attach(tree, content, head, rel);
}

static void promote_content_words(fc_tree *tree) {
    int32_t count = 0, *tops = tree->above + 1;
    for (int32_t word = 1; word <= tree->count; word++) {
        bool changes = (tree->notes[word].link != 0) | (tree->rel[word] >= OLD_PREP);
        tops[count] = word;
        count += changes & (tree->notes[tree->head[word]].link != word);
    }
    for (int32_t i = 0; i < count; i++) promote(tree, tops[i]);
}

/* "Dr. Ada Lovelace": spaCy has two compounds under the last word, UD a title and a `flat` under "Ada". Only
 * a title or the class PERSON tells such a name from "Ural Mountains", which is a compound in UD too. */
static void flatten_name(fc_tree *tree, int32_t start, int32_t last) {
    bool is_person = tree->ner[last] == NER_PERSON;
    int32_t first = last;
    while (first > start && class_of(tree, first - 1) != TITLE &&
           (is_person ? tree->ner[first - 1] == NER_PERSON : tree->pos[first - 1] == POS_PROPN))
        first--;
    bool has_title = first > start && class_of(tree, first - 1) == TITLE;
    if (!is_person && !has_title) return;
    if (has_title || (first > start && tree->pos[first - 1] == POS_PROPN))
        attach(tree, first - 1, first, REL_NMOD_DESC);
    attach(tree, first, tree->head[last], tree->rel[last]);
    for (int32_t word = first + 1; word <= last; word++) {
        attach(tree, word, first, REL_FLAT);
        tree->notes[word].heir = (int16_t)first;
    }
}

FC_INLINE bool is_compound_within(const fc_tree *tree, int32_t word, int32_t last) {
    return (tree->rel[word] == REL_COMPOUND) & (tree->head[word] > word) & (tree->head[word] <= last);
}

static void flatten_names(fc_tree *tree, int32_t list) {
    int32_t start = tree->count + 1;
    EACH(word, list) {
        int32_t last = word + 1;
        if (last > start || !is_compound_within(tree, word, last) || tree->pos[last] != POS_PROPN) continue;
        for (start = word; is_compound_within(tree, start - 1, last);) start--;
        flatten_name(tree, start, last);
    }
}

void fc_to_ud(fc_tree *tree) {
    bool is_spacy = (tree->signs & (SIGN_SPACY | SIGN_UD)) == SIGN_SPACY, is_v2 = tree->signs & SIGN_V2;
    if (is_v2 && !(tree->signs & SIGN_OLD)) return;
    int16_t lists[LIST_COUNT] = {0};
    uint64_t labels = survey(tree, lists);
    if (!is_v2) rehang_conjuncts(tree, lists[COORDINATIONS], is_spacy);
    if (is_spacy) relabel_modifiers(tree, lists[MODIFIERS]);
    else if (!is_v2) split_nmod(tree, lists[MODIFIERS]);
    if (is_spacy && IS(REL_CCOMP, labels)) raise_subjects(tree, lists[SUBJECTS]);
    if (link_content_words(tree, lists, is_spacy)) relabel_copula_subjects(tree, lists[SUBJECTS]);
    promote_content_words(tree);
    if (is_spacy) flatten_names(tree, lists[COMPOUNDS]);
    /* Twice, since a preposition's heir may be the last word of a name. */
    for (int32_t word = 1, count = tree->count; word <= count; word++)
        tree->head[word] = tree->notes[tree->notes[tree->head[word]].heir].heir;
}
