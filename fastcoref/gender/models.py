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
from fastcoref.gender.maxent import GenderMaxent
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
from fastcoref.languages import word_class
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import GENDERS, PLURAL
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.lexicon.names import text_keys

GenderModel = GenderMaxent | GenderSvms
File = str | os.PathLike[str]

UNKNOWN = "unknown"
_KIND = "gender model"
_MODELS: dict[str, type[GenderModel]] = {model.name: model for model in (GenderMaxent, GenderSvms)}

_DETERMINERS = (
    "the",
    "a",
    "an",
    "this",
    "that",
    "these",
    "those",
    "my",
    "your",
    "his",
    "her",
    "its",
    "our",
    "their",
)
_UNGENDERED_TITLES = ENGLISH.classes[word_class.TITLE]
_PREPOSITIONS = ("of", "for", "in", "at", "on", "from", "with")


@dataclass(frozen=True, slots=True)
class GenderGuess:
    noun: str
    gender: str  # the most probable, or UNKNOWN for a noun in another script
    probabilities: dict[str, float]  # masculine, feminine, neutral and plural


def bundled_model_path(name: str) -> Path:
    return Path(__file__).parent.parent / "data" / f"gender-{name}.model"


def save_gender_model(model: GenderModel, path: File) -> None:
    write_archive(path, _KIND, {"model": model.name}, asdict(model))


def load_gender_model(model: File | None = None) -> GenderModel:
    """A bundled model by its name, `default` or `bergsma`, or a model file."""
    name = os.fspath(model or GenderMaxent.name)
    if name not in _MODELS and not os.path.exists(name) and Path(name).stem == name:
        raise UsageError(f"unknown gender model {name!r}; choose from {', '.join(_MODELS)}, or name a file")
    header, arrays = read_archive(bundled_model_path(name) if name in _MODELS else name, _KIND)
    try:
        return _MODELS[str(header.get("model"))].from_arrays(arrays)
    except (KeyError, ValueError) as error:
        raise InputError(name, f"the {_KIND} is damaged ({error})") from None


def guess_genders(
    nouns: Iterable[str],
    *,
    model: File | None = None,
    lexicons: File | Iterable[File] = (),
    genders: Genders | None = None,
) -> list[GenderGuess]:
    """The gender of each English noun, name or short noun phrase. A capital marks a name.

    `model` is `default`, `bergsma` or a file. `genders` is a file or dict of stated genders, which win.
    """
    nouns = [nouns] if isinstance(nouns, str) else list(nouns)
    if not all(fold(noun).split() for noun in nouns):
        raise UsageError("a noun is empty")
    phrases = [_read_phrase(noun) for noun in nouns]
    cores = [core for core, _ in phrases]
    probabilities = load_gender_model(model).probabilities(cores, open_lexicon(lexicons, "en"))
    known = np.array([gender for _, gender in phrases], int)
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
            UNKNOWN if is_foreign else GENDERS[row.argmax()],
            dict(zip(GENDERS, row.tolist(), strict=True)),
        )
        for noun, row, is_foreign in zip(nouns, probabilities, foreign, strict=True)
    ]


def _is_foreign(noun: str) -> bool:
    letters = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", noun)))
    return bool(letters) and not re.search(ENGLISH.script, letters)


def _read_phrase(phrase: str) -> tuple[str, int]:
    """The part of a phrase to look up, and the gender that its form gives away, if any.

    "the captain of the ship" gives "captain", and "Mrs. Lee" gives "Lee" and feminine.
    """
    words = re.sub(r"['’]s?$", "", phrase.strip()).split() or phrase.split()
    folded = [fold(word) for word in words]
    if len(words) == 1:
        pronoun = ENGLISH.pronouns.get(folded[0]) if words[0] != "IT" else None
        return words[0], pronoun.gender if pronoun else NOT_STATED
    start = int(folded[0] in _DETERMINERS)
    end = next((at for at in range(start + 1, len(words)) if words[at] in _PREPOSITIONS), len(words))
    gender = PLURAL if "and" in words[start + 1 : end - 1] else NOT_STATED
    while start < end - 1 and (folded[start] in ENGLISH.titles or folded[start] in _UNGENDERED_TITLES):
        if gender == NOT_STATED:
            gender = ENGLISH.titles.get(folded[start], NOT_STATED)
        start += 1
    return " ".join(words[start:end]), gender


def _with_stated(known: np.ndarray, genders: StatedGenders, nouns: list[str], cores: list[str]) -> np.ndarray:
    """A statement about "Lee" does not reach "Mrs. Lee", but one about "Mrs. Lee" wins over all."""

    def spelled(texts: list[str]) -> np.ndarray:
        return np.array([genders.phrases.get(phrase_of(text), NOT_STATED) for text in texts], int)

    for stated in (spelled(cores), stated_genders(genders, text_keys(cores))):
        known = np.where(known == NOT_STATED, stated, known)
    whole = spelled(nouns)
    return np.where(whole == NOT_STATED, known, whole)
