"""Bits for what a word's FEATS say. Only a language with no package of its own reads them."""

MASCULINE = 1 << 0  # Gender=Com sets this and the next
FEMININE = 1 << 1
NEUTER = 1 << 2
SINGULAR = 1 << 3
PLURAL = 1 << 4
AGREEMENT = (1 << 5) - 1  # the five above

OWNER_SHIFT = 5  # Gender[psor] and Number[psor] are the same five bits, moved up by this

FIRST_PERSON = 1 << 10
SECOND_PERSON = 1 << 11
THIRD_PERSON = 1 << 12

# PronType
PERSONAL = 1 << 13
RELATIVE = 1 << 14
DEMONSTRATIVE = 1 << 15
QUANTIFYING = 1 << 16  # total, negative or indefinite
OTHER_TYPE = 1 << 17

POSSESSIVE = 1 << 18
REFLEXIVE = 1 << 19
DEFINITE = 1 << 20
INDEFINITE = 1 << 21
NEGATIVE = 1 << 22  # Polarity=Neg
HUMAN = 1 << 23  # Animacy=Hum or Anim
