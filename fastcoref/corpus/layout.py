"""The running text of a batch, and where each word stands in it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.origin import Origin


@dataclass(frozen=True, slots=True)
class Layout:
    """Offsets count characters."""

    text: str  # of all the documents, and of the lead-in
    start: NDArray[np.int64]  # an entry per row
    end: NDArray[np.int64]
    bounds: list[int]  # where each document's own text starts, and where the last ends
    ids: list[str | None]
    origins: list[Origin]

    def after(self, earlier: "Layout") -> "Layout":
        """For a batch that goes on with the earlier one's last document, whose id and origin it lacks."""
        return replace(
            self, ids=[earlier.ids[-1], *self.ids[1:]], origins=[earlier.origins[-1], *self.origins[1:]]
        )
