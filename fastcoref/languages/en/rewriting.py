"""The words of English rewriting. The rules that use them are in writers/rewriting/english/."""

from fastcoref.languages.language import forms
from fastcoref.languages.rewriting_rules import RewritingRules

RULES = RewritingRules(
    threshold=0.73,
    grammar="english",
    conjunctions=forms("and &"),
    # "Every student lost their keys" says nothing of "every student's keys".
    quantifiers=forms("every each no any neither either which what whichever whatever whose how"),
)

# Descriptions
INDEFINITE = forms("a an another some one several many few various certain numerous most both all such")
DEFINITE = forms("the this that these those")
SINGULAR_DETERMINERS = forms("a an another one this that")
PERSONAL_DETERMINERS = forms("my your our")
ALWAYS_PLURAL = forms("people police cattle folk children men women")
NOT_NAMES = forms("""
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing none
    one ones lot lots""")
NOUNS_FOR_WORDS = forms("word term name phrase title expression")  # "the term" is a word, not the thing
# After "this", they mean the text in which they stand.
NOUNS_FOR_TEXTS = forms("""
    agreement amendment appendix article book chapter clause contract deed document essay guide lease letter
    licence license manual memo notice page paper policy report section specification thesis""")
# Without named entities in the input, nothing else tells these from a word that opens a sentence.
_PEOPLES = forms("""
    african american arab asian australian british canadian catholic chinese christian dutch english
    european french german greek indian iranian irish israeli italian japanese jewish korean mexican muslim
    roman russian scottish soviet spanish swedish swiss turkish""")
PEOPLES = _PEOPLES | {people + "s" for people in _PEOPLES}

# Beside a pronoun
RELATIVES = forms("who whom")
JOINERS = forms("/ -")
NEGATIONS = forms("n't n’t not")

# Verbs
_ENDINGS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would"}
CONTRACTIONS = {mark + ending: verb for ending, verb in _ENDINGS.items() for mark in ("'", "’", "")}
SINGULAR_FORMS = {"are": "is", "were": "was", "have": "has", "do": "does"}
# Participles that are seldom passive, so that "'s" before them is "has",
ACTIVE_PARTICIPLES = forms("""
    been got gotten had gone come become arrived died left moved returned retired resigned quit escaped
    disappeared vanished fallen risen grown changed improved happened failed succeeded tried agreed decided
    started begun stopped stayed remained lived worked travelled traveled slept won learned learnt managed
    promised refused wanted forgotten fled run flown swum stood sat spoken talked waited graduated""")
# those that name a state, so that it is "is" unless they have an object,
STATIVE_PARTICIPLES = forms("""
    known based born married engaged divorced related supposed allowed required expected meant
    used interested tired bored excited worried scared frightened surprised pleased satisfied concerned
    involved located situated considered regarded obliged bound determined dressed stuck prepared""")
# and those after which it is "is" even then: "she's called Marta".
NAMING_PARTICIPLES = forms("called named")
