"""How a model ranked each pronoun's candidates, and which features decided."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.learn.features.declaration import Feature
from fastcoref.learn.scorers.network import Network
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel
from fastcoref.papers.pairs import own_pronouns
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entity_model import EntityModel, plain_features
from fastcoref.resolver.knowledge.vectors import find_words, unit_vectors
from fastcoref.resolver.search.scratch import NOBODY
from fastcoref.resolver.search.search import SETTLED

Rows = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Ranking:
    """A row for each pair of a pronoun and a candidate, with each pronoun's rows together."""

    pronouns: np.ndarray  # mentions
    candidates: np.ndarray  # mentions, or NOBODY
    probabilities: np.ndarray
    declared: Mapping[str, Feature]  # the columns of `features`
    features: np.ndarray
    # Scores of some rows of one pronoun: by the feature that is left out, and last with them all.
    scores_without: Callable[[Rows], np.ndarray]

    def reasons(self, best: int, second: int) -> NDArray[np.float64]:
        """For each feature, how much of one row's lead over another is lost without it."""
        scores = self.scores_without(np.array([best, second]))
        leads = scores[:, 0] - scores[:, 1]
        return leads[-1] - leads[:-1]


def rank(engine: Engine, analysis: Analysis) -> Ranking:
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
