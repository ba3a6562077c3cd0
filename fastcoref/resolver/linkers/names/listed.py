"""Links the mentions that the user's aliases put in one entity."""

import numpy as np

from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.traits import NOT_LISTED
from fastcoref.resolver.proposals import Proposals, proposed


def propose_listed(evidence: Evidence) -> Proposals:
    """Each listed mention goes to the one before it of its entity and document."""
    listed, openings = evidence.traits["listed"], evidence.analysis.mentions["opening"]
    found = np.flatnonzero(listed != NOT_LISTED)
    found = found[listed[found].argsort(kind="stable")]
    later, earlier = found[1:], found[:-1]
    is_same = (listed[later] == listed[earlier]) & (openings[later] == openings[earlier])
    return Proposals(proposed(later[is_same], earlier[is_same], 1))
