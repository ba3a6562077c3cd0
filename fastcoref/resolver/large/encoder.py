"""Ranks the antecedents of mentions, a window at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.resolver.large.inputs import Indices, Inputs, mentions_in, window_inputs
from fastcoref.resolver.large.text import Text
from fastcoref.resolver.large.windows import plan_windows

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer


@dataclass(frozen=True, slots=True)
class Ranking:
    """One window's result. A row of `probabilities` and its entry in `none` add up to 1."""

    anaphors: Indices  # indices into the analysis's mentions, rising
    candidates: range  # likewise: all the mentions in the window
    probabilities: NDArray[np.float32]  # anaphors by candidates; 0 from the anaphor itself on
    none: NDArray[np.float32]  # that it has no antecedent in this window


@dataclass(frozen=True, slots=True)
class Encoder:
    """Threads may share one."""

    tokenizer: "Tokenizer"
    session: "InferenceSession"

    def rank(
        self, analysis: Analysis, wanted: NDArray[np.bool_], speakers: Mapping[int, str] | None = None
    ) -> Iterator[Ranking]:
        """`wanted` marks the anaphors among the mentions. Each is in one ranking, and they come in order.

        `speakers` has names for the keys in `Batch.speaker`. A window with no anaphor is not encoded.
        """
        if not wanted.any():
            return
        text = Text(analysis.batch, self.tokenizer, speakers or {})
        for window in plan_windows(analysis.batch, text.offsets):
            own = mentions_in(analysis, window.own)
            anaphors = own.start + np.flatnonzero(wanted[own.start : own.stop])
            if len(anaphors):
                candidates = mentions_in(analysis, window.rows)
                places = anaphors - candidates.start
                chances = self.probabilities(window_inputs(analysis, text, window.rows, places), places)
                yield Ranking(anaphors, candidates, chances[:, :-1], chances[:, -1])

    def probabilities(self, inputs: Inputs, anaphors: Indices) -> NDArray[np.float32]:
        """A row for each anaphor, with a column for each mention and a last one for none."""
        scores = np.full((len(anaphors), len(inputs.positions) + 1), -np.inf, np.float32)
        if len(inputs.later):
            links, none = self.session.run(None, inputs._asdict())
            scores[np.searchsorted(anaphors, inputs.later), inputs.earlier] = links[:, 0]
            scores[:, -1] = none[anaphors, 0]
        else:
            scores[:, -1] = 0
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
