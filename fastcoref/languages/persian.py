"""Persian. It has no gender: MASCULINE stands for a person and NEUTRAL for a thing."""

from fastcoref.languages.language import (
    ANY,
    MASCULINE,
    NEUTRAL,
    NOMINATIVE,
    PLURAL,
    REFLEXIVE,
    Language,
    Pronoun,
    forms,
)

PERSIAN = Language(
    code="fa",
    name="Persian",
    pronouns={
        **dict.fromkeys(forms("او وی"), Pronoun(MASCULINE, NOMINATIVE, "personal")),
        **dict.fromkeys(forms("ایشان آنان آنها اینها"), Pronoun(PLURAL, NOMINATIVE, "personal")),
        **dict.fromkeys(forms("آن این"), Pronoun(NEUTRAL, NOMINATIVE, "demonstrative")),
        **dict.fromkeys(forms("خود خویش خودش"), Pronoun(ANY, REFLEXIVE, "reflexive")),
        "خودشان": Pronoun(PLURAL, REFLEXIVE, "reflexive"),
    },
    first_person=forms("من ما"),
    second_person=forms("تو شما"),
    titles={},
    classes={},
)
