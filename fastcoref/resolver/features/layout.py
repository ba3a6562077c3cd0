"""The groups of features side by side, as the columns of one matrix."""

from fastcoref.jit import part
from fastcoref.languages.fa.features import describe_persian
from fastcoref.languages.language import NEUTRAL, PLURAL, POSSESSIVE, REFLEXIVE
from fastcoref.resolver.features.detail import describe_detail
from fastcoref.resolver.features.mention import describe_mention
from fastcoref.resolver.features.pair import describe_pair
from fastcoref.resolver.features.pronoun import describe_pronoun
from fastcoref.resolver.features.rows import feature_names, row_type

_GROUPS = (describe_pronoun, describe_mention, describe_pair, describe_persian, describe_detail)
PRONOUN_ROW, MENTION_ROW, PAIR_ROW, PERSIAN_ROW, DETAIL_ROW = (row_type(describe) for describe in _GROUPS)

NAMES = tuple(name for describe in _GROUPS for name in feature_names(describe))
MENTION_AT = PRONOUN_ROW.itemsize  # the first column of each later group
PAIR_AT = MENTION_AT + MENTION_ROW.itemsize
PERSIAN_AT = PAIR_AT + PAIR_ROW.itemsize
DETAIL_AT = PERSIAN_AT + PERSIAN_ROW.itemsize

# Tables with an entry for each value of each feature are this wide: at 256 all rows would share cache sets.
VALUES = 272

# The first pass has its own weights for he or she, it and they, each as plain, possessive and reflexive.
CONTEXTS = 9


@part
def context_of(gender: int, case: int) -> int:
    return 3 * ((gender == NEUTRAL) + 2 * (gender == PLURAL)) + (case == POSSESSIVE) + 2 * (case == REFLEXIVE)
