"""Persian rewriting. A free pronoun has no case, so a name takes its place as it is."""

from fastcoref.languages.language import forms
from fastcoref.languages.rewriting_rules import RewritingRules

RULES = RewritingRules(
    threshold=0.76,
    conjunctions=forms("و &"),
    list_separator="، ",
    quantifiers=forms("هر هیچ کدام چه"),
    free_pronouns=forms("او وی ایشان آنان آنها اینها آن این"),
    definite_forms={"یک": "آن"},
    demonstratives=forms("این آن"),
)
