"""English."""

from fastcoref.languages.en.words import CLASSES, FUNCTION_WORDS
from fastcoref.languages.language import (
    FEMININE,
    INDEPENDENT,
    MASCULINE,
    NEUTRAL,
    NOMINATIVE,
    OBJECTIVE,
    PLURAL,
    POSSESSIVE,
    REFLEXIVE,
    Language,
    Pronoun,
    forms,
)

ENGLISH = Language(
    code="en",
    name="English",
    pronouns={
        "he": Pronoun(MASCULINE, NOMINATIVE, "he"),
        "him": Pronoun(MASCULINE, OBJECTIVE, "he"),
        "his": Pronoun(MASCULINE, POSSESSIVE, "he"),
        "himself": Pronoun(MASCULINE, REFLEXIVE, "he"),
        "she": Pronoun(FEMININE, NOMINATIVE, "she"),
        "her": Pronoun(FEMININE, POSSESSIVE, "she"),
        "hers": Pronoun(FEMININE, INDEPENDENT, "she"),
        "herself": Pronoun(FEMININE, REFLEXIVE, "she"),
        "it": Pronoun(NEUTRAL, NOMINATIVE, "it"),
        "its": Pronoun(NEUTRAL, POSSESSIVE, "it"),
        "itself": Pronoun(NEUTRAL, REFLEXIVE, "it"),
        "they": Pronoun(PLURAL, NOMINATIVE, "they"),
        "them": Pronoun(PLURAL, OBJECTIVE, "they"),
        "their": Pronoun(PLURAL, POSSESSIVE, "they"),
        "theirs": Pronoun(PLURAL, INDEPENDENT, "they"),
        "themselves": Pronoun(PLURAL, REFLEXIVE, "they"),
    },
    first_person=forms("i me my mine myself we us our ours ourselves"),
    second_person=forms("you your yours yourself yourselves thou thee thy thine thyself"),
    titles={
        **dict.fromkeys(forms("mr mr. mister sir lord"), MASCULINE),
        **dict.fromkeys(forms("mrs mrs. ms ms. miss madam madame dame lady"), FEMININE),
    },
    classes=CLASSES,
    function_words=FUNCTION_WORDS,
    script="[A-Za-z]+",
    iso3=("eng",),
    has_surface_patterns=True,
    protocol_model="bergsma",
    package=__package__,
)
