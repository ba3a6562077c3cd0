"""What the engine needs to know of a language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, TypeVar

from fastcoref.languages import word_class
from fastcoref.languages.grammar import Grammar

Rules = TypeVar("Rules")

# Bergsma's four genders, in the order of every table of counts.
GENDERS = ("masculine", "feminine", "neutral", "plural")
MASCULINE, FEMININE, NEUTRAL, PLURAL = range(4)
ANY = 4  # agrees with every gender and number

# A pronoun's case, as far as its form tells: the tree decides for "her" and "it".
NOMINATIVE, OBJECTIVE, POSSESSIVE, INDEPENDENT, REFLEXIVE = range(5)


@dataclass(frozen=True, slots=True)
class Pronoun:
    gender: int
    case: int
    group: str  # the row under which `evaluate` reports it; "" for none


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """Forms are in lower case and are compared by `corpus.keys.key_of`."""

    code: str
    name: str
    pronouns: Mapping[str, Pronoun]  # third person
    first_person: frozenset[str]
    second_person: frozenset[str]
    titles: Mapping[str, int]  # the gendered designators
    classes: Mapping[int, frozenset[str]]  # by the bits of `word_class`
    # Features tell these apart. Models know them by place, so only append.
    function_words: tuple[str, ...] = ()

    first_person_plural: frozenset[str] = frozenset()  # those of `first_person` that mean "we"
    reflexive_participants: frozenset[str] = frozenset()  # first and second person: "myself"
    filler_verbs: frozenset[str] = frozenset()  # "you" before one addresses no one: "you know"
    addressee_markers: frozenset[str] = frozenset()  # "said to Mary"
    speech_introducers: frozenset[str] = frozenset(":,")  # between a verb of saying and its quotation
    genitive_markers: frozenset[str] = frozenset()  # "the president of France"
    capitals_mark_names: bool = False  # whether "the Program" in mid-sentence is a name; not so in German
    can_be_skimmed: bool = False  # see `analysis.skimming`; it needs written pronouns, and capitals
    head_first: bool = False  # whether adjectives and bare genitives follow their noun

    script: str = r"[^\W\d_]+"  # a regular expression for a run of its letters
    direction: Literal["ltr", "rtl"] = "ltr"
    iso3: tuple[str, ...] = ()  # the ISO 639-3 codes with which Common Crawl labels its pages

    patterns_span_sentences: bool = False  # so that counting needs the sentence before a block
    protocol_model: str | None = None  # the bundled resolver and gender model that `--protocol` defaults to

    package: str | None = None  # the one that holds its `rules`
    grammar: Grammar | None = None  # in place of a package: see `universal`

    def rules(self, module: str, default: Rules) -> Rules:
        """The `RULES` of a module in the language's package, or `default` where it has no such module.

            trees       analysis.analysis.TreeRules
            patterns    counting.parsed.rules.PatternRules
            surface     counting.surface.scanner.SurfacePatterns
            name_words  languages.name_rules.NameRules
            tokens      languages.token_rules.TokenRules
            speech      languages.speech_rules.SpeechRules
            chapters    languages.chapter_rules.ChapterRules
            animals     a frozenset of nouns, for the table of characters
            lemmas      a function from a form and its part of speech to its lemma
            rewriting   languages.rewriting_rules.RewritingRules
            nominals    languages.noun_rules.NominalRules

        They are imported when a stage first asks, so that a command loads only those that it needs.
        """
        return import_module(f"{self.package}.{module}").RULES if _has(self.package, module) else default

    @property
    def has_surface_patterns(self) -> bool:
        return _has(self.package, "surface")

    @property
    def has_grammatical_gender(self) -> bool:
        """Whether a masculine or feminine pronoun may stand for a thing. Without a package, any may."""
        return self.grammar is not None

    @property
    def has_gender(self) -> bool:
        """Whether "he" and "she" differ. Where they do not, number is no hard constraint either."""
        return any(pronoun.gender == FEMININE for pronoun in self.pronouns.values())


@cache
def _has(package: str | None, module: str) -> bool:
    return package is not None and find_spec(f"{package}.{module}") is not None


def forms(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PUNCTUATION = {
    word_class.OPEN_QUOTE: forms('" “ «'),
    word_class.CLOSE_QUOTE: forms('" ” »'),
    word_class.OPEN_BRACKET: forms("( ["),
    word_class.CLOSE_BRACKET: forms(") ]"),
    word_class.COMMA: forms(", ; : — –"),
    word_class.QUESTION: forms("?"),
}


def with_punctuation(classes: Mapping[int, frozenset[str]]) -> dict[int, frozenset[str]]:
    """A language's own classes of words, and the marks that every language has."""
    return {**classes} | {bit: marks | classes.get(bit, frozenset()) for bit, marks in _PUNCTUATION.items()}
