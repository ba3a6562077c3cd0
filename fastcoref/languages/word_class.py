"""Bits for the classes of words that a language may list. A word can be in several."""

# Nouns and titles
MALE = 1 << 0  # only men, by meaning and not by stereotype
FEMALE = 1 << 1
PERSON = 1 << 2  # a person of either gender
COLLECTIVE = 1 << 3  # singular, yet may be "they"
ANIMAL = 1 << 4
TIME = 1 << 5  # units of time
DATE = 1 << 6
MONEY = 1 << 7
MEASURE = 1 << 8
PARTITIVE = 1 << 9  # "a lot of"

# Determiners and pronouns that are not resolved
DEFINITE = 1 << 10
INDEFINITE = 1 << 11
DEMONSTRATIVE = 1 << 12
QUANTIFIER = 1 << 13
RELATIVE = 1 << 14
PLURAL_WORD = 1 << 15  # plural with no ending to show it
SINGULAR_VERB = 1 << 16
PLURAL_VERB = 1 << 17
NEGATION = 1 << 18

# Predicates
SPEECH = 1 << 19
THOUGHT = 1 << 20
RAISING = 1 << 21  # "it seems that"
EVALUATIVE = 1 << 22  # "it is hard to"
WEATHER = 1 << 23  # and the time of day

# Punctuation
OPEN_QUOTE = 1 << 24
CLOSE_QUOTE = 1 << 25  # a straight quotation mark is both
OPEN_BRACKET = 1 << 26
CLOSE_BRACKET = 1 << 27
COMMA = 1 << 28
QUESTION = 1 << 29

TITLE = 1 << 30  # stands before a name and is no part of it; the gendered ones are `Language.titles`
NAME_SUFFIX = 1 << 31  # ends a name, even after a comma: "Inc.", "Jr."
