"""What the tokeniser finds in some texts, as parallel columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Tokens:
    """Offsets are bytes of the data. Markup and speakers' labels lie in the gaps between words."""

    # A row per word.
    form_start: NDArray[np.uint32]
    form_end: NDArray[np.uint32]
    key: NDArray[np.uint64]
    flags: NDArray[np.uint16]  # CAPITAL, NO_SPACE, JOINED and PARAGRAPH

    # An entry per sentence; the `_starts` have one more, for the end.
    sentence_starts: NDArray[np.int32]  # rows
    speaker_start: NDArray[np.uint32]  # the name of whoever's turn it is; empty where there is none
    speaker_end: NDArray[np.uint32]
    text_starts: NDArray[np.int32]  # sentences; an entry per text and one more

    def __len__(self) -> int:
        return len(self.key)
