"""Turns and voices. A turn is a run of sentences with one speaker's label, and a voice is one label.

Text with no label is a turn too. Its voice is the author's or the narrator's.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis

TURN = np.dtype(
    [
        ("label", np.uint64),  # its key; 0 for the narrator
        ("sentence", np.int32),  # its first
        ("first", np.int32),  # rows, `last` included
        ("last", np.int32),
        ("document", np.int32),
        ("voice", np.int32),  # a row of the entity table, after those of the mentions
    ],
    align=True,
)
NO_TURNS = np.zeros(0, TURN)


def find_turns(analysis: Analysis) -> np.ndarray:
    """The TURNs of a batch. Those of one document with one label share a voice."""
    batch = analysis.batch
    opens = np.zeros(len(batch.speaker) + 1, bool)
    opens[1:-1] = batch.speaker[1:] != batch.speaker[:-1]
    opens[batch.document_starts] = True
    edges = np.flatnonzero(opens)
    turns = np.empty(len(edges) - 1, TURN)
    turns["sentence"], turns["label"] = edges[:-1], batch.speaker[edges[:-1]]
    turns["first"], turns["last"] = batch.sentence_starts[edges[:-1]], batch.sentence_starts[edges[1:]] - 1
    turns["document"] = batch.document_starts.searchsorted(edges[:-1], side="right") - 1
    labels = np.unique(turns["label"], return_inverse=True)[1]
    voices = np.unique(turns["document"] * np.int64(len(turns)) + labels, return_inverse=True)[1]
    turns["voice"] = len(analysis.mentions) + voices
    return turns


def voices_at(turns: np.ndarray, rows: np.ndarray) -> NDArray[np.int32]:
    """The voice of the turn that holds each of some rows."""
    return turns["voice"][turns["first"].searchsorted(rows, "right") - 1]
