"""A mention's accessibility: which pronouns may take it, and from how far.

It is a set of pronouns, a bit for each gender, in each of three tiers. A plain set is one in the NEAR tier.
"""

from fastcoref.jit import part
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL

HE, SHE, IT, THEY, SELF = (1 << gender for gender in (MASCULINE, FEMININE, NEUTRAL, PLURAL, ANY))

# Those that may take it from nearby; from afar; and that have also been used of its entity before.
NEAR, FAR, PRECEDENT = 0, 8, 16  # the first bit of each
_NEAR_TIER = (1 << FAR) - 1


@part
def pronouns_of(gender: int, tier: int) -> int:
    return 1 << (gender + tier)


@part
def only_if(condition: bool, pronouns: int) -> int:
    return pronouns * condition


@part
def near_and_far(near: int, far: int) -> int:
    return near | far << FAR


@part
def at_any_distance(accessibility: int) -> int:
    """Those that may take it from nearby may from afar too."""
    return accessibility | (accessibility & _NEAR_TIER) << FAR


@part
def without(accessibility: int, pronouns: int) -> int:
    return accessibility & ~at_any_distance(pronouns)


@part
def with_precedent(accessibility: int, pronouns: int) -> int:
    """Note that these have been used of the entity, if they may still take it from nearby."""
    return accessibility | (accessibility & pronouns) << PRECEDENT


@part
def admits(accessibility: int, pronouns: int) -> bool:
    return accessibility & pronouns != 0
