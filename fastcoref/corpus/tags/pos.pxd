# The codes of pos.py as C constants, for `from fastcoref.corpus.tags cimport pos`.

cdef extern from "words/tags.h":
    enum:
        X "POS_X", NOUN "POS_NOUN", PROPN "POS_PROPN", PRON "POS_PRON", VERB "POS_VERB", AUX "POS_AUX"
        ADJ "POS_ADJ", ADV "POS_ADV", ADP "POS_ADP", DET "POS_DET", NUM "POS_NUM", CCONJ "POS_CCONJ"
        SCONJ "POS_SCONJ", PART "POS_PART", INTJ "POS_INTJ", SYM "POS_SYM", PUNCT "POS_PUNCT"
