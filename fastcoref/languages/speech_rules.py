"""What finding quotations and their speakers needs of a language: the `RULES` of its `speech` module."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SpeechRules:
    verbs: frozenset[str] = frozenset()  # beside a quotation they report it, as the class SPEECH does
    replying_verbs: frozenset[str] = frozenset()  # these do too, and show a change of speaker
    continuing_verbs: frozenset[str] = frozenset()  # or that the same one goes on
    thinking_verbs: frozenset[str] = frozenset()  # or that nobody is addressed

    # Nouns by which an addressee is called.
    addresses: frozenset[str] = frozenset()  # "my friend"
    polite_addresses: frozenset[str] = frozenset()  # "sir"
    elder_addresses: frozenset[str] = frozenset()  # "mother"
    younger_addresses: frozenset[str] = frozenset()  # "child"
    oaths: frozenset[str] = frozenset()  # names that are called out to nobody: "Heavens!"

    single_marks: frozenset[str] = frozenset("'‘’`")  # they may be apostrophes too
    dashes: frozenset[str] = frozenset("—―–") | {"--"}  # they may open a line of dialogue
    stops: frozenset[str] = frozenset(".?!…") | {"..."}
    colon_opens: bool = False  # whether speech needs no marks after a verb of saying and a colon
