"""Fits the linear first pass: the MaxEnt ranker on indicators of the cheap features' values."""

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

from fastcoref.learn.features.coding import Coding
from fastcoref.learn.maxent_ranker import fit_weights
from fastcoref.learn.smoothing import smoothing
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.pronouns.features.entity_set import CONTEXTS
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.training.borrowing import borrowed_weights
from fastcoref.training.labels import LabelledTrace

# A context's weight is the sum of a common one, one for its gender and one for its case. These are the
# variances of their Gaussian priors.
_SHARING = np.hstack([np.ones((CONTEXTS, 1)), np.repeat(np.eye(3), 3, axis=0), np.tile(np.eye(3), (3, 1))])
_VARIANCES = np.array([0.12, 0.06, 0.06, 0.06, 0.03, 0.06, 0.12])


def fit_first_pass(
    labelled: LabelledTrace, coding: Coding, lender: EntityModel | None = None
) -> NDArray[np.float32]:
    """Weights by context and slot. NOBODY has the pronoun's features, and a candidate has the others."""
    trace, mention_at, detail_at = labelled.trace, *map(coding.computed.start, ("mention", "detail"))
    present = (np.arange(detail_at) < mention_at) == (trace["candidate"] == NOBODY)[:, None]
    columns = (coding.slots(trace["features"][:, :detail_at]) + coding.size * trace["context"][:, None])[
        present
    ]
    pointers = np.cumulative_sum(present.sum(axis=1), include_initial=True, dtype=np.int32)
    indicators = scipy.sparse.csr_array(
        (np.ones(len(columns)), columns, pointers), (len(trace), CONTEXTS * coding.size)
    )
    basis = scipy.sparse.csr_array(scipy.sparse.kron(_SHARING, smoothing(coding.levels, coding.is_amount)))
    variances = np.repeat(_VARIANCES, coding.size)
    if lender is not None:
        borrowed = borrowed_weights(lender, coding)
        basis = scipy.sparse.hstack([basis, scipy.sparse.csr_array(borrowed)], format="csr")
        variances = np.append(variances, np.ones(borrowed.shape[1]))
    parameters = fit_weights(
        indicators,
        labelled.is_best,
        labelled.starts,
        variances,
        labelled.weights,
        tolerance=1e-4,
        basis=basis,
    )
    return (basis @ parameters).reshape(CONTEXTS, coding.size).astype(np.float32)
