"""A language is data: pronouns, titles and word classes."""

from fastcoref.errors import UsageError
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, PERSIAN)}


def get_language(code: str) -> Language:
    if code not in LANGUAGES:
        raise UsageError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]
