/* Written by setup.py from fastcoref/corpus/tags/: X(name, code, spelling) for each tag. */

#define FC_EACH_POS(X) \
    X(POS_X, 0, "X") \
    X(POS_NOUN, 1, "NOUN") \
    X(POS_PROPN, 2, "PROPN") \
    X(POS_PRON, 3, "PRON") \
    X(POS_VERB, 4, "VERB") \
    X(POS_AUX, 5, "AUX") \
    X(POS_ADJ, 6, "ADJ") \
    X(POS_ADV, 7, "ADV") \
    X(POS_ADP, 8, "ADP") \
    X(POS_DET, 9, "DET") \
    X(POS_NUM, 10, "NUM") \
    X(POS_CCONJ, 11, "CCONJ") \
    X(POS_SCONJ, 12, "SCONJ") \
    X(POS_PART, 13, "PART") \
    X(POS_INTJ, 14, "INTJ") \
    X(POS_SYM, 15, "SYM") \
    X(POS_PUNCT, 16, "PUNCT")

#define FC_EACH_REL(X) \
    X(REL_DEP, 0, "dep") \
    X(REL_ROOT, 1, "root") \
    X(REL_NSUBJ, 2, "nsubj") \
    X(REL_NSUBJ_PASS, 3, "nsubj:pass") \
    X(REL_NSUBJ_OUTER, 4, "nsubj:outer") \
    X(REL_OBJ, 5, "obj") \
    X(REL_IOBJ, 6, "iobj") \
    X(REL_OBL, 7, "obl") \
    X(REL_OBL_AGENT, 8, "obl:agent") \
    X(REL_OBL_UNMARKED, 9, "obl:unmarked") \
    X(REL_NMOD, 10, "nmod") \
    X(REL_NMOD_POSS, 11, "nmod:poss") \
    X(REL_NMOD_DESC, 12, "nmod:desc") \
    X(REL_NMOD_UNMARKED, 13, "nmod:unmarked") \
    X(REL_APPOS, 14, "appos") \
    X(REL_CONJ, 15, "conj") \
    X(REL_COMPOUND, 16, "compound") \
    X(REL_COMPOUND_PRT, 17, "compound:prt") \
    X(REL_COMPOUND_LVC, 18, "compound:lvc") \
    X(REL_FLAT, 19, "flat") \
    X(REL_EXPL, 20, "expl") \
    X(REL_VOCATIVE, 21, "vocative") \
    X(REL_DISLOCATED, 22, "dislocated") \
    X(REL_CSUBJ, 23, "csubj") \
    X(REL_CCOMP, 24, "ccomp") \
    X(REL_XCOMP, 25, "xcomp") \
    X(REL_ADVCL, 26, "advcl") \
    X(REL_ACL, 27, "acl") \
    X(REL_ACL_RELCL, 28, "acl:relcl") \
    X(REL_PARATAXIS, 29, "parataxis") \
    X(REL_ADVMOD, 30, "advmod") \
    X(REL_AMOD, 31, "amod") \
    X(REL_NUMMOD, 32, "nummod") \
    X(REL_DET, 33, "det") \
    X(REL_CASE, 34, "case") \
    X(REL_MARK, 35, "mark") \
    X(REL_AUX, 36, "aux") \
    X(REL_AUX_PASS, 37, "aux:pass") \
    X(REL_COP, 38, "cop") \
    X(REL_CC, 39, "cc") \
    X(REL_DISCOURSE, 40, "discourse") \
    X(REL_FIXED, 41, "fixed") \
    X(REL_LIST, 42, "list") \
    X(REL_ORPHAN, 43, "orphan") \
    X(REL_GOESWITH, 44, "goeswith") \
    X(REL_REPARANDUM, 45, "reparandum") \
    X(REL_PUNCT, 46, "punct")

#define FC_EACH_NER(X) \
    X(NER_NONE, 0, "O") \
    X(NER_PERSON, 1, "PERSON") \
    X(NER_ORG, 2, "ORG") \
    X(NER_PLACE, 3, "GPE") \
    X(NER_GROUP, 4, "NORP") \
    X(NER_DATE, 5, "DATE") \
    X(NER_TIME, 6, "TIME") \
    X(NER_MONEY, 7, "MONEY") \
    X(NER_QUANTITY, 8, "QUANTITY") \
    X(NER_NUMBER, 9, "CARDINAL") \
    X(NER_OTHER, 10, "MISC")

#define FC_EACH_FLAG(X) \
    X(FLAG_SINGULAR, 1, "") \
    X(FLAG_PLURAL, 2, "") \
    X(FLAG_FINITE, 4, "") \
    X(FLAG_NONFINITE, 8, "") \
    X(FLAG_PAST, 16, "") \
    X(FLAG_GERUND, 32, "") \
    X(FLAG_FIRST_PERSON, 64, "") \
    X(FLAG_SECOND_PERSON, 128, "") \
    X(FLAG_CAPITAL, 256, "") \
    X(FLAG_NO_SPACE, 512, "") \
    X(FLAG_NAME_START, 1024, "") \
    X(FLAG_EZAFE, 2048, "") \
    X(FLAG_PARAGRAPH, 4096, "") \
    X(FLAG_JOINED, 8192, "")
