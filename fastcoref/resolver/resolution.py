"""What resolving a batch gives."""

from dataclasses import dataclass

import numpy as np

from fastcoref.corpus.batch import Batch

RESOLVED = np.dtype(
    [
        ("first", np.int32),  # rows of the batch, `last` included
        ("last", np.int32),
        ("head", np.int32),
        ("antecedent", np.int32),  # an index into the same array, later for cataphora; -1 for none
        ("entity", np.int64),  # unique in its document, and the same however the input is batched
        ("confidence", np.float32),  # that a pronoun's link is right; 1 for other mentions
        ("kind", np.uint8),
    ],
    align=True,
)


@dataclass(frozen=True, slots=True)
class Resolution:
    """The mentions of every entity that has a linked pronoun, ordered by `first`, longer ones first.

    Spans nest and never cross, and no two are equal. Mentions in the batch's lead-in are there only as
    antecedents: the batch before writes them.
    """

    batch: Batch
    mentions: np.ndarray  # of RESOLVED
