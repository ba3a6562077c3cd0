"""Gender, number and animacy, each as the set of values that a mention leaves open.

    he          masculine     one         animate
    it          any gender    one         inanimate
    the boxes   any gender    several     either
    elle        feminine      one         either

Only what is beyond doubt narrows a set. All that is merely likely is left to the linkers' features.
"""

import functools

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, NOUN, PRONOUN
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.tags import flag
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL

MALE, FEMALE = 1 << MASCULINE, 1 << FEMININE
ONE, SEVERAL = 1, 2
ANIMATE, INANIMATE = 1, 2
OPEN = 3  # any of the three sets, with both its values

NOT_LISTED = -1

TRAITS = np.dtype(
    [
        ("listed", np.int32),  # the row of the user's aliases that it names, or NOT_LISTED
        ("genders", np.uint8),
        ("numbers", np.uint8),
        ("animacies", np.uint8),
        ("is_animal", np.bool_),  # which may be "it" and "he" by turns
        ("pronouns", np.uint8),  # a bit for the gender of each third-person pronoun among its mentions
        ("stated", np.uint8),  # the same bit for the pronoun that the user gave it; 0 for none
    ],
    align=True,
)


@functools.cache
def _by_gender(has_gender: bool, shows_animacy: bool) -> np.ndarray:
    """The TRAITS of a third-person pronoun of each gender."""
    traits = np.array(
        [(NOT_LISTED, OPEN, OPEN, OPEN, False, 1 << gender, 0) for gender in range(ANY + 1)], TRAITS
    )
    traits["pronouns"][ANY] = 0
    if has_gender:
        traits["genders"][[MASCULINE, FEMININE]] = MALE, FEMALE
        traits["numbers"][[MASCULINE, FEMININE, NEUTRAL]] = ONE
    if has_gender and shows_animacy:
        traits["animacies"][[MASCULINE, FEMININE, NEUTRAL]] = ANIMATE, ANIMATE, INANIMATE
    return traits


def read_traits(analysis: Analysis, beliefs: np.ndarray) -> np.ndarray:
    """The TRAITS of each mention. Those of a name depend on all its uses: see `spellings`."""
    traits, language = np.empty(len(analysis.mentions), TRAITS), analysis.language
    has_gender = language.has_gender
    of_pronouns = _by_gender(has_gender, shows_animacy=not language.has_grammatical_gender)
    of_stated = _by_gender(has_gender, shows_animacy=True)  # the user states a sex, or that there is none
    _read(analysis.words, analysis.mentions, beliefs, of_pronouns, of_stated, has_gender, traits)
    return traits


@kernel
def _read(
    words: np.ndarray,
    mentions: np.ndarray,
    beliefs: np.ndarray,
    of_pronouns: np.ndarray,
    of_stated: np.ndarray,
    has_gender: bool,
    found: np.ndarray,
) -> None:
    for index in range(len(mentions)):
        mention = mentions[index]
        word, stated = words[mention.head], beliefs[mention.type].stated
        found[index] = of_pronouns[word.gender if mention.kind == PRONOUN else ANY]
        traits = found[index]
        if stated:
            _take_stated(traits, stated, of_stated, has_gender)
        elif mention.kind == CLAUSE:
            traits.animacies = INANIMATE
        elif mention.kind == NOUN and has_gender:
            _read_noun(words, mention, traits)


@part
def _take_stated(traits: np.record, stated: int, of_stated: np.ndarray, has_gender: bool) -> None:
    """Where a language has one pronoun for all people, it is the masculine one."""
    traits.stated = MALE if stated == FEMALE and not has_gender else stated
    for gender in range(PLURAL):
        if among(gender, traits.stated):
            pronoun = of_stated[gender]
            traits.genders, traits.numbers, traits.animacies = pronoun.genders, ONE, pronoun.animacies


@part
def _read_noun(words: np.ndarray, mention: np.record, traits: np.record) -> None:
    word = words[mention.head]
    traits.is_animal = word.classes & word_class.ANIMAL != 0
    if word.flags & flag.PLURAL:
        has_singular_verb = among(mention.role, SUBJECTS) and words[word.head].agrees == flag.SINGULAR
        traits.numbers = OPEN if has_singular_verb else SEVERAL
    elif word.classes & (word_class.MALE | word_class.FEMALE):
        traits.genders = FEMALE if word.classes & word_class.FEMALE else MALE


@part
def can_be_one(one: np.record, other: np.record) -> bool:
    """Whether two TRAITS can belong to one entity. What the user lists together, or apart, is so."""
    if one.listed != NOT_LISTED and other.listed != NOT_LISTED:
        return bool(one.listed == other.listed)
    if one.stated and (other.pronouns | other.stated) & ~one.stated:
        return False
    if other.stated and one.pronouns & ~other.stated:
        return False
    if not one.genders & other.genders or not one.numbers & other.numbers:
        return False
    return bool(one.animacies & other.animacies or one.is_animal or other.is_animal)


@part
def _narrowed(values: int, others: int) -> int:
    """Where they clash, the user or an animal has overruled both, and either value may follow."""
    return values & others or OPEN


@part
def add_traits(traits: np.record, other: np.record) -> None:
    traits.listed = max(traits.listed, other.listed)
    traits.genders = _narrowed(traits.genders, other.genders)
    traits.numbers = _narrowed(traits.numbers, other.numbers)
    traits.animacies = _narrowed(traits.animacies, other.animacies)
    traits.is_animal |= other.is_animal
    traits.pronouns |= other.pronouns
    traits.stated = traits.stated or other.stated
