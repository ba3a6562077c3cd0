"""The languages, a package each. The registry imports no NumPy, so the command line can list it."""

from fastcoref.errors import UsageError
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import Language

LANGUAGES = {language.code: language for language in (ENGLISH, PERSIAN)}
DEFAULT_LANGUAGE = ENGLISH.code


def register_language(language: Language) -> None:
    """Make `language.code` a value of `lang` in this process."""
    if LANGUAGES.setdefault(language.code, language) is not language:
        raise UsageError(f"the code {language.code!r} is taken by {LANGUAGES[language.code].name}")


def get_language(code: str) -> Language:
    if code not in LANGUAGES:
        raise UsageError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]
