"""Universal parts of speech."""

X = 0
NOUN = 1
PROPN = 2
PRON = 3
VERB = 4
AUX = 5
ADJ = 6
ADV = 7
ADP = 8
DET = 9
NUM = 10
CCONJ = 11
SCONJ = 12
PART = 13
INTJ = 14
SYM = 15
PUNCT = 16

SPELLINGS = tuple(name for name in dict(globals()) if name.isupper())  # by code
