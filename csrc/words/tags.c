#include "words/tags.h"

typedef struct {
    const char *name;
    uint16_t value, flags;
} entry;

#define FIND(table, text) find(table, sizeof table / sizeof *table, text)

/* The parser remembers the answers, so a plain search is fast enough. */
static const entry *find(const entry *table, size_t count, fc_text text) {
    for (size_t i = 0; i < count && fc_length(text); i++)
        if (*text.start == (uint8_t)*table[i].name && fc_equals(text, table[i].name)) return &table[i];
    return NULL;
}

#define SPELLED(name, code, spelling) {spelling, name},

static const entry UNIVERSAL[] = {
    FC_EACH_POS(SPELLED)
    /* UD v1, the tag set before it, and spaCy. */
    {"CONJ", POS_CCONJ}, {"PRT", POS_PART}, {"SPACE", POS_X},
};

static const entry PENN[] = {
    {"NN", POS_NOUN, FLAG_SINGULAR}, {"NNS", POS_NOUN, FLAG_PLURAL},
    {"NNP", POS_PROPN, FLAG_SINGULAR}, {"NNPS", POS_PROPN, FLAG_PLURAL},
    {"VB", POS_VERB, FLAG_NONFINITE}, {"VBP", POS_VERB, FLAG_FINITE}, {"MD", POS_AUX, FLAG_FINITE},
    {"VBZ", POS_VERB, FLAG_FINITE | FLAG_SINGULAR}, {"VBD", POS_VERB, FLAG_FINITE | FLAG_PAST},
    {"VBG", POS_VERB, FLAG_NONFINITE | FLAG_GERUND}, {"VBN", POS_VERB, FLAG_NONFINITE | FLAG_PAST},
    {"PRP", POS_PRON}, {"PRP$", POS_PRON}, {"WP", POS_PRON}, {"WP$", POS_PRON}, {"EX", POS_PRON},
    {"DT", POS_DET}, {"PDT", POS_DET}, {"WDT", POS_DET}, {"CD", POS_NUM}, {"CC", POS_CCONJ},
    {"JJ", POS_ADJ}, {"JJR", POS_ADJ}, {"JJS", POS_ADJ}, {"AFX", POS_ADJ},
    {"RB", POS_ADV}, {"RBR", POS_ADV}, {"RBS", POS_ADV}, {"WRB", POS_ADV},
    {"IN", POS_ADP}, {"RP", POS_ADP}, {"TO", POS_PART}, {"POS", POS_PART}, {"UH", POS_INTJ},
    {"$", POS_SYM}, {"#", POS_SYM}, {"SYM", POS_SYM},
    {"FW", POS_X}, {"LS", POS_X}, {"ADD", POS_X}, {"GW", POS_X}, {"XX", POS_X}, {"_SP", POS_X},
    {".", POS_PUNCT}, {",", POS_PUNCT}, {":", POS_PUNCT}, {"``", POS_PUNCT}, {"''", POS_PUNCT},
    {"(", POS_PUNCT}, {")", POS_PUNCT}, {"-LRB-", POS_PUNCT}, {"-RRB-", POS_PUNCT},
    {"HYPH", POS_PUNCT}, {"NFP", POS_PUNCT},
};

static uint16_t read_features(fc_text feats) {
    uint16_t flags = 0;
    bool is_participle = false, is_present = false;
    while (fc_length(feats)) {
        fc_text item = fc_take_until(&feats, '|');
        if (fc_take(&item, "Number=")) {
            if (fc_equals(item, "Sing")) flags |= FLAG_SINGULAR;
            if (fc_equals(item, "Plur") || fc_equals(item, "Ptan")) flags |= FLAG_PLURAL;
        } else if (fc_take(&item, "VerbForm=")) {
            flags |= fc_equals(item, "Fin") ? FLAG_FINITE : FLAG_NONFINITE;
            if (fc_equals(item, "Ger")) flags |= FLAG_GERUND;
            is_participle = fc_equals(item, "Part");
        } else if (fc_take(&item, "Tense=")) {
            if (fc_equals(item, "Past")) flags |= FLAG_PAST;
            is_present = fc_equals(item, "Pres");
        } else if (fc_take(&item, "Person=")) {
            if (fc_equals(item, "1")) flags |= FLAG_FIRST_PERSON;
            if (fc_equals(item, "2")) flags |= FLAG_SECOND_PERSON;
        } else if (fc_take(&item, "Mood=")) {
            flags |= FLAG_FINITE;
        }
    }
    if (flags & FLAG_FINITE) flags &= ~FLAG_NONFINITE;
    return is_participle && is_present ? flags | FLAG_GERUND : flags;
}

fc_tags fc_read_tags(fc_text upos, fc_text xpos, fc_text feats) {
    const uint16_t number = FLAG_SINGULAR | FLAG_PLURAL, verb_form = FLAG_FINITE | FLAG_NONFINITE;
    const entry *universal = FIND(UNIVERSAL, upos), *penn = FIND(PENN, xpos);
    fc_tags tags = {read_features(feats), POS_X, FC_UNTAGGED};
    if (!penn && !universal) penn = FIND(PENN, upos); /* CoNLL-X has Penn tags in either column. */
    if (penn) {
        if (!(tags.flags & number)) tags.flags |= penn->flags & number;
        if (!(tags.flags & verb_form)) tags.flags |= penn->flags & ~number;
        tags.pos = (uint8_t)penn->value;
        tags.source = FC_FROM_PENN;
    }
    if (universal) {
        tags.pos = (uint8_t)universal->value;
        tags.source = FC_FROM_UPOS;
    }
    return tags;
}

#define UD(rel) (REL_##rel | SIGN_UD)
#define V2(rel) (REL_##rel | SIGN_UD | SIGN_V2)
#define SPACY(code) (code | SIGN_SPACY)

static const entry LABELS[] = {
    /* UD and spaCy both. */
    {"acl", REL_ACL},
    {"advcl", REL_ADVCL},
    {"advmod", REL_ADVMOD},
    {"amod", REL_AMOD},
    {"appos", REL_APPOS},
    {"aux", REL_AUX},
    {"case", REL_CASE},
    {"cc", REL_CC},
    {"ccomp", REL_CCOMP},
    {"compound", REL_COMPOUND},
    {"conj", REL_CONJ},
    {"csubj", REL_CSUBJ},
    {"dep", REL_DEP},
    {"det", REL_DET},
    {"expl", REL_EXPL},
    {"mark", REL_MARK},
    {"nmod", REL_NMOD},
    {"nsubj", REL_NSUBJ},
    {"nummod", REL_NUMMOD},
    {"parataxis", REL_PARATAXIS},
    {"punct", REL_PUNCT},
    {"root", REL_ROOT},
    {"xcomp", REL_XCOMP},
    /* UD v1 and v2. */
    {"acl:relcl", UD(ACL_RELCL)},
    {"compound:lvc", UD(COMPOUND_LVC)},
    {"compound:prt", UD(COMPOUND_PRT)},
    {"cop", UD(COP)},
    {"discourse", UD(DISCOURSE)},
    {"dislocated", UD(DISLOCATED)},
    {"goeswith", UD(GOESWITH)},
    {"iobj", UD(IOBJ)},
    {"list", UD(LIST)},
    {"nmod:poss", UD(NMOD_POSS)},
    {"det:poss", UD(NMOD_POSS)},
    {"nmod:desc", UD(NMOD_DESC)},
    {"nmod:unmarked", UD(NMOD_UNMARKED)},
    {"nmod:npmod", UD(NMOD_UNMARKED)},
    {"nmod:tmod", UD(NMOD_UNMARKED)},
    {"nsubj:outer", UD(NSUBJ_OUTER)},
    {"reparandum", UD(REPARANDUM)},
    {"vocative", UD(VOCATIVE)},
    /* UD v2. */
    {"aux:pass", V2(AUX_PASS)},
    {"clf", V2(DEP)},
    {"fixed", V2(FIXED)},
    {"flat", V2(FLAT)},
    {"nsubj:pass", V2(NSUBJ_PASS)},
    {"obj", V2(OBJ)},
    {"obl", V2(OBL)},
    {"obl:agent", V2(OBL_AGENT)},
    {"obl:unmarked", V2(OBL_UNMARKED)},
    {"obl:npmod", V2(OBL_UNMARKED)},
    {"obl:tmod", V2(OBL_UNMARKED)},
    {"orphan", V2(ORPHAN)},
    /* UD v1. */
    {"foreign", UD(FLAT)},
    {"mwe", UD(FIXED)},
    {"name", UD(FLAT)},
    {"nmod:agent", UD(OBL_AGENT)},
    {"remnant", UD(ORPHAN)},
    /* UD v1 and spaCy both. */
    {"auxpass", REL_AUX_PASS},
    {"csubjpass", REL_CSUBJ},
    {"dobj", REL_OBJ},
    {"neg", OLD_NEG},
    {"nsubjpass", REL_NSUBJ_PASS},
    /* spaCy. */
    {"ROOT", SPACY(REL_ROOT)},
    {"acomp", SPACY(OLD_ATTR)},
    {"agent", SPACY(OLD_AGENT)},
    {"attr", SPACY(OLD_ATTR)},
    {"dative", SPACY(OLD_DATIVE)},
    {"intj", SPACY(REL_DISCOURSE)},
    {"meta", SPACY(REL_DEP)},
    {"npadvmod", SPACY(OLD_NPADVMOD)},
    {"oprd", SPACY(REL_XCOMP)},
    {"pcomp", SPACY(OLD_PCOMP)},
    {"pobj", SPACY(OLD_POBJ)},
    {"poss", SPACY(REL_NMOD_POSS)},
    {"preconj", SPACY(REL_CC)},
    {"predet", SPACY(REL_DET)},
    {"prep", SPACY(OLD_PREP)},
    {"prt", SPACY(REL_COMPOUND_PRT)},
    {"quantmod", SPACY(REL_ADVMOD)},
    {"relcl", SPACY(REL_ACL_RELCL)},
    /* Stanford's basic dependencies, the usual labels of English CoNLL-X, share the rest with spaCy. */
    {"complm", REL_MARK},
    {"infmod", REL_ACL},
    {"nn", REL_COMPOUND},
    {"num", REL_NUMMOD},
    {"number", REL_COMPOUND},
    {"partmod", REL_ACL},
    {"possessive", REL_CASE},
    {"purpcl", REL_ADVCL},
    {"rcmod", REL_ACL_RELCL},
    {"tmod", OLD_NPADVMOD},
    {"vmod", REL_ACL},
};

uint16_t fc_read_label(fc_text deprel) {
    const entry *exact = FIND(LABELS, deprel);
    const entry *found = exact ? exact : FIND(LABELS, fc_take_until(&deprel, ':'));
    if (!found) return REL_DEP | SIGN_UNKNOWN;
    /* Only UD has subtypes. */
    return found->value | (exact ? 0 : SIGN_UD) | ((uint8_t)found->value >= OLD_PREP ? SIGN_OLD : 0);
}

static const entry NAME_CLASSES[] = {
    FC_EACH_NER(SPELLED)
    /* Other tag sets. */
    {"PER", NER_PERSON}, {"pers", NER_PERSON}, {"org", NER_ORG}, {"ORGANIZATION", NER_ORG},
    {"LOC", NER_PLACE}, {"loc", NER_PLACE}, {"LOCATION", NER_PLACE}, {"FAC", NER_PLACE}, {"fac", NER_PLACE},
    {"DAT", NER_DATE}, {"TIM", NER_TIME}, {"MON", NER_MONEY}, {"PERCENT", NER_QUANTITY},
    {"PCT", NER_QUANTITY}, {"ORDINAL", NER_NUMBER}, {"NUMBER", NER_NUMBER}, {"_", NER_NONE},
};

uint8_t fc_read_name_class(fc_text label) {
    const entry *found = FIND(NAME_CLASSES, label);
    return found ? (uint8_t)found->value : fc_length(label) ? NER_OTHER : NER_NONE;
}
