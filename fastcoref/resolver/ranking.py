"""How a model ranked each mention's candidates, and which features decided."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.learn.features.declaration import Feature
from fastcoref.learn.features.values import named
from fastcoref.learn.groups import softmax
from fastcoref.learn.scorers.network import Network
from fastcoref.papers.model import FEATURE_SETS, PairwiseModel
from fastcoref.papers.pairs import own_pronouns
from fastcoref.resolver.decode import SECOND_FLOOR
from fastcoref.resolver.engine import Engine, decoded
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.knowledge.vectors import find_words, unit_vectors
from fastcoref.resolver.linkers.descriptions.features import CANDIDATE_AT
from fastcoref.resolver.linkers.names.features import PAIR_AT
from fastcoref.resolver.linkers.names.ranker import bundled_name_ranker
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.resolver.linkers.pronouns.search import SETTLED
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.resolver.scorers.scorer import Pace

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


class Rankings(NamedTuple):
    links: np.ndarray  # of LINK, by row of the table
    by_linker: list[Ranking]  # a mention may be in several


def rank(engine: Engine, evidence: Evidence, rows: range) -> Rankings:
    """The engine's links, and the rankings behind at least those of the mentions in these rows."""
    piece, named = engine.propose(evidence, Pace(rows=rows))
    rankings = [_rank_names(engine, evidence)] * engine.all_mentions
    if engine.scorer is not None:
        rankings += [rank_blended(proposals) for proposals in piece.others[: 1 + engine.all_mentions]]
    else:
        rankings.append(_rank_pronouns(engine, evidence, named))
        if engine.all_mentions:
            draft = engine.draft(named, engine.propose_pronouns(evidence, named)[0])
            rankings.append(_rank_descriptions(engine, evidence, draft))
    return Rankings(decoded(named, piece.others, engine.threshold).links, rankings)


def _rank_names(engine: Engine, evidence: Evidence) -> Ranking:
    """Of each spelling at its first use. A referent is shown by the first use of its fullest spelling."""
    ranker, names = bundled_name_ranker(), evidence.names
    trace = ranker.decode(evidence, engine.threshold, traced=True).trace
    firsts = np.append(names.uses["mention"][names.spellings["first_use"]], NOBODY)
    trace = trace[firsts[trace["spelling"]].argsort(kind="stable")]
    columns = np.array(ranker.coding.columns)

    def scores_without(rows: Rows) -> np.ndarray:
        is_present = (columns < PAIR_AT) == (trace["referent"][rows] == NOBODY)[:, None]
        slots = ranker.coding.slots(trace["features"][rows])[:, columns] * is_present
        return _leave_out(lambda varied: ranker.weights[varied].sum(axis=1), slots, len(columns))

    declared = {name: ranker.coding.computed.features[name] for name in ranker.coding.names}
    pairs = firsts[trace["spelling"]], firsts[trace["referent"]]
    return Ranking(*pairs, trace["probability"], declared, trace["features"][:, columns], scores_without)


def rank_blended(proposals: Proposals) -> Ranking:
    """A row for each candidate, and one for having no antecedent."""
    policy, (mentions, groups) = proposals.policy, np.unique(proposals.rows["mention"], return_inverse=True)
    nobody = proposed(mentions, NOBODY, (1 - np.bincount(groups, proposals.rows["probability"])).clip(0))
    nobody["second_opinion"] = (1 - np.bincount(groups, proposals.rows["second_opinion"])).clip(0)
    rows = np.concatenate([proposals.rows, nobody], dtype=nobody.dtype)
    rows = rows[rows["mention"].argsort(kind="stable")]
    encoder = policy.weight * np.log(rows["second_opinion"] + SECOND_FLOOR)
    default = (1 - policy.weight) * np.log(rows["probability"] + policy.floor)
    starts = np.append(rows["mention"].searchsorted(mentions), len(rows))

    def scores_without(pair: Rows) -> np.ndarray:
        return np.stack([default[pair], encoder[pair], encoder[pair] + default[pair]])

    features = (100 * np.column_stack([rows["second_opinion"], rows["probability"]])).round()
    probabilities = softmax(encoder + default, starts)[0]
    return Ranking(rows["mention"], rows["candidate"], probabilities, _BLENDED, features, scores_without)


def _rank_descriptions(engine: Engine, evidence: Evidence, draft: Table) -> Ranking:
    ranker, coding = engine.ranker, engine.ranker.coding
    trace = ranker.decode(evidence, draft, engine.threshold, traced=True).trace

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


def _rank_pronouns(engine: Engine, evidence: Evidence, named: Table) -> Ranking:
    linker = engine.model.linker
    if isinstance(linker, PairwiseModel):
        return _rank_pairs(engine, linker, evidence.analysis)
    trace = linker.decode(evidence, named, traced=True).trace

    def scores_without(rows: Rows) -> np.ndarray:
        pair = trace[rows]
        if linker.scorer:
            inputs = linker.scorer_inputs(pair)
            return np.delete(
                _leave_out(linker.scorer.score, inputs, inputs.shape[1] - 1), list(linker.fixed), axis=0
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
