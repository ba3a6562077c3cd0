"""What a resolver fills in: a link from each mention to its antecedent."""

import numpy as np

from fastcoref.analysis.analysis import Analysis

LINK = np.dtype([("antecedent", np.int32), ("confidence", np.float32)])


def no_links(analysis: Analysis) -> np.ndarray:
    """A LINK for each mention. An antecedent is a mention, and a later one is never a pronoun."""
    links = np.empty(len(analysis.mentions), LINK)
    links["antecedent"], links["confidence"] = -1, 1
    return links
