"""The dictionary form of a word: as the language's `lemmas` module gives it, or else as simplemma does."""

from collections.abc import Callable
from functools import lru_cache

from fastcoref.languages.language import Language

_REMEMBERED = 1 << 16


@lru_cache(_REMEMBERED)
def lemma_of(form: str, upos: str, language: Language) -> str:
    """`form` is in lower case. A word that the dictionary lacks stays as it is."""
    own: Callable[[str, str], str] | None = language.rules("lemmas", None)
    if own is not None:
        return own(form, upos)
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lemmatize(form, language.code).lower() if form and language.code in SUPPORTED_LANGUAGES else form
