"""A language is data: pronouns, titles and word classes."""

from fastcoref.errors import UsageError
from fastcoref.languages.english import ENGLISH
from fastcoref.languages.language import Language
from fastcoref.languages.persian import PERSIAN

LANGUAGES = {language.code: language for language in (ENGLISH, PERSIAN)}


def get_language(code: str) -> Language:
    if code not in LANGUAGES:
        raise UsageError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]
