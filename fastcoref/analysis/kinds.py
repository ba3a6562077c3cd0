"""Kinds of mention."""

NOUN = 0
NAME = 1
COORDINATION = 2  # "John and Mary", with the first conjunct's head
PRONOUN = 3  # third person: what is resolved
PARTICIPANT = 4  # first or second person
OTHER_PRONOUN = 5  # "this", "someone"
CLAUSE = 6
