"""Classes of names, from `NER=` or `NE=` in MISC."""

NONE = 0
PERSON = 1
ORG = 2
PLACE = 3  # GPE, LOC, FAC
GROUP = 4  # NORP
DATE = 5
TIME = 6
MONEY = 7
QUANTITY = 8  # with PERCENT
NUMBER = 9  # CARDINAL, ORDINAL
OTHER = 10

# By code, a label that reads as that class.
SPELLINGS = ("O", "PERSON", "ORG", "GPE", "NORP", "DATE", "TIME", "MONEY", "QUANTITY", "CARDINAL", "MISC")
