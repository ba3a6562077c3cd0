/* The small integers of a Batch, as in fastcoref/corpus/tags/, and how CoNLL-U's strings become them. */
#ifndef FC_TAGS_H
#define FC_TAGS_H

#include "conllu/lines.h"

enum {
    POS_X, POS_NOUN, POS_PROPN, POS_PRON, POS_VERB, POS_AUX, POS_ADJ, POS_ADV, POS_ADP, POS_DET, POS_NUM,
    POS_CCONJ, POS_SCONJ, POS_PART, POS_INTJ, POS_SYM, POS_PUNCT,
};

enum {
    NER_NONE, NER_PERSON, NER_ORG, NER_PLACE, NER_GROUP, NER_DATE, NER_TIME, NER_MONEY, NER_QUANTITY,
    NER_NUMBER, NER_OTHER,
};

enum {
    FLAG_SINGULAR = 1 << 0, FLAG_PLURAL = 1 << 1, FLAG_FINITE = 1 << 2, FLAG_NONFINITE = 1 << 3,
    FLAG_PAST = 1 << 4, FLAG_GERUND = 1 << 5, FLAG_FIRST_PERSON = 1 << 6, FLAG_SECOND_PERSON = 1 << 7,
    FLAG_CAPITAL = 1 << 8, FLAG_NO_SPACE = 1 << 9, FLAG_NAME_START = 1 << 10, FLAG_EZAFE = 1 << 11,
    FLAG_PARAGRAPH = 1 << 12, FLAG_JOINED = 1 << 13,
};

enum {
    REL_DEP, REL_ROOT, REL_NSUBJ, REL_NSUBJ_PASS, REL_NSUBJ_OUTER, REL_OBJ, REL_IOBJ, REL_OBL, REL_OBL_AGENT,
    REL_OBL_UNMARKED, REL_NMOD, REL_NMOD_POSS, REL_NMOD_DESC, REL_NMOD_UNMARKED, REL_APPOS, REL_CONJ,
    REL_COMPOUND, REL_COMPOUND_PRT, REL_COMPOUND_LVC, REL_FLAT, REL_EXPL, REL_VOCATIVE, REL_DISLOCATED,
    REL_CSUBJ, REL_CCOMP, REL_XCOMP, REL_ADVCL, REL_ACL, REL_ACL_RELCL, REL_PARATAXIS, REL_ADVMOD, REL_AMOD,
    REL_NUMMOD, REL_DET, REL_CASE, REL_MARK, REL_AUX, REL_AUX_PASS, REL_COP, REL_CC, REL_DISCOURSE, REL_FIXED,
    REL_LIST, REL_ORPHAN, REL_GOESWITH, REL_REPARANDUM, REL_PUNCT,
    /* Labels of other schemes that need the tree to become a relation. None is left after `fc_to_ud`. */
    OLD_PREP, OLD_AGENT, OLD_DATIVE, OLD_POBJ, OLD_PCOMP, OLD_ATTR, OLD_NPADVMOD, OLD_NEG,
};

/* What a label says of its sentence's scheme. Most labels are shared and say nothing. */
enum {
    SIGN_UD = 1 << 8,      /* not spaCy's English */
    SIGN_V2 = 1 << 9,      /* UD v2, and not v1 */
    SIGN_SPACY = 1 << 10,  /* spaCy's English, unless another label denies it */
    SIGN_OLD = 1 << 11,    /* an OLD_ label */
    SIGN_UNKNOWN = 1 << 12 /* in no scheme that we know */
};

typedef enum { FC_FROM_UPOS, FC_FROM_PENN, FC_UNTAGGED } fc_tag_source;

typedef struct {
    uint16_t flags;
    uint8_t pos;
    uint8_t source; /* of `pos` */
} fc_tags;

fc_tags fc_read_tags(fc_text upos, fc_text xpos, fc_text feats);

/* A REL_ or OLD_ code in the low byte, with SIGN_ bits above it. */
uint16_t fc_read_label(fc_text deprel);

/* The NER_ class of a label such as "GPE", with no "B-" before it. */
uint8_t fc_read_name_class(fc_text label);

#endif
