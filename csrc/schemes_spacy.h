/* The rules of schemes.c for trees in which prepositions and copulas are heads. */

/* "Dr. Ada Lovelace": spaCy has two compounds under the last word, UD a title and a `flat` under "Ada". */
static bool flatten_name(fc_tree *tree, int32_t start, int32_t last) {
    int32_t first = last;
    if (tree->ner[last] == NER_PERSON) {
        while (first > start && tree->ner[first - 1] == NER_PERSON && class_of(tree, first - 1) != TITLE) first--;
    } else {
        while (first > start && class_of(tree, first - 1) != TITLE && tree->pos[first - 1] == POS_PROPN) first--;
        if (first == start || class_of(tree, first - 1) != TITLE) return false;
    }
    if (first > start && (tree->pos[first - 1] == POS_PROPN || class_of(tree, first - 1) == TITLE))
        attach(tree, first - 1, first, REL_NMOD_DESC);
    if (first == last) return false;
    attach(tree, first, tree->head[last], tree->rel[last]);
    for (int32_t word = first + 1; word <= last; word++) {
        attach(tree, word, first, REL_FLAT);
        tree->heir[word] = first;
    }
    return true;
}

static void flatten_names(fc_tree *tree) {
    bool has_moved = false;
    for (int32_t i = choose(tree, BIT(REL_COMPOUND)), start = tree->count + 1; i--;) {
        int32_t last = tree->chosen[i] + 1;
        if (last > start || tree->head[last - 1] != last || tree->pos[last] != POS_PROPN) continue;
        /* The run of compounds that ends at `last`, all of them inside its phrase. */
        start = last - 1;
        while (tree->rel[start - 1] == REL_COMPOUND && tree->head[start - 1] >= start && tree->head[start - 1] <= last)
            start--;
        has_moved |= flatten_name(tree, start, last);
    }
    if (!has_moved) return;
    hand_over(tree);
    survey(tree);
}

/* "saw him leave": a small clause's subject is the object of the verb before it. */
static bool is_small_clause(const fc_tree *tree, int32_t subject, int32_t clause) {
    const uint64_t full = BIT(REL_AUX) | BIT(REL_MARK);
    int32_t verb = tree->head[clause];
    if (tree->rel[clause] != REL_CCOMP || tree->pos[verb] != POS_VERB || subject < verb) return false;
    if (tree->below[clause] & full || IS(REL_OBJ, tree->below[verb])) return false;
    if (IS(REL_AUX_PASS, tree->below[clause]) && !(tree->flags[clause - 1] & FLAG_NONFINITE)) return false;
    return IS(tree->pos[clause], VERBAL) ? tree->flags[clause] & FLAG_NONFINITE : true;
}

/* The labels that spaCy shares with UD and uses in another way. */
static void reshape_spacy(fc_tree *tree, uint64_t labels) {
    if (IS(REL_COMPOUND, labels)) flatten_names(tree);
    EACH(word, tree, BIT(REL_NMOD) | BIT(REL_AUX)) {
        if (tree->rel[word] == REL_NMOD) {
            if (word < tree->head[word] && !IS(REL_CASE, tree->below[word])) tree->rel[word] = REL_COMPOUND;
        } else if (tree->pos[word] != POS_AUX && class_of(tree, word) == TO) {
            tree->rel[word] = REL_MARK;
            tree->below[tree->head[word]] &= ~BIT(REL_AUX);
        }
    }
    if (IS(REL_CCOMP, labels)) EACH(word, tree, SUBJECTS) {
        int32_t clause = tree->head[word];
        if (!is_small_clause(tree, word, clause)) continue;
        attach(tree, word, tree->head[clause], REL_OBJ);
        tree->rel[clause] = REL_XCOMP;
    }
}

static bool is_copula(const fc_tree *tree, int32_t word) {
    return IS(tree->pos[word], VERBAL) && class_of(tree, word) == BE && !IS(REL_EXPL, tree->below[word]);
}

/* How well a dependent of "be" would do as the predicate; 0 for not at all. */
static int predicate_rank(const fc_tree *tree, int32_t word) {
    bool follows = word > tree->head[word];
    switch (tree->rel[word]) {
    case OLD_ATTR: return follows ? 5 : 4;
    case OLD_PREP: return follows ? 3 : 0;
    case REL_CCOMP:
    case REL_XCOMP: return follows ? 2 : 0;
    default: return follows && word <= tree->head[word] + 2;
    }
}

/* Sets `link` of each preposition and copula to the dependent that UD puts above it. */
static void link_content_words(fc_tree *tree, bool is_spacy) {
    const uint64_t other_predicates = BIT(REL_CCOMP) | BIT(REL_XCOMP) | BIT(REL_ADVMOD);
    EACH(word, tree, COMPLEMENTS | BIT(OLD_PREP) | BIT(OLD_ATTR) | (is_spacy ? other_predicates : 0)) {
        int32_t head = tree->head[word], rival = tree->link[head];
        uint8_t rel = tree->rel[word];
        if (!head) continue;
        if (IS(rel, COMPLEMENTS)) {
            if (!rival) tree->link[head] = word;
        } else if (tree->pos[head] == POS_ADP) { /* "out of the house" */
            if (rel == OLD_PREP && !rival && !(tree->below[head] & COMPLEMENTS)) tree->link[head] = word;
        } else if (is_copula(tree, head) && !(tree->below[head] & COMPLEMENTS)) {
            if (predicate_rank(tree, word) > (rival ? predicate_rank(tree, rival) : 0)) tree->link[head] = word;
        }
    }
}

/* The relation of a phrase whose top word has an OLD_ label, and whose content word is `content`. */
static uint8_t relation_of(const fc_tree *tree, int32_t top, int32_t content, bool is_clause) {
    int32_t head = tree->head[top];
    bool in_noun_phrase = IS(tree->pos[head], NOMINAL) ||
                          (tree->pos[head] == POS_ADJ && IS(tree->rel[head], NOUN_ROLES) && class_of(tree, top) == OF);
    switch (tree->rel[top]) {
    case OLD_NEG: return tree->pos[top] == POS_DET ? REL_DET : REL_ADVMOD;
    case OLD_NPADVMOD: return in_noun_phrase ? REL_NMOD_UNMARKED : REL_OBL_UNMARKED;
    case OLD_ATTR: return IS(REL_EXPL, tree->below[head]) ? REL_NSUBJ : REL_XCOMP;
    case OLD_AGENT: return is_clause ? REL_ADVCL : REL_OBL_AGENT;
    case OLD_DATIVE: return top == content && tree->pos[top] != POS_ADP ? REL_IOBJ : REL_OBL;
    default:
        if (is_clause) return in_noun_phrase ? REL_ACL : REL_ADVCL;
        return in_noun_phrase ? REL_NMOD : REL_OBL;
    }
}

/* Turns over a chain of links: in "is in Paris", "Paris" takes the place of "is", with a `cop` and a `case`. */
static void promote(fc_tree *tree, int32_t top) {
    int32_t content = top, head = tree->head[top];
    bool is_clause = false;
    while (tree->link[content]) {
        content = tree->link[content];
        is_clause |= tree->rel[content] == OLD_PCOMP && IS(tree->pos[content], VERBAL);
    }
    uint8_t rel = tree->rel[top] >= OLD_PREP ? relation_of(tree, top, content, is_clause) : tree->rel[top];
    for (int32_t word = top, next; word != content; word = next) {
        next = tree->link[word];
        is_clause &= !(word != top && IS(tree->pos[word], VERBAL));
        bool is_cop = !IS(tree->rel[next], COMPLEMENTS) && tree->pos[word] != POS_ADP;
        attach(tree, word, content, is_cop ? REL_COP : is_clause ? REL_MARK : REL_CASE);
        tree->heir[word] = content;
    }
    attach(tree, content, head, rel);
}

/* The subject of "be", which is about to become a copula. */
static void relabel_subject(fc_tree *tree, int32_t subject) {
    int32_t predicate = tree->link[tree->head[subject]];
    if (IS(tree->rel[predicate], BIT(REL_CCOMP) | BIT(REL_XCOMP))) /* "the trouble is that she left" */
        tree->rel[subject] = REL_NSUBJ_OUTER;
}

static void promote_content_words(fc_tree *tree, bool is_spacy) {
    int32_t tops = 0;
    link_content_words(tree, is_spacy);
    EACH(word, tree, BIT(REL_NSUBJ)) relabel_subject(tree, word);
    for (int32_t word = 1, count = tree->count; word <= count; word++) {
        tree->chosen[tops] = word;
        tops += ((tree->link[word] != 0) | (tree->rel[word] >= OLD_PREP)) & (tree->link[tree->head[word]] != word);
    }
    for (int32_t i = 0; i < tops; i++) promote(tree, tree->chosen[i]);
    hand_over(tree);
}
