"""The gender of a typed English phrase, which is taken apart as the resolver takes a parsed one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import fold, keys_of
from fastcoref.gender.estimator import estimate
from fastcoref.gender.stated import NOT_STATED
from fastcoref.languages import word_class
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE, NEUTRAL, PLURAL, forms
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys

_DETERMINERS = forms("the a an this that these those my your his her its our their")
_UNGENDERED_TITLES = ENGLISH.classes[word_class.TITLE]
_PREPOSITIONS = forms("of for in at on from with")
_PLURAL_ENDING = re.compile(r"[^isu]s$")


class Phrase(NamedTuple):
    core: str  # the part to look up
    gender: int  # that its form gives away, or NOT_STATED
    is_titled: bool = False


def read_phrase(phrase: str) -> Phrase:
    """The core of "the captain of the ship" is "captain". That of "Mrs. Lee" is "Lee", and it is feminine."""
    words = re.sub(r"['’]s?$", "", phrase.strip()).split() or phrase.split()
    folded = [fold(word) for word in words]
    if len(words) == 1:
        pronoun = ENGLISH.pronouns.get(folded[0]) if words[0] != "IT" else None
        return Phrase(words[0], pronoun.gender if pronoun else NOT_STATED)
    start = first = int(folded[0] in _DETERMINERS)
    end = next((at for at in range(start + 1, len(words)) if words[at] in _PREPOSITIONS), len(words))
    gender = PLURAL if "and" in words[start + 1 : end - 1] else NOT_STATED
    while start < end - 1 and (folded[start] in ENGLISH.titles or folded[start] in _UNGENDERED_TITLES):
        if gender == NOT_STATED:
            gender = ENGLISH.titles.get(folded[start], NOT_STATED)
        start += 1
    is_group = folded[end - 1] in ENGLISH.classes[word_class.COLLECTIVE]  # "Justice Department"
    is_titled = start > first and not is_group and not _PLURAL_ENDING.search(folded[end - 1])
    return Phrase(" ".join(words[start:end]), gender, is_titled)


def phrase_probabilities(phrases: Sequence[Phrase], lexicon: Lexicon) -> NDArray[np.float64]:
    """[phrase, gender]."""
    words = [phrase.core.split() for phrase in phrases]
    is_name = np.array([not each[-1].islower() for each in words], bool)
    is_name |= _is_given_name([each[0] for each in words], lexicon)
    texts = [_name(each) if named else each[-1] for each, named in zip(words, is_name, strict=True)]
    keys = text_keys(texts)
    whole, given, last = np.where(keys == 0, keys[:, :1], keys).T.copy()
    found = estimate(whole, given, last, is_name, lexicon)
    women = found["person"] * found["feminine"]
    shares = np.column_stack([found["person"] - women, women, found["thing"], found["plural"]])

    # What the resolver would have from the tree: a title makes a person, and the tagger knows a plural.
    shares[is_name & np.array([phrase.is_titled for phrase in phrases], bool), NEUTRAL:] = 0
    looks_plural = np.array([bool(_PLURAL_ENDING.search(text)) for text in texts], bool)
    is_new = ~_priors(texts, lexicon).any(axis=(1, 2)) & (found["counted"] == 0)
    shares[looks_plural & is_new & ~is_name, PLURAL] += 1
    return shares / shares.sum(axis=1, keepdims=True)


def _name(words: list[str]) -> str:
    """The name in "veteran Cyd Ho" opens with "Cyd"."""
    return " ".join(words[next((at for at, word in enumerate(words) if not word.islower()), 0) :])


def _priors(words: list[str], lexicon: Lexicon) -> NDArray[np.uint64]:
    """[word, as a common noun or as a name, gender]."""
    return lexicon.table("word-gender").lookup(keys_of(words)).reshape(len(words), 2, len(GENDERS))


def _is_given_name(words: list[str], lexicon: Lexicon) -> NDArray[np.bool_]:
    """A user who types "anna lovelace" means a name all the same: the table knows "anna" as nothing else."""
    as_noun, as_name = _priors(words, lexicon).transpose(1, 0, 2)
    has_sex = 2 * as_name[:, [MASCULINE, FEMININE]].max(axis=1) > as_name.sum(axis=1)
    is_like_aunt = lexicon.table("sexed-nouns").lookup(keys_of(words)).any(axis=1)
    return (as_noun == as_name).all(axis=1) & has_sex & ~is_like_aunt
