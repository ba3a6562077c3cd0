"""How a model ranked each mention's candidates, and which features decided."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.learn.features.declaration import Feature
from fastcoref.learn.features.values import named
from fastcoref.learn.scorers.network import Network
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel
from fastcoref.papers.pairs import own_pronouns
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entity_model import EntityModel, plain_features
from fastcoref.resolver.knowledge.vectors import find_words, unit_vectors
from fastcoref.resolver.large.blend import mixture_for
from fastcoref.resolver.large.engine import LargeEngine
from fastcoref.resolver.nominals.features import CANDIDATE_AT
from fastcoref.resolver.search.scratch import NOBODY
from fastcoref.resolver.search.search import SETTLED

Rows = NDArray[np.int64]

_PERCENT = named(*(f"{percent}%" for percent in range(101)))
_BLENDED = {
    "encoder": Feature("the encoder's probability", _PERCENT),
    "default": Feature("the default model's probability", _PERCENT),
}


@dataclass(frozen=True, slots=True)
class Ranking:
    """A row for each pair of an anaphor and a candidate, with each anaphor's rows together."""

    anaphors: np.ndarray  # mentions
    candidates: np.ndarray  # mentions, or NOBODY
    probabilities: np.ndarray
    declared: Mapping[str, Feature]  # the columns of `features`
    features: np.ndarray
    # Scores of some rows of one anaphor: by the feature that is left out, and last with them all.
    scores_without: Callable[[Rows], np.ndarray]

    def reasons(self, best: int, second: int) -> NDArray[np.float64]:
        """For each feature, how much of one row's lead over another is lost without it."""
        scores = self.scores_without(np.array([best, second]))
        leads = scores[:, 0] - scores[:, 1]
        return leads[-1] - leads[:-1]


def rank(engine: Engine, analysis: Analysis, rows: range) -> tuple[np.ndarray, list[Ranking]]:
    """The engine's links, and the rankings behind at least those of the mentions in these rows."""
    if isinstance(engine, LargeEngine):
        links, choices = engine.decide(analysis, rows)
        return links, [_rank_blended(analysis, choices)]
    links = engine.model.linker.link(analysis, engine.lexicon, engine.genders)
    rankings = [_rank_pronouns(engine, analysis)]
    if engine.mentions == "all":
        rankings.append(_rank_nominals(engine, analysis, links))
    return links, rankings


def _rank_blended(analysis: Analysis, choices: np.ndarray) -> Ranking:
    def scores_without(rows: Rows) -> np.ndarray:
        pair = choices[rows]
        mixture = mixture_for(analysis.mentions["kind"][pair["mention"][0]])
        encoder, default = np.nan_to_num(mixture.terms(pair["encoder"], pair["default"]))
        return np.stack([default, encoder, encoder + default])

    features = np.nan_to_num(100 * np.column_stack([choices["encoder"], choices["default"]])).round()
    return Ranking(
        choices["mention"], choices["candidate"], choices["probability"], _BLENDED, features, scores_without
    )


def _rank_nominals(engine: Engine, analysis: Analysis, links: np.ndarray) -> Ranking:
    """Adds their links to `links`."""
    ranker, coding = engine.ranker, engine.ranker.coding
    trace = ranker.decode(
        analysis, engine.lexicon, engine.genders, links, engine.threshold, traced=True
    ).trace

    def scores_without(rows: Rows) -> np.ndarray:
        is_new = trace["candidate"][rows] == NOBODY
        slots = coding.slots(trace["features"][rows])[:, coding.columns]
        slots[is_new] *= np.array(coding.columns, int) < CANDIDATE_AT

        def score(varied: np.ndarray) -> np.ndarray:
            inputs = np.zeros((len(varied), coding.size + 1), np.float32)
            np.put_along_axis(inputs, varied, 1, axis=1)
            inputs[:, -1] = np.resize(is_new, len(varied))
            return ranker.network.scores(inputs) if ranker.network else np.zeros(len(varied))

        return _leave_out(score, slots, slots.shape[1])

    declared = {name: coding.computed.features[name] for name in coding.names}
    features = trace["features"][:, coding.columns]
    return Ranking(
        trace["mention"], trace["candidate"], trace["probability"], declared, features, scores_without
    )


def _rank_pronouns(engine: Engine, analysis: Analysis) -> Ranking:
    linker = engine.model.linker
    if isinstance(linker, PairwiseModel):
        return _rank_pairs(engine, linker, analysis)
    trace = linker.decode(analysis, engine.lexicon, engine.genders, traced=True).trace

    def scores_without(rows: Rows) -> np.ndarray:
        pair = trace[rows]
        if linker.scorer:
            return _leave_out(
                linker.scorer.score, plain_features(pair, linker.coding), len(linker.coding.names)
            )
        slots = linker.coding.slots(pair["features"])[:, linker.coding.columns]
        score = _network_scores if linker.network and pair["first_pass"].max() < SETTLED else _linear_scores
        return _leave_out(
            lambda varied: score(linker, np.resize(pair, len(varied)), varied), slots, slots.shape[1]
        )

    features = trace["features"][:, linker.coding.columns]
    return Ranking(
        trace["pronoun"],
        trace["candidate"],
        trace["probability"],
        {name: linker.coding.computed.features[name] for name in linker.coding.names},
        features,
        scores_without,
    )


def _rank_pairs(engine: Engine, model: PairwiseModel, analysis: Analysis) -> Ranking:
    feature_set = FEATURE_SETS[model.features](analysis, engine.lexicon, engine.genders)
    pairs = model.pairs(analysis, own_pronouns(analysis))
    features = feature_set.describe(pairs)
    probabilities = model.scorer.probabilities(model.scorer.score(features), pairs.starts)

    def scores_without(rows: Rows) -> np.ndarray:
        return _leave_out(model.scorer.score, features[rows], features.shape[1])

    return Ranking(
        pairs.pronoun_of_rows,
        pairs.candidates,
        probabilities,
        feature_set.features,
        features,
        scores_without,
    )


def _leave_out(score: Callable[[np.ndarray], np.ndarray], rows: np.ndarray, columns: int) -> np.ndarray:
    kept = ~np.eye(columns + 1, rows.shape[1], dtype=bool)
    kept[-1] = True
    return score((rows * kept[:, None]).reshape(-1, rows.shape[1])).reshape(columns + 1, len(rows))


def _linear_scores(model: EntityModel, trace: np.ndarray, slots: np.ndarray) -> np.ndarray:
    columns, start = np.array(model.coding.columns), model.coding.computed.start
    present = np.where(
        (trace["candidate"] == NOBODY)[:, None],
        columns < start("mention"),
        (columns >= start("mention")) & (columns < start("detail")),
    )
    return model.first_pass[trace["context"][:, None], slots * present].sum(axis=1)


def _network_scores(model: EntityModel, trace: np.ndarray, slots: np.ndarray) -> np.ndarray:
    assert isinstance(model.network, Network)
    is_nobody = trace["candidate"] == NOBODY
    inputs = np.zeros((len(trace), model.network.inputs.shape[1]), np.float32)
    of_pronoun = np.array(model.coding.columns) < model.coding.computed.start("mention")
    np.put_along_axis(inputs, slots * (~is_nobody[:, None] | of_pronoun), 1, axis=1)
    keys = np.hstack([trace["pronoun_words"], trace["candidate_words"]])
    inputs[:, model.coding.size : -1] = unit_vectors(model.vectors)[find_words(model.vectors, keys)].reshape(
        len(trace), -1
    )
    inputs[:, -1] = is_nobody
    return (1 - model.blend) * model.network.scores(inputs) + model.blend * _linear_scores(
        model, trace, slots
    )
