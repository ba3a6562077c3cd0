# The codes of ner.py as C constants, for `from fastcoref.corpus.tags cimport ner`.

cdef extern from "words/tags.h":
    enum:
        NONE "NER_NONE", PERSON "NER_PERSON", ORG "NER_ORG", PLACE "NER_PLACE", GROUP "NER_GROUP"
        DATE "NER_DATE", TIME "NER_TIME", MONEY "NER_MONEY", QUANTITY "NER_QUANTITY", NUMBER "NER_NUMBER"
        OTHER "NER_OTHER"
