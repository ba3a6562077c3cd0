"""Ranks the antecedents of mentions, a window at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.resolver.scorers.encoder.inputs import Inputs, mentions_in, window_inputs
from fastcoref.resolver.scorers.encoder.mirror import Mirror
from fastcoref.resolver.scorers.encoder.text import Text
from fastcoref.resolver.scorers.encoder.windows import Window, plan_windows
from fastcoref.resolver.scorers.pair_features import Indices
from fastcoref.resolver.scorers.scorer import Spread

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
        self,
        analysis: Analysis,
        needed: NDArray[np.bool_],
        wanted: NDArray[np.bool_],
        spread: Spread = map,
        mirror: Mirror | None = None,
    ) -> Iterator[Ranking]:
        """Rankings in text order: of the `needed` mentions, and of any `wanted` ones that are read anyway.

        `spread` is a `map` that may encode several windows at once.
        """
        if not needed.any():
            return iter(())
        text, anaphors = Text(analysis.batch, self.tokenizer), np.flatnonzero(needed | wanted)

        def read(window: Window) -> Ranking:
            own, candidates = mentions_in(analysis, window.own), mentions_in(analysis, window.rows)
            ranked = anaphors[slice(*anaphors.searchsorted([own.start, own.stop]))]
            places = ranked - candidates.start
            inputs = window_inputs(analysis, text, window.rows, places)
            chances = self.probabilities(inputs, places)
            if mirror is not None:
                mirror.even_out(
                    chances, ranked, candidates, inputs, partial(self.probabilities, anaphors=places)
                )
            return Ranking(ranked, candidates, chances[:, :-1], chances[:, -1])

        return spread(read, plan_windows(analysis.batch, text.offsets, analysis.mentions["head"][needed]))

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
