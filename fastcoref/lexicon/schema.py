"""The tables that `count` makes, and their columns."""

from dataclasses import dataclass

from fastcoref.corpus.keys import key_of
from fastcoref.languages.language import GENDERS

PATTERNS = ("reflexive", "possessive", "nominative", "predicate", "designator")
REFLEXIVE, POSSESSIVE, NOMINATIVE, PREDICATE, DESIGNATOR = range(5)
SURFACE = 5  # added to a pattern, it gives the source of that pattern's matches in plain text
SOURCES = PATTERNS + tuple(f"surface-{pattern}" for pattern in PATTERNS)
PARSED_COLUMNS = len(PATTERNS) * len(GENDERS)
KINDS = ("common", "name")

FILLER_KINDS = (*GENDERS, "participant", "demonstrative", "noun", "name")
PARTICIPANT, DEMONSTRATIVE, NOUN, NAME = range(4, 8)
AGREE, DISAGREE = range(2)
# The key under which the fillers table holds its number of pairs, which pruning must not change.
ALL_FILLERS = key_of("<all> <fillers>")


@dataclass(frozen=True, slots=True)
class TableSchema:
    columns: tuple[str, ...]
    spelled: bool = True  # whether a key's text is kept


NOUN_TABLES = {
    "gender": TableSchema(tuple(f"{source}:{gender}" for source in SOURCES for gender in GENDERS)),
    "given-names": TableSchema(GENDERS),
    "last-words": TableSchema(GENDERS),
    # The part of `gender` whose kind is known. Surface, imported and version 0.1's counts have none.
    "kinds": TableSchema(
        tuple(f"{kind}:{pattern}:{gender}" for kind in KINDS for pattern in PATTERNS for gender in GENDERS)
    ),
}
CONTEXT_TABLES = {
    "slots": TableSchema(FILLER_KINDS),
    "fillers": TableSchema(("count",), spelled=False),
    "paths": TableSchema(("agree", "disagree")),
}
# What the gender estimator starts from. A recipe makes these, not `count`.
PRIOR_TABLES = {
    "word-gender": TableSchema(tuple(f"{use}:{gender}" for use in ("noun", "name") for gender in GENDERS)),
    "sexed-nouns": TableSchema(GENDERS[:2]),
}
LAYOUTS = NOUN_TABLES | CONTEXT_TABLES | PRIOR_TABLES
