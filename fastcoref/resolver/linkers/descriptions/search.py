"""Reads mentions from left to right, and ranks the entities so far against a new one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.jit import kernel, part
from fastcoref.learn.scorers import network
from fastcoref.resolver.decode import decide
from fastcoref.resolver.linkers.descriptions import candidates, records
from fastcoref.resolver.linkers.descriptions.candidates import BY_TEXT, MOST_CANDIDATES, Shortlist
from fastcoref.resolver.linkers.descriptions.features import (
    CANDIDATE_AT,
    CHOICE,
    CHOICE_AT,
    NOMINAL_FEATURES,
    PAIR,
    PAIR_AT,
    PROFILE,
    describe_choice,
    describe_pair,
    describe_profile,
)
from fastcoref.resolver.linkers.descriptions.history import absorb, open_entity, root_of
from fastcoref.resolver.linkers.descriptions.records import NEW, Text
from fastcoref.resolver.proposals import Policy

COLUMNS = len(NOMINAL_FEATURES.names)
# A row for each candidate that was scored. A mention's rows are together, and end with that of NEW.
TRACE = np.dtype(
    [
        ("mention", np.int32),
        ("candidate", np.int32),  # the mention by which an entity was found
        ("noun", np.int32),  # the one that a link to that entity would lead to
        ("probability", np.float32),
        ("features", np.uint8, (COLUMNS,)),
    ],
    align=True,
)
# A wrong mention between a pronoun and its antecedent spoils that link too, so it needs these log odds more.
BETWEEN_MARGIN = 2.0
LEAST_PROPOSED = 0.005  # the probability from which a candidate is passed on to the decoder


class Weights(NamedTuple):
    network: network.QuantisedNetwork
    slots: NDArray[np.int32]  # by feature and value, a row of its `features`
    margins: NDArray[np.float32]  # by form: added to the score of a new entity


class Scratch(NamedTuple):
    profiles: np.ndarray  # by mention
    choice: np.ndarray
    pairs: np.ndarray  # these three by candidate
    scores: NDArray[np.float32]
    chances: NDArray[np.float32]
    layers: network.Layers


def new_scratch(mentions: int, weights: Weights) -> Scratch:
    scores, chances = np.zeros((2, MOST_CANDIDATES + 1), np.float32)
    return Scratch(
        np.empty(mentions, PROFILE.row_type),
        np.zeros(1, CHOICE.row_type),
        np.zeros(MOST_CANDIDATES, PAIR.row_type),
        scores,
        chances,
        network.new_layers(weights.network, COLUMNS),
    )


@part
def _describe(text: Text, found: Shortlist, scratch: Scratch, index: int, count: int) -> None:
    describe_choice(text, found, index, count, scratch.choice[0])
    for place in range(count + 1):
        mention = found.mentions[place] if place < count else index
        if not text.phrases[mention].is_profiled:
            text.phrases[mention].is_profiled = True
            describe_profile(text, mention, scratch.profiles[mention])
        if place < count:
            describe_pair(text, found, index, place, count, scratch.pairs[place])


@part
def _put(weights: Weights, scratch: Scratch, count: int, first: int, values: NDArray[np.uint8]) -> int:
    for column in range(len(values)):
        scratch.layers.slots[count + column] = weights.slots[first + column, values[column]]
    return count + len(values)


@part
def _score(found: Shortlist, scratch: Scratch, weights: Weights, index: int, count: int) -> None:
    """With no network, the first candidate of the same words wins."""
    if not len(weights.network.output):
        for place in range(count + 1):
            scratch.scores[place] = 0 if place == count else 9 - 20 * (found.routes[place] > BY_TEXT) - place
        return
    layers = scratch.layers
    inputs = _put(weights, scratch, 0, 0, scratch.profiles[index].values)
    network.share(
        weights.network, layers, _put(weights, scratch, inputs, CHOICE_AT, scratch.choice[0].values), 0
    )
    layers.rows[0], layers.scales[0] = 0, 1  # the one input of NEW
    for place in range(count + 1):
        inputs = 0
        if place < count:
            inputs = _put(weights, scratch, 0, CANDIDATE_AT, scratch.profiles[found.mentions[place]].values)
            inputs = _put(weights, scratch, inputs, PAIR_AT, scratch.pairs[place].values)
        scratch.scores[place] = network.score(weights.network, layers, inputs, int(place == count))


@part
def _normalise(scratch: Scratch, count: int) -> None:
    top, total = scratch.scores[np.argmax(scratch.scores[: count + 1])], np.float32(0)
    for place in range(count + 1):
        scratch.chances[place] = np.exp(scratch.scores[place] - top)
        total += scratch.chances[place]
    for place in range(count + 1):
        scratch.chances[place] /= total


@part
def _record(text: Text, found: Shortlist, scratch: Scratch, index: int, count: int, rows: np.ndarray) -> None:
    for place in range(count + 1):
        row = rows[place]
        row.mention, row.candidate, row.noun, row.probability = index, NEW, NEW, scratch.chances[place]
        if place < count:
            row.candidate, row.noun = found.mentions[place], text.entities[found.roots[place]].noun
        for column in range(COLUMNS if place < count else CANDIDATE_AT):
            if column < CHOICE_AT:
                value = scratch.profiles[index].values[column]
            elif column < CANDIDATE_AT:
                value = scratch.choice[0].values[column - CHOICE_AT]
            elif column < PAIR_AT:
                value = scratch.profiles[row.candidate].values[column - CANDIDATE_AT]
            else:
                value = scratch.pairs[place].values[column - PAIR_AT]
            row.features[column] = value


@part
def _propose(text: Text, found: Shortlist, scratch: Scratch, index: int, count: int, rows: np.ndarray) -> int:
    """A link leads to an entity's latest noun, if that has been read. Returns the rows that were filled."""
    filled = 0
    for place in range(count):
        if scratch.chances[place] >= LEAST_PROPOSED:
            row, noun = rows[filled], text.entities[found.roots[place]].noun
            row.mention, row.candidate = index, noun if noun < index else found.mentions[place]
            row.probability, row.second_opinion, row.gender = scratch.chances[place], 0, 0
            filled += 1
    return filled


@part
def _read(text: Text, index: int, root: int) -> None:
    """Add a mention, or the history at an old root, to the history of its entity."""
    if root != index:
        absorb(text, root, index)
    mention, entity = text.mentions[index], text.entities[root]
    is_predicate = text.phrases[index].tie >= records.COPULA and mention.kind != kinds.NAME
    if mention.kind not in (kinds.PRONOUN, kinds.PARTICIPANT) and not is_predicate:
        entity.noun = max(entity.noun, text.entities[index].noun)


@part
def _try(
    text: Text, found: Shortlist, rows: np.ndarray, count: int, policy: Policy, threshold: float
) -> None:
    """Let the decoder link a mention in the draft, and join the two histories if it does."""
    own = root_of(text, rows[0].mention)
    if decide(text.table, rows, policy, threshold) >= 0:
        for other in found.roots[:count]:
            if root_of(text, other) == root_of(text, own):
                _read(text, max(own, other), min(own, other))


@part
def _document_size(text: Text, opening: int) -> int:
    low, high = opening, len(text.mentions) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if text.mentions[middle].opening == opening else (low, middle)
    return low - opening


@kernel
def search(
    text: Text,
    found: Shortlist,
    scratch: Scratch,
    weights: Weights,
    policy: Policy,
    threshold: float,
    proposals: np.ndarray,
    trace: np.ndarray,
) -> tuple[int, int]:
    """Fill in `proposals`, and the zeroed `trace` unless it is empty. Returns the rows of both.

    Each mention's proposals are tried in the draft at once, since the features of the next ones depend on it.
    """
    proposed = traced = 0
    for index in range(len(text.mentions)):
        open_entity(text, index)
    for index in range(len(text.mentions) - 1):
        mention, phrase, root = text.mentions[index], text.phrases[index], root_of(text, index)
        if index == mention.opening:
            candidates.open_document(found, _document_size(text, index))
        _read(text, index, root)
        count = 0
        if mention.kind not in (kinds.PRONOUN, kinds.PARTICIPANT) and phrase.form != records.NO_NOUN:
            count = candidates.find_candidates(text, found, index)
        if count:
            _describe(text, found, scratch, index, count)
            _score(found, scratch, weights, index, count)
            scratch.scores[count] += weights.margins[phrase.form]
            for place in range(count):
                scratch.scores[place] -= BETWEEN_MARGIN * scratch.pairs[place].is_between
            _normalise(scratch, count)
            if len(trace):
                _record(text, found, scratch, index, count, trace[traced:])
                traced += count + 1
            rows = proposals[proposed:]
            rows = rows[: _propose(text, found, scratch, index, count, rows)]
            proposed += len(rows)
            if len(rows):
                _try(text, found, rows, count, policy, threshold)
        candidates.enter(text, found, index)
    return proposed, traced
