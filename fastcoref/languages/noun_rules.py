"""What a language says about the meanings of its nouns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Semantic classes. A noun of those from ORGANISATION to PRODUCT may stand for a name: "the city".
UNLISTED, PERSON, ANIMAL, TIME, AMOUNT, PARTITIVE = range(6)
ORGANISATION, COUNTRY, TOWN, SITE, WORK, EVENT, PRODUCT = range(6, 13)
CONTRASTING, RESUMING = range(13, 15)  # adjectives: "the other side", "the same day"


@dataclass(frozen=True, slots=True)
class NominalRules:
    """The `RULES` of a language's `nominals` module."""

    classes: Mapping[int, frozenset[str]] = field(default_factory=dict)  # beyond those of `word_class`
    role_marker: str = ""  # the function word of "served as mayor"
