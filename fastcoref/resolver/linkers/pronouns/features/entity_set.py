"""The `entity` feature set, and the contexts in which the first pass weighs it."""

from fastcoref.jit import part
from fastcoref.languages.language import NEUTRAL, PLURAL, POSSESSIVE, REFLEXIVE, Language
from fastcoref.learn.features.declaration import FeatureSet
from fastcoref.resolver.linkers.pronouns.agreement import rules_of
from fastcoref.resolver.linkers.pronouns.features import detail, mention, pair, pronoun

# The first pass has its own weights for he or she, it and they, each as plain, possessive and reflexive.
GENDER_CONTEXTS = CASE_CONTEXTS = 3
CONTEXTS = GENDER_CONTEXTS * CASE_CONTEXTS


def entity_features(language: Language) -> FeatureSet:
    """The pronoun's group comes first, and last the one that the first pass does without."""
    own = rules_of(language).features
    return FeatureSet(pronoun.FEATURES, mention.FEATURES, pair.FEATURES, own, detail.FEATURES)


def gender_context(gender: int) -> int:
    return (gender == NEUTRAL) + 2 * (gender == PLURAL)


_gender_context = part(gender_context)


@part
def context_of(gender: int, case: int) -> int:
    return CASE_CONTEXTS * _gender_context(gender) + (case == POSSESSIVE) + 2 * (case == REFLEXIVE)
