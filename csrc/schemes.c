#include "schemes.h"

#include "key.h"

#define BIT(code) (1ULL << (code))
#define IS(code, set) ((set) >> (code) & 1)

#define NOMINAL (BIT(POS_NOUN) | BIT(POS_PROPN) | BIT(POS_PRON) | BIT(POS_NUM) | BIT(POS_DET) | BIT(POS_SYM) | BIT(POS_X))
#define VERBAL (BIT(POS_VERB) | BIT(POS_AUX))
#define SUBJECTS (BIT(REL_NSUBJ) | BIT(REL_NSUBJ_PASS))
#define NOUN_ROLES (SUBJECTS | BIT(REL_OBJ) | BIT(REL_OBL) | BIT(REL_NMOD) | BIT(REL_APPOS) | BIT(OLD_POBJ))
#define PREPOSITIONS (BIT(OLD_PREP) | BIT(OLD_AGENT) | BIT(OLD_DATIVE))
#define COMPLEMENTS (BIT(OLD_POBJ) | BIT(OLD_PCOMP))

/* The few English words that the rules ask about. They go by form, since many files have no lemmas. */
enum { OTHER_WORD, BE, OF, TO, IT, TITLE };

static const char *const VOCABULARY[] = {
    [OTHER_WORD] = "",
    [BE] = "be am is are was were been being 's 're 'm \xE2\x80\x99s \xE2\x80\x99re \xE2\x80\x99m s ai",
    [OF] = "of",
    [TO] = "to na ta",
    [IT] = "it",
    [TITLE] = "mr mr. mrs mrs. ms ms. miss mister madam madame sir dame lord lady dr dr. prof. professor president "
              "senator sen. rep. gov. gen. rev. captain colonel judge",
};

static uint8_t slot_of(const fc_tree *tree, uint64_t key) {
    uint8_t slot = (uint8_t)key;
    while (tree->vocabulary[slot].key && tree->vocabulary[slot].key != key) slot++;
    return slot;
}

static uint8_t class_of(const fc_tree *tree, int32_t word) {
    return tree->vocabulary[slot_of(tree, tree->key[word])].word_class;
}

void fc_init_tree(fc_tree *tree) {
    for (uint8_t word_class = BE; word_class <= TITLE; word_class++) {
        const uint8_t *forms = (const uint8_t *)VOCABULARY[word_class];
        for (fc_text rest = {forms, forms + strlen(VOCABULARY[word_class])}; fc_length(rest);) {
            fc_text form = fc_take_until(&rest, ' ');
            uint64_t key = fc_key(form.start, fc_length(form));
            uint8_t slot = slot_of(tree, key);
            tree->vocabulary[slot].key = key;
            tree->vocabulary[slot].word_class = word_class;
        }
    }
}

/* By pointer doubling: a few passes with no branch beat a walk up from each word. */
int32_t fc_find_cycle(fc_tree *tree) {
    int32_t *above = tree->link, count = tree->count, word = 1;
    memcpy(above, tree->head, (size_t)(count + 1) * sizeof *above);
    for (int32_t reach = 1; reach <= count + 1; reach *= 3) {
        int32_t unrooted = 0;
        for (int32_t i = 1; i <= count; i++) unrooted |= above[i] = above[above[above[i]]];
        if (!unrooted) return 0;
    }
    while (!above[word]) word++;
    return above[word];
}

/* Lists in `chosen` the words with one of the labels. A test inside each rule's loop would be mispredicted. */
static int32_t choose(fc_tree *tree, uint64_t labels) {
    int32_t chosen = 0;
    for (int32_t i = 1, count = tree->count; i <= count; i++) {
        tree->chosen[chosen] = i;
        chosen += IS(tree->rel[i], labels);
    }
    return chosen;
}

#define EACH(word, tree, labels) \
    for (int32_t n_ = choose(tree, labels), i_ = 0, word; i_ < n_ && (word = (tree)->chosen[i_]); i_++)

static void attach(fc_tree *tree, int32_t word, int32_t head, uint8_t rel) {
    tree->head[word] = head;
    tree->rel[word] = rel;
}

/* Fills `below`, clears `link` and `heir`, and returns the labels of the whole sentence. */
static uint64_t survey(fc_tree *tree) {
    uint64_t labels = 0;
    int32_t count = tree->count;
    for (int32_t i = 0; i <= count; i++) tree->below[i] = 0, tree->link[i] = 0, tree->heir[i] = i;
    for (int32_t i = 1; i <= count; i++) {
        tree->below[tree->head[i]] |= BIT(tree->rel[i]);
        labels |= BIT(tree->rel[i]);
    }
    return labels;
}

static void hand_over(fc_tree *tree) {
    for (int32_t i = 1, count = tree->count; i <= count; i++) tree->head[i] = tree->heir[tree->head[i]];
}

#include "schemes_spacy.h"

/* "apples and pears": "and" moves from the conjunct before it to the one after. */
static void move_conjunctions(fc_tree *tree) {
    int32_t *next_conjunct = tree->link;
    memset(next_conjunct, 0, (size_t)(tree->count + 1) * sizeof *next_conjunct);
    for (int32_t i = choose(tree, BIT(REL_CC) | BIT(REL_CONJ)); i--;) {
        int32_t word = tree->chosen[i], head = tree->head[word];
        if (word < head) continue;
        if (tree->rel[word] == REL_CONJ)
            next_conjunct[head] = word;
        else if (next_conjunct[head])
            tree->head[word] = next_conjunct[head];
    }
}

/* UD v1 has no `obl`: "left on Monday" and "the train on Monday" are both `nmod`. */
static void split_nmod(fc_tree *tree) {
    EACH(word, tree, BIT(REL_NMOD) | BIT(REL_NMOD_UNMARKED)) {
        int32_t head = tree->head[word];
        bool is_clause = IS(tree->pos[head], VERBAL | BIT(POS_ADV)) ||
                         (tree->pos[head] == POS_ADJ && !IS(tree->rel[head], NOUN_ROLES));
        if (is_clause) tree->rel[word] = tree->rel[word] == REL_NMOD ? REL_OBL : REL_OBL_UNMARKED;
    }
}

void fc_to_ud(fc_tree *tree) {
    const uint64_t old_labels = ~(BIT(OLD_PREP) - 1);
    bool is_spacy = (tree->signs & (SIGN_SPACY | SIGN_UD)) == SIGN_SPACY, is_v2 = tree->signs & SIGN_V2;
    if (is_v2 && !(tree->signs & SIGN_SPACY) && !choose(tree, old_labels)) return;
    uint64_t labels = survey(tree);
    if (is_spacy) reshape_spacy(tree, labels);
    else if (!is_v2) split_nmod(tree);
    promote_content_words(tree, is_spacy);
    if (!is_v2 && IS(REL_CONJ, labels)) {
        move_conjunctions(tree);
        /* spaCy chains each conjunct to the one before; UD hangs them all on the first. */
        if (is_spacy) EACH(word, tree, BIT(REL_CONJ)) {
            int32_t head = tree->head[word];
            if (head < word && tree->rel[head] == REL_CONJ) tree->head[word] = tree->head[head];
        }
    }
}

void fc_store_arcs(const fc_tree *tree, int32_t row, int32_t *head, uint8_t *rel) {
    for (int32_t i = 0, count = tree->count; i < count; i++) {
        int32_t is_root = -(tree->head[i + 1] == 0);
        uint8_t label = tree->rel[i + 1] * (tree->rel[i + 1] != REL_ROOT); /* REL_DEP is 0 */
        head[i] = (row + tree->head[i + 1] - 1) | is_root;
        rel[i] = (uint8_t)((label & ~is_root) | (REL_ROOT & is_root));
    }
}
