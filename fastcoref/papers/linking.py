"""Bergsma's noun linking (section 6.2): what one occurrence of a noun shows holds for all of them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.gender.stated import NOT_STATED, stated_genders
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, PLURAL
from fastcoref.papers.phrases import MANY, number_of

UNKNOWN = ANY
NOT_THIRD_PERSON = ANY + 1  # "I" and "you" mismatch every gender

LINKED = np.dtype(
    [
        ("occurrences", np.int32),
        (
            "type",
            np.int32,
        ),  # of the chain's fullest name, so that "Lovelace" has the counts of "Ada Lovelace"
        ("gender", np.uint8),  # the "standard" gender: known from surface clues, or stated by the user
        ("stated", np.bool_),
        ("titled", np.bool_),
    ],
    align=True,
)


def link_nouns(analysis: Analysis, genders: Mapping[str, int] | None = None) -> np.ndarray:
    """A LINKED record for each mention."""
    nouns = np.zeros(len(analysis.mentions), LINKED)
    chains = np.empty(len(nouns), np.int32)
    _link(analysis.words, analysis.mentions, analysis.types, chains, nouns)
    nouns = nouns[chains]
    if genders:
        stated = stated_genders(genders, type_keys(analysis, nouns["type"]))
        nouns["stated"] = stated != NOT_STATED
        nouns["gender"] = np.where(nouns["stated"], stated, nouns["gender"])
    return nouns


def type_keys(analysis: Analysis, types: NDArray[np.integer]) -> NDArray[np.uint64]:
    """The keys that `lexicon.names.name_keys` would give; zeros for -1."""
    found = analysis.types[types]
    several = found["whole"] != found["last"]
    return np.column_stack([found["whole"], found["given"] * several, found["last"] * several])


@part
def _surface_gender(words: np.ndarray, mention: np.record) -> int:
    if mention.kind == PRONOUN:
        return words[mention.head].gender
    if mention.kind == PARTICIPANT:
        return NOT_THIRD_PERSON
    if number_of(words, mention) == MANY:
        return PLURAL
    designator = mention.title & (word_class.MALE | word_class.FEMALE)
    return (
        MASCULINE
        if designator == word_class.MALE
        else FEMININE
        if designator == word_class.FEMALE
        else UNKNOWN
    )


@part
def _is_full_name(types: np.ndarray, index: int) -> bool:
    return types[index].whole != types[index].last


@kernel
def _link(
    words: np.ndarray, mentions: np.ndarray, types: np.ndarray, chains: np.ndarray, nouns: np.ndarray
) -> None:
    """Give each mention the first of its chain, and gather what is known of a chain in that one's record."""
    for index in range(len(mentions)):
        mention, chain = mentions[index], index
        gender, full_name = _surface_gender(words, mention), _is_full_name(types, mention.type)
        if mention.same_last >= 0:
            earlier = nouns[chains[mention.same_last]]
            # "Mary Smith" is not "John Smith", nor "Mrs. Smith" "Mr. Smith".
            other_name = full_name and _is_full_name(types, earlier.type) and earlier.type != mention.type
            other_gender = gender != UNKNOWN and earlier.gender != UNKNOWN and gender != earlier.gender
            if not (other_name or other_gender):
                chain = chains[mention.same_last]
        chains[index], noun = chain, nouns[chain]
        noun.occurrences += 1
        noun.titled |= mention.title != 0
        if chain == index or full_name:
            noun.type = mention.type
        if chain == index or gender != UNKNOWN:
            noun.gender = gender
