"""The engine of `--model large`: the default model, with the encoder's opinion wherever it is in doubt."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import CLAUSE, NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import rel
from fastcoref.resolver.engine import Advance, Block, Engine, Spread
from fastcoref.resolver.entity_model import EntityModel, log_odds
from fastcoref.resolver.knowledge.agreement import find_beliefs
from fastcoref.resolver.large.blend import Opinion, blend
from fastcoref.resolver.large.encoder import Encoder, Ranking
from fastcoref.resolver.resolution import Resolution
from fastcoref.resolver.search.scratch import NOBODY

SURE = 0.97  # a choice of the default model's that is not worth a window
SURE_OF_NAME = 0.9  # a link that is kept, since all later uses of the name follow it
SLOPE, INTERCEPT = 0.78, 0.3  # correct the log odds of a pronoun's link; `recipes.large.measure` fits them


class LargeEngine(Engine):
    def __init__(self, encoder: Encoder, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.encoder = encoder
        self._spread: Spread = map
        self._advance: Advance | None = None

    def resolve_all(
        self,
        blocks: Iterable[Block],
        read: Callable[[Block], Batch],
        spread: Spread = map,
        advance: Advance | None = None,
    ) -> Iterator[Resolution]:
        """A block takes most of a minute, so the blocks go in turn, and it is their windows that spread."""
        for_run = copy(self)
        for_run._spread, for_run._advance = spread, advance
        return Engine.resolve_all(for_run, blocks, read)

    def link(self, analysis: Analysis) -> np.ndarray:
        return self.decide(analysis)[0]

    def decide(self, analysis: Analysis, rows: range | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The links, and the `blend.CHOICE`s behind them. The encoder reads only the documents of `rows`."""
        links, opinions = self._by_default(analysis)
        needed, wanted = _doubts(analysis, opinions)
        if rows is not None:
            needed &= np.isin(analysis.mentions["head"], rows)
        readings = self._reported(analysis, self.encoder.rank(analysis, needed, wanted, self._spread))
        stated = find_beliefs(analysis.types, self.lexicon, self.genders or {})["stated"]
        choices = blend(analysis, links, opinions, readings, stated[analysis.mentions["type"]])
        linked = (analysis.mentions["kind"] == PRONOUN) & (links["antecedent"] != NOBODY)
        links["confidence"][linked] = expit(SLOPE * log_odds(links["confidence"][linked]) + INTERCEPT)
        return links, choices

    def candidates(self, batch: Batch) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
        """Those that either model has in mind."""
        analysis = self.analyse(batch)
        mentions, (_, choices) = analysis.mentions, self.decide(analysis)
        choices = choices[
            (choices["candidate"] != NOBODY) & (mentions["kind"][choices["mention"]] == PRONOUN)
        ]
        found = mentions[choices["candidate"]]
        return mentions["head"][choices["mention"]], found["first"], found["last"]

    def _by_default(self, analysis: Analysis) -> tuple[np.ndarray, dict[int, Opinion]]:
        """The default model's links, and its opinion on each mention that the encoder may revise."""
        linker, knowledge = self.model.linker, (analysis, self.lexicon, self.genders)
        assert isinstance(linker, EntityModel)
        _, links, trace = linker.decode(*knowledge, traced=True)
        opinions = _opinions(trace[["pronoun", "candidate", "probability"]])
        if self.mentions == "all":
            trace = self.ranker.decode(*knowledge, links, self.threshold, traced=True).trace
            ranked = _opinions(trace[["mention", "candidate", "probability"]])
            nouns = np.flatnonzero(~np.isin(analysis.mentions["kind"], (PRONOUN, PARTICIPANT, CLAUSE)))
            for noun in nouns.tolist():
                opinions[noun] = _with_link(ranked.get(noun, {NOBODY: 1}), *links[noun].item())
        return links, opinions

    def _reported(self, analysis: Analysis, rankings: Iterable[Ranking]) -> Iterator[Ranking]:
        """Tells `advance` of the batch's own words as the encoder gets through them."""
        advance, done = self._advance or (lambda words: None), analysis.batch.first_own_row
        for ranking in rankings:
            reached = max(int(analysis.mentions["head"][ranking.candidates[-1]]), done)
            advance(reached - done)
            done = reached
            yield ranking
        advance(len(analysis.batch) - done)


def _opinions(trace: np.ndarray) -> dict[int, Opinion]:
    opinions: dict[int, Opinion] = defaultdict(dict)
    for mention, candidate, probability in trace.tolist():
        opinions[mention][candidate] = probability
    return dict(opinions)


def _with_link(opinion: Opinion, antecedent: int, confidence: float) -> Opinion:
    """A mention that opened an entity may have been linked later, when another showed two to be one."""
    if antecedent == NOBODY or opinion[NOBODY] < max(opinion.values()):
        return opinion
    return {antecedent: confidence, NOBODY: 1 - confidence}


def _doubts(analysis: Analysis, opinions: dict[int, Opinion]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The mentions that need the encoder, and those that it may revise if it reads them anyway."""
    mentions = analysis.mentions
    revisable, (linked, unlinked) = np.zeros(len(mentions), bool), np.zeros((2, len(mentions)))
    for mention, opinion in opinions.items():
        revisable[mention], unlinked[mention] = True, opinion.get(NOBODY, 0)
        linked[mention] = max((chance for other, chance in opinion.items() if other != NOBODY), default=0)
    revisable &= (mentions["kind"] != NAME) | (linked < SURE_OF_NAME)
    # A pronoun may seem to have no antecedent only because the filters let none through.
    is_expletive = analysis.words["rel"][mentions["head"]] == rel.EXPL
    sure = (linked >= SURE) | (unlinked >= SURE) & (is_expletive | (mentions["kind"] != PRONOUN))
    return revisable & ~sure, revisable | (mentions["kind"] == PARTICIPANT)
