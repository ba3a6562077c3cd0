"""Each language's `Rules` for the search: which pronouns may take a noun, and features of its own."""

from fastcoref.languages.language import Language
from fastcoref.resolver.linkers.pronouns.agreement.english import EnglishRules
from fastcoref.resolver.linkers.pronouns.agreement.persian import PersianRules
from fastcoref.resolver.linkers.pronouns.agreement.universal import UniversalRules
from fastcoref.resolver.linkers.pronouns.rules import Rules

_OF_PACKAGES: dict[str, type[Rules]] = {"en": EnglishRules, "fa": PersianRules}


def rules_of(language: Language) -> type[Rules]:
    return _OF_PACKAGES.get(language.code, UniversalRules)
