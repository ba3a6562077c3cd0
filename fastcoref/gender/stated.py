"""Genders that a user states in a small text file. They win over the counts."""

import codecs
import os
import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold, keys_of
from fastcoref.corpus.text.pages import decode
from fastcoref.errors import InputError
from fastcoref.languages.language import GENDERS

NOT_STATED = -1

_OTHER_NAMES = ("m male he", "f female she", "n neuter it", "p they")
_GENDER_NAMED = {
    name: gender for gender, others in enumerate(_OTHER_NAMES) for name in (GENDERS[gender], *others.split())
}
_SEPARATORS = " \t\u00a0,;:="
_PAIR = re.compile(rf'(.*)[{_SEPARATORS}]"?([^{_SEPARATORS}"]+)"?')


def read_genders(path: str | os.PathLike[str]) -> dict[str, int]:
    """The gender of each noun, in folded form, from lines such as `Captain Ahab<TAB>masculine`."""
    source = os.fspath(path)
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(source, f"cannot read: {error.strerror}") from error
    genders: dict[str, int] = {}
    for line, text in enumerate(decode(data.removeprefix(codecs.BOM_UTF8), source).splitlines(), 1):
        text = re.split(r"(?:^|\s)#", text)[0].strip(_SEPARATORS)
        pair = _PAIR.fullmatch(text)
        if not text.strip('"' + _SEPARATORS) or (pair and not genders and pair[2].lower() == "gender"):
            continue  # a comment, an empty row or a header
        noun = " ".join(fold(pair[1].strip('"' + _SEPARATORS)).split()) if pair else ""
        if not pair or not noun or pair[2].lower() not in _GENDER_NAMED:
            raise InputError(source, f"expected a noun and one of {', '.join(GENDERS)}: {text[:60]!r}", line)
        gender = _GENDER_NAMED[pair[2].lower()]
        if genders.setdefault(noun, gender) != gender:
            raise InputError(source, f"{noun!r} was given another gender above", line)
    return genders


def stated_genders(genders: Mapping[str, int], keys: NDArray[np.uint64]) -> NDArray[np.int8]:
    """The stated gender, or NOT_STATED, for rows of `names.name_keys`. The first key that has one decides."""
    found = np.full(len(keys), NOT_STATED, np.int8)
    if not genders:
        return found
    stated = keys_of(genders)
    order = np.argsort(stated)
    stated, values = stated[order], np.array(list(genders.values()), np.int8)[order]
    for column in keys.T[::-1]:
        at = np.searchsorted(stated, column).clip(max=len(stated) - 1)
        found = np.where(stated[at] == column, values[at], found)
    return found
