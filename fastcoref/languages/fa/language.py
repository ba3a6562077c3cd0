"""Persian. It has no gender: MASCULINE stands for a person and NEUTRAL for a thing."""

from fastcoref.languages.fa.words import CLASSES, FUNCTION_WORDS, HONORIFICS
from fastcoref.languages.language import (
    ANY,
    INDEPENDENT,
    MASCULINE,
    NEUTRAL,
    NOMINATIVE,
    PLURAL,
    POSSESSIVE,
    REFLEXIVE,
    Language,
    Pronoun,
    forms,
    with_punctuation,
)

# Nor do free pronouns have case, so `case` tells apart those of one gender that are used differently:
# NOMINATIVE is the usual one, INDEPENDENT the near demonstrative, which seldom stands for a noun phrase,
# and POSSESSIVE a clitic.
_PRONOUNS = {
    "او وی": Pronoun(MASCULINE, NOMINATIVE, "personal"),
    "ایشان آنان آنها اینها": Pronoun(PLURAL, NOMINATIVE, "personal"),
    "آن": Pronoun(NEUTRAL, NOMINATIVE, "demonstrative"),
    "این": Pronoun(NEUTRAL, INDEPENDENT, "demonstrative"),
    "خود خویش خودش": Pronoun(ANY, REFLEXIVE, "reflexive"),
    "خودشان": Pronoun(PLURAL, REFLEXIVE, "reflexive"),
    # Literary and spoken forms, and آ typed without its madda. They count in no score.
    "همو اوست اورا ویرا": Pronoun(MASCULINE, NOMINATIVE, ""),
    "اینان انها انان آنهاست همانها ایشون اونها اونا اینا": Pronoun(PLURAL, NOMINATIVE, ""),
    "ان آنرا اون": Pronoun(NEUTRAL, NOMINATIVE, ""),
    "خویشتن": Pronoun(ANY, REFLEXIVE, ""),
    "خودشون": Pronoun(PLURAL, REFLEXIVE, ""),
    # Clitics, where the tokeniser splits them off. The singular stands for او, آن and خود alike.
    "ش اش یش": Pronoun(ANY, POSSESSIVE, ""),
    "شان اشان یشان شون یشون": Pronoun(PLURAL, POSSESSIVE, ""),
}

PERSIAN = Language(
    code="fa",
    name="Persian",
    pronouns={form: pronoun for spellings, pronoun in _PRONOUNS.items() for form in spellings.split()},
    first_person=forms("من ما اینجانب خودم خودمان خودمون م ام یم مان یمان مون"),
    second_person=forms("تو شما شماها جنابعالی حضرتعالی خودت خودتان خودتون ت ات یت تان یتان تون"),
    titles=dict.fromkeys(HONORIFICS, MASCULINE),
    classes=with_punctuation(CLASSES),
    function_words=FUNCTION_WORDS,
    first_person_plural=forms("ما مان خودمان"),
    addressee_markers=forms("به"),
    speech_introducers=forms(": ، ,"),
    head_first=True,
    script="[\u0621-\u06d3]+",
    direction="rtl",
    iso3=("fas",),
    patterns_span_sentences=True,
    package=__package__,
)
