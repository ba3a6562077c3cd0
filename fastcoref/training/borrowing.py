"""What a small gold corpus can borrow from a model of another language.

Distance, salience and grammatical role tell much the same in every language, and take thousands of pronouns
to learn. So the lender's score by such features is one more input, whose weight the corpus decides.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.learn.features.coding import Coding
from fastcoref.resolver.linkers.pronouns.features.entity_set import CASE_CONTEXTS, GENDER_CONTEXTS
from fastcoref.resolver.linkers.pronouns.model import EntityModel

_GROUPS = ("mention", "pair")
# These rest on the lender's lexicon, or on a masculine pronoun's being a person.
_NOT_LENT = ("agreement", "agreeing", "person", "counted", "name_class", "noun_class")


def borrowed_weights(lender: EntityModel, coding: Coding) -> NDArray[np.float64]:
    """A column for each group of features: the lender's weights, by context and by the slots of `coding`."""
    by_case = lender.first_pass.reshape(GENDER_CONTEXTS, CASE_CONTEXTS, -1).mean(axis=0)
    own_slots, their_slots = coding.table(), lender.coding.table()
    weights = np.zeros((GENDER_CONTEXTS, CASE_CONTEXTS, coding.size, len(_GROUPS)))
    for place, group in enumerate(_GROUPS):
        for name, feature in coding.computed.groups[group].features.items():
            if name in coding.names and not feature.values.has_tokens and not name.endswith(_NOT_LENT):
                values = slice(coding.levels[coding.names.index(name)])
                own = own_slots[coding.computed.names.index(name), values]
                theirs = their_slots[lender.coding.computed.names.index(name), values]
                weights[:, :, own, place] = by_case[:, theirs]
    return weights.reshape(-1, len(_GROUPS))
