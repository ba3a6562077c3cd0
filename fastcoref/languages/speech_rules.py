"""What finding quotations and their speakers needs of a language: the `RULES` of its `speech` module."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SpeechRules:
    verbs: frozenset[str] = frozenset()  # beside a quotation they report it, as the class SPEECH does
    addresses: frozenset[str] = frozenset()  # nouns by which a hearer is called: "sir"
    single_marks: frozenset[str] = frozenset("'‘’`")  # they may be apostrophes too
    dashes: frozenset[str] = frozenset("—―–") | {"--"}  # they may open a line of dialogue
    stops: frozenset[str] = frozenset(".?!…") | {"..."}
    colon_opens: bool = False  # whether speech needs no marks after a verb of saying and a colon
