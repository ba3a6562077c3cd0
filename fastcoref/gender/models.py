"""The gender of a noun with no context: model files, and the call behind `fastcoref gender`."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from fastcoref.corpus.keys import fold
from fastcoref.errors import FastcorefWarning, InputError, UsageError
from fastcoref.gender.phrases import phrase_probabilities, read_phrase
from fastcoref.gender.stated import (
    NOT_STATED,
    Genders,
    StatedGenders,
    phrase_of,
    read_genders,
    stated_genders,
)
from fastcoref.gender.svms import GenderSvms
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.io.storage import as_names
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.lexicon.names import text_keys

File = str | os.PathLike[str]

ESTIMATOR = "default"
UNKNOWN, EITHER = "unknown", "either"
CLEAR_SEX = 0.6  # a person's likelier sex is named from this share on
_KIND = "gender model"


@dataclass(frozen=True, slots=True)
class GenderGuess:
    noun: str
    gender: str  # the most probable, EITHER for a person of no clear sex, or UNKNOWN in another script
    probabilities: dict[str, float]  # masculine, feminine, neutral and plural


def bundled_model_path(name: str) -> Path:
    return Path(__file__).parent.parent / "data" / f"gender-{name}.model"


def save_gender_model(model: GenderSvms, path: File, lexicon: Lexicon) -> None:
    write_archive(path, _KIND, {"model": model.name, "lexicon": lexicon.description}, asdict(model))


def load_gender_model(model: File, lexicon: Lexicon | None = None) -> GenderSvms | None:
    """The bundled `bergsma`, or a model file. None stands for the estimator, which needs no file.

    Version 0.1 kept its default model in a file. Such a file opens as today's default, the estimator.
    """
    name = os.fspath(model)
    if name == ESTIMATOR:
        return None
    if name != GenderSvms.name and not os.path.exists(name) and Path(name).stem == name:
        choices = f"{ESTIMATOR}, {GenderSvms.name}"
        raise UsageError(f"unknown gender model {name!r}; choose from {choices}, or name a file")
    header, arrays = read_archive(bundled_model_path(name) if name == GenderSvms.name else name, _KIND)
    if header.get("model") == ESTIMATOR:
        return None
    try:
        if header.get("model") != GenderSvms.name:
            raise ValueError(f"its kind {header.get('model')!r} is unknown")
        classifier, trained_with = GenderSvms.from_arrays(arrays), dict(header.get("lexicon", {}))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(name, f"the {_KIND} is damaged ({error})") from None
    if lexicon is not None:
        lexicon.warn_unless(trained_with, f"the {_KIND} {name}")
    return classifier


def guess_genders(
    nouns: Iterable[str],
    *,
    model: File | None = None,
    lexicons: File | Iterable[File] = (),
    genders: Genders | None = None,
) -> list[GenderGuess]:
    """The gender of each English noun, name or short noun phrase. A capital marks a name.

    `model` is `default` (the estimator that `resolve` uses), `bergsma` or a file.
    `genders` is a file or dict of stated genders, which win.
    """
    nouns = [nouns] if isinstance(nouns, str) else list(nouns)
    if not all(fold(noun).split() for noun in nouns):
        raise UsageError("a noun is empty")
    phrases = [read_phrase(noun) for noun in nouns]
    cores, lexicon = [phrase.core for phrase in phrases], open_lexicon(as_names(lexicons), ENGLISH.code)
    classifier = load_gender_model(model or ESTIMATOR, lexicon)
    if classifier is None:
        probabilities = phrase_probabilities(phrases, lexicon)
    else:
        probabilities = classifier.probabilities(cores, lexicon)
    known = np.array([phrase.gender for phrase in phrases], int)
    if genders is not None:
        known = _with_stated(known, read_genders(genders), nouns, cores)
    foreign = np.array([_is_foreign(noun) for noun in nouns], bool) & (known == NOT_STATED)
    if foreign.any():
        problem = f"{nouns[foreign.argmax()]!r} is not in English letters, so its gender is {UNKNOWN}"
        warnings.warn(problem, FastcorefWarning, stacklevel=2)
        probabilities[foreign] = 1 / len(GENDERS)
    probabilities[known != NOT_STATED] = np.eye(4)[known[known != NOT_STATED]]
    return [
        GenderGuess(
            noun,
            UNKNOWN if is_foreign else _label(row, by_kind=classifier is None),
            dict(zip(GENDERS, row.tolist(), strict=True)),
        )
        for noun, row, is_foreign in zip(nouns, probabilities, foreign, strict=True)
    ]


def _is_foreign(noun: str) -> bool:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", noun)))
    return bool(letters) and not re.search(ENGLISH.script, letters)


def _label(shares: np.ndarray, by_kind: bool) -> str:
    """With `by_kind`, the two sexes count together: a person, a thing or plural?"""
    sexes = shares[[MASCULINE, FEMININE]]
    if not by_kind or sexes.sum() < shares.max():
        return GENDERS[shares.argmax()]
    return GENDERS[sexes.argmax()] if sexes.max() >= CLEAR_SEX * sexes.sum() else EITHER


def _with_stated(known: np.ndarray, genders: StatedGenders, nouns: list[str], cores: list[str]) -> np.ndarray:
    """A statement about "Lee" does not reach "Mrs. Lee", but one about "Mrs. Lee" wins over all."""

    def spelled(texts: list[str]) -> np.ndarray:
        return np.array([genders.phrases.get(phrase_of(text), NOT_STATED) for text in texts], int)

    for stated in (spelled(cores), stated_genders(genders, text_keys(cores))):
        known = np.where(known == NOT_STATED, stated, known)
    whole = spelled(nouns)
    return np.where(whole == NOT_STATED, known, whole)
