"""What a word agrees with, as a set of six classes: three genders, each singular or plural.

A set can hold several readings. German "ihr" is `FEMININE & SINGULAR | PLURAL`, and Spanish "su" is `OPEN`.
"""

from fastcoref.corpus.tags import feat
from fastcoref.languages import language

MASCULINE, FEMININE, NEUTER = 0b001001, 0b010010, 0b100100
SINGULAR, PLURAL = 0b000111, 0b111000
CLASSES = 6
OPEN = SINGULAR | PLURAL

_GENDERS = {feat.MASCULINE: MASCULINE, feat.FEMININE: FEMININE, feat.NEUTER: NEUTER}
_NUMBERS = {feat.SINGULAR: SINGULAR, feat.PLURAL: PLURAL}
_ONE_CLASS = {
    MASCULINE & SINGULAR: language.MASCULINE,
    FEMININE & SINGULAR: language.FEMININE,
    NEUTER & SINGULAR: language.NEUTRAL,
}


def stated_by(feats: int) -> int:
    """The classes that a word's Gender and Number leave open."""
    genders = sum(classes for bit, classes in _GENDERS.items() if feats & bit)
    numbers = sum(classes for bit, classes in _NUMBERS.items() if feats & bit)
    return (genders or OPEN) & (numbers or OPEN)


def as_gender(classes: int) -> int:
    """One of Bergsma's four genders, or ANY for a set that spans several of them."""
    return _ONE_CLASS.get(classes, language.ANY) if classes & SINGULAR else language.PLURAL
