/* The small integers of a Batch, from fastcoref/corpus/tags/, and how CoNLL-U's strings become them. */
#ifndef FC_TAGS_H
#define FC_TAGS_H

#include "words/tag_codes.h"
#include "words/text.h"

#define FC_CODE(name, code, spelling) name = code,

enum { FC_EACH_POS(FC_CODE) };
enum { FC_EACH_NER(FC_CODE) };
enum { FC_EACH_FLAG(FC_CODE) };

enum {
    FC_EACH_REL(FC_CODE)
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
