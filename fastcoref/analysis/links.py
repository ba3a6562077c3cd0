"""What a resolver fills in: a link from each mention to its antecedent."""

import numpy as np

from fastcoref.analysis.analysis import Analysis

LINK = np.dtype([("antecedent", np.int32), ("confidence", np.float32)])

# A direct quotation with its marks, or a labelled speaker's turn.
QUOTE = np.dtype(
    [
        ("first", np.int32),  # rows, `last` included
        ("last", np.int32),
        ("speaker", np.int32),  # any mention of whoever says it; -1 for none
        ("is_turn", np.bool_),
    ],
    align=True,
)


def no_links(analysis: Analysis) -> np.ndarray:
    """A LINK for each mention. An antecedent is a mention, and a later one is never a pronoun."""
    links = np.empty(len(analysis.mentions), LINK)
    links["antecedent"], links["confidence"] = -1, 1
    return links
