"""The languages. English and Persian have a package each, and any other is read from UD: see `universal`.

This module imports no NumPy, so the command line can check a code before anything heavy is loaded.
"""

import re

from fastcoref.errors import UsageError
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import Language
from fastcoref.languages.universal import universal_language

LANGUAGES = {language.code: language for language in (ENGLISH, PERSIAN)}  # those with a package
DEFAULT_LANGUAGE = ENGLISH.code

_CODE = re.compile(r"[a-z]{2,3}(?:[-_][A-Za-z0-9]{1,16})*")
_OTHER_CODES = {other: language for language in LANGUAGES.values() for other in language.iso3}


def get_language(code: str) -> Language:
    """A language with no package comes without what a model has learnt of it: see `Model.read_as`."""
    if code in LANGUAGES:
        return LANGUAGES[code]
    if not isinstance(code, str) or not _CODE.fullmatch(code):
        raise UsageError(f"unknown language {code!r}; give a code such as en, fa, es or pt-BR")
    if code in _OTHER_CODES:
        raise UsageError(f"the code for {_OTHER_CODES[code].name} is {_OTHER_CODES[code].code}, not {code}")
    return universal_language(code)
