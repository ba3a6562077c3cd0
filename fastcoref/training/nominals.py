"""Trains the ranker of descriptions, each round on the entities that the round before made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.errors import FastcorefError
from fastcoref.languages import noun_rules
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.network import Choices, Member, Settings, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.engine import Engine, decoded, link_names
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.linkers.descriptions import records
from fastcoref.resolver.linkers.descriptions.features import CANDIDATE_AT, NOMINAL_FEATURES
from fastcoref.resolver.linkers.descriptions.ranker import Ranker
from fastcoref.resolver.linkers.descriptions.records import NEW
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.models import Model
from fastcoref.training.gold_corpus import GoldCorpus

ROUNDS = (
    Settings(epochs=2, groups_per_step=256, rate=0.006, decay=0.2, dropout=0.1),
    Settings(epochs=6, groups_per_step=256, rate=0.004, decay=0.7, dropout=0.1),
)
FEWEST_STEPS = 100  # in an epoch: a small corpus needs as many as a large one
HALF_RIGHT = 0.3  # the reward for an entity that has gone astray, and is right in part


@dataclass(frozen=True, slots=True)
class LinkedCorpus:
    """A gold corpus whose names and pronouns a model has linked."""

    evidence: Evidence
    table: Table
    threshold: float
    entities: NDArray[np.int64]  # by mention: its gold entity, or -1
    is_partial: bool  # only people and a few other things are labelled, and no predicate
    weight: float


@dataclass(frozen=True, slots=True)
class Labelled:
    trace: np.ndarray
    rewards: NDArray[np.float32]
    weights: NDArray[np.float32]  # by mention


def link_pronouns(corpus: GoldCorpus, model: Model, lexicon: Lexicon, weight: float = 1.0) -> LinkedCorpus:
    engine = Engine(model, lexicon, mentions="all")
    evidence = engine.evidence(corpus.batch)
    _, table = link_names(evidence, model.threshold)
    decoded(table, engine.propose_pronouns(evidence, table)[:1], model.threshold)
    entities = gold_entities(corpus, evidence.analysis)
    return LinkedCorpus(evidence, table, model.threshold, entities, not corpus.judged.all(), weight)


def gold_entities(corpus: GoldCorpus, analysis: Analysis) -> NDArray[np.int64]:
    """A mention stands for the gold one with its head. Where several share a head, the closest spans pair."""
    chains, mentions = corpus.chains, analysis.mentions[:-1]
    order = np.argsort(chains.head, kind="stable")
    heads = corpus.gold.head_of(mentions["first"], mentions["last"])
    starts, ends = (np.searchsorted(chains.head[order], heads, side) for side in ("left", "right"))
    ours = np.repeat(np.arange(len(heads)), ends - starts)
    theirs = order[np.arange(len(ours)) + np.repeat(ends - np.cumsum(ends - starts), ends - starts)]
    misfit = abs(mentions["first"][ours] - chains.first[theirs]) + abs(
        mentions["last"][ours] - chains.last[theirs]
    )
    entities, taken = np.full(len(analysis.mentions), -1), set()
    for mention, gold in np.column_stack([ours, theirs])[np.argsort(misfit, kind="stable")].tolist():
        if entities[mention] < 0 and gold not in taken:
            entities[mention] = chains.entity[gold]
            taken.add(gold)
    return entities


def label(corpus: LinkedCorpus, ranker: Ranker) -> Labelled:
    text, _, trace = ranker.decode(corpus.evidence, corpus.table.copy(), corpus.threshold, traced=True)
    if corpus.is_partial:
        phrases = text.phrases
        is_person = (phrases["noun_class"] == noun_rules.PERSON) & (text.mentions["kind"] != NAME)
        is_known = ((corpus.entities >= 0) | is_person) & (phrases["tie"] == records.NO_TIE)
        trace = trace[is_known[trace["mention"]]]
    own, is_new = corpus.entities[trace["mention"]], trace["candidate"] == NEW
    found, latest = ((own >= 0) & (corpus.entities[trace[field]] == own) for field in ("candidate", "noun"))
    rewards = np.where(found & latest, 1, HALF_RIGHT * (found | latest)).astype(np.float32)
    rewards[is_new] = np.bincount(np.cumsum(is_new) - is_new, rewards) == 0
    return Labelled(trace, rewards, np.full(is_new.sum(), corpus.weight, np.float32))


def choices_of(parts: Sequence[Labelled]) -> tuple[Coding, Choices]:
    trace = np.concatenate([part.trace for part in parts])
    ends = np.flatnonzero(trace["candidate"] == NEW)
    rewards = np.concatenate([part.rewards for part in parts])
    coding = Coding.of(NOMINAL_FEATURES, trace["features"])
    slots = coding.slots(trace["features"])
    return coding, Choices(
        shared_slots=slots[ends, :CANDIDATE_AT],
        slots=np.ascontiguousarray(slots[:, CANDIDATE_AT:]),
        shared_words=np.zeros((len(ends), 0), np.int32),
        words=np.zeros((len(trace), 0), np.int32),
        vectors=np.zeros((1, 0), np.float32),
        starts=np.append(0, ends + 1),
        rewards=rewards,
        weights=np.concatenate([part.weights for part in parts]),
    )


def _links_nouns(corpus: LinkedCorpus) -> bool:
    """Whether any gold entity has two mentions that are not pronouns."""
    entities = corpus.entities[~np.isin(corpus.evidence.analysis.mentions["kind"], (PRONOUN, PARTICIPANT))]
    return bool((np.unique(entities[entities >= 0], return_counts=True)[1] > 1).any())


def fit_ranker(
    corpora: Sequence[LinkedCorpus], ranker: Ranker, rounds: Sequence[Settings] = ROUNDS
) -> Ranker:
    """`ranker` gives the first round its entities, and the result its words and margins."""
    if not any(map(_links_nouns, corpora)):
        raise FastcorefError("the gold files link no names or descriptions for --mentions all to learn from")
    for settings in rounds:
        parts = [label(corpus, ranker) for corpus in corpora]
        if not any(len(part.trace) for part in parts):
            raise FastcorefError(
                "no description in the gold files has a candidate for --mentions all to rank"
            )
        coding, choices = choices_of(parts)
        step = int(np.clip(len(choices.weights) // FEWEST_STEPS, 1, settings.groups_per_step))
        member = Member(choices, smoothing(coding.levels, coding.is_amount), seed=0)
        network = assemble([member.fit(choices, replace(settings, groups_per_step=step))])
        ranker = replace(ranker, coding=coding, network=network)
    return ranker
