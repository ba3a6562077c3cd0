"""Labels the candidates that a model met while reading a gold corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import COORDINATION
from fastcoref.analysis.relations import FIRST_CONJUNCT
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.trace import group_starts, shortlisted
from fastcoref.training.gold_corpus import GoldCorpus

# A link to the right pronoun in a chain that has already lost its noun is worth this much of a whole one.
LOST_NOUN = 0.3
WRONG_SPAN = 0.1
NEARLY_BEST = 0.5  # of the best reward


@dataclass(frozen=True, slots=True)
class LabelledTrace:
    """The rows of a trace whose pronouns have a known answer."""

    trace: np.ndarray
    rewards: NDArray[np.float32]
    weights: NDArray[np.float32]  # by pronoun

    @property
    def starts(self) -> NDArray[np.int64]:
        return group_starts(self.trace)

    @property
    def is_best(self) -> NDArray[np.bool_]:
        """For learners that know only right and wrong: the rows about as good as their pronoun's best."""
        starts = self.starts
        return self.rewards > NEARLY_BEST * np.repeat(
            np.maximum.reduceat(self.rewards, starts[:-1]), np.diff(starts)
        )

    def shortlist(self) -> "LabelledTrace":
        """The rows that the second pass sees. With no right candidate left, NOBODY is right."""
        kept = shortlisted(self.trace)
        trace, rewards = self.trace[kept], self.rewards[kept]
        starts = group_starts(trace)
        rewards[starts[1:] - 1] += np.add.reduceat(rewards, starts[:-1]) == 0
        return LabelledTrace(trace, rewards, self.weights)


def concatenate(parts: Sequence[LabelledTrace]) -> LabelledTrace:
    return LabelledTrace(
        *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(LabelledTrace))
    )


def label(
    corpus: GoldCorpus, text: Discourse, trace: np.ndarray, weight: float, strict: bool = True
) -> LabelledTrace:
    """Unless it is `strict`, any link into the right entity has the whole reward."""
    rows = text.mentions["head"][trace["pronoun"]]
    known = corpus.judged[rows] if corpus.cases is None else np.isin(rows, corpus.cases["pronoun"])
    trace, rows = trace[known], rows[known]
    is_nobody = trace["candidate"] == NOBODY
    group = np.cumsum(is_nobody) - is_nobody
    if corpus.cases is None:
        rewards = _by_chains(corpus, text, trace, rows, strict)
    else:
        rewards = _by_names(corpus, text, trace, rows) * ~is_nobody
    answered = np.bincount(group, rewards) > 0
    kept = answered[group]
    return LabelledTrace(
        trace[kept], rewards[kept].astype(np.float32), np.full(answered.sum(), weight, np.float32)
    )


def _by_chains(
    corpus: GoldCorpus, text: Discourse, trace: np.ndarray, rows: np.ndarray, strict: bool
) -> np.ndarray:
    """NOBODY is right as far as no candidate is."""

    def chances(indices: np.ndarray) -> NDArray[np.float64]:
        mentions = text.mentions.take(np.where(indices >= 0, indices, trace["pronoun"]))
        return corpus.chances(rows, mentions["first"], mentions["last"])

    is_nobody = trace["candidate"] == NOBODY
    link = chances(trace["candidate"]) * ~is_nobody
    rewards = link.copy()
    if strict:
        rewards *= np.where(chances(trace["noun"]) >= link, 1, LOST_NOUN)
        rewards *= np.where(_miscounts(corpus, text, trace, rows), WRONG_SPAN, 1)
    if len(trace):
        rewards[is_nobody] = 1 - np.maximum.reduceat(link, group_starts(trace)[:-1])
    return rewards


def _miscounts(corpus: GoldCorpus, text: Discourse, trace: np.ndarray, rows: np.ndarray) -> NDArray[np.bool_]:
    """Where a candidate is "John" and the gold mention "John and Mary", or the reverse: they share a head."""
    mentions = text.mentions.take(np.where(trace["candidate"] >= 0, trace["candidate"], trace["pronoun"]))
    gold = corpus.chains.mention(rows, corpus.gold.head_of(mentions["first"], mentions["last"]))
    is_whole = mentions["kind"] == COORDINATION
    conjunct_end = text.mentions["last"][trace["candidate"] + is_whole]
    return (is_whole | (mentions["conjunct"] == FIRST_CONJUNCT)) & (
        is_whole != (corpus.gold.last[gold] > conjunct_end + 1)
    )


def _by_names(corpus: GoldCorpus, text: Discourse, trace: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """GAP labels two names. Where neither is right, any other entity may be."""
    assert corpus.cases is not None
    cases, roots, heads = corpus.cases, text.entities["root"], text.mentions["head"][:-1]
    own = cases[corpus.document_of(heads)]
    inside = (own["first"] <= heads[:, None]) & (heads[:, None] <= own["last"])
    right = np.isin(roots, roots[:-1][(inside & own["coreferent"]).any(axis=1)])
    wrong = np.isin(roots, roots[:-1][(inside & ~own["coreferent"]).any(axis=1)])
    neither = ~cases["coreferent"][corpus.document_of(rows)].any(axis=1)
    candidates = trace["candidate"]
    return np.where(neither, ~wrong[candidates], right[candidates]).astype(np.float64)
