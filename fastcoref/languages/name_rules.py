"""What a language says about the words in and around its names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# What a word is in a name. The titles come first.
(
    PLAIN,
    MISTER,
    MISTRESS,  # of a married woman, who may go by her husband's name
    MISS,
    MS,
    NOBLE,  # "Sir", "Lady"
    KIN,  # "Aunt"
    OFFICE,  # any other title: "Dr.", "Colonel", "Mayor"
    COMPANY,  # "Inc."
    GENERATION,  # "Jr.", "VIII"
    EPITHET,  # "poor" and "dear", which may stand before a person's name and are no part of it
    QUALIFIER,  # "South" and "New", which make the name of another place
    PARTICLE,  # "van" and "de", which stand in lower case inside a person's name
    GENERIC,  # "University" and "Palace", which say what sort of thing is named
) = range(14)


@dataclass(frozen=True, slots=True)
class NameRules:
    """The `RULES` of a language's `name_words` module. Forms are in lower case."""

    roles: Mapping[int, frozenset[str]] = field(default_factory=dict)
    abbreviations: Mapping[str, str] = field(default_factory=dict)  # each with the word that it stands for
