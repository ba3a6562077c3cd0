"""Reads mentions from left to right, and ranks the entities so far against a new one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.jit import kernel, part
from fastcoref.learn.scorers import network
from fastcoref.resolver.nominals import candidates, records
from fastcoref.resolver.nominals.candidates import BY_TEXT, BY_TIE, MOST_CANDIDATES, Shortlist
from fastcoref.resolver.nominals.entities import absorb, is_person, must_differ, open_entity, root_of
from fastcoref.resolver.nominals.features import (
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
from fastcoref.resolver.nominals.records import NEW, Text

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
WELL_KNOWN = 5  # mentions, after which a name always means the same whatever the lexicon takes it for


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
def _same_name(text: Text, found: Shortlist, index: int, count: int) -> int:
    """The place of a person who has gone by this very name, or -1. Such a name opens no new entity."""
    if text.mentions[index].kind == kinds.NAME:
        for place in range(min(count, 2)):
            entity = text.entities[found.roots[place]]
            if found.routes[place] == BY_TEXT and (is_person(entity) or entity.size >= WELL_KNOWN):
                return place
    return -1


@part
def _choose(text: Text, found: Shortlist, scratch: Scratch, same: int, count: int) -> int:
    """Turn scores into chances. A known name can pass only to a person who has been named in full since."""
    best, total = same if same >= 0 else count, np.float32(0)
    for place in range(count + 1):
        scratch.chances[place] = scratch.scores[place]
        if same >= 0 and place != same:
            other = found.mentions[place]
            is_rival = place < count and found.routes[place] != BY_TIE and other > found.mentions[same]
            if not (is_rival and text.entities[found.roots[place]].name == other):
                scratch.chances[place] = -np.inf
        if scratch.chances[place] > scratch.scores[best]:
            best = place
    for place in range(count + 1):
        scratch.chances[place] = np.exp(scratch.chances[place] - scratch.scores[best])
        total += scratch.chances[place]
    for place in range(count + 1):
        scratch.chances[place] /= total
    return best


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
def _bridge(
    text: Text, found: Shortlist, scratch: Scratch, best: int, count: int, threshold: float, links: np.ndarray
) -> None:
    """One mention can show two entities to be one: "the president, Obama", or a first "Silas Marner"."""
    for place in range(count):
        one, other = root_of(text, found.roots[best]), root_of(text, found.roots[place])
        if one == other or scratch.scores[place] <= scratch.scores[count]:
            continue
        routes = found.routes[best], found.routes[place]
        are_named = text.entities[one].name >= 0 and text.entities[other].name >= 0
        if are_named:
            is_shown = min(routes) == candidates.BY_HEAD and max(routes) == candidates.BY_GIVEN_NAME
        else:
            is_shown = min(routes) == BY_TIE
        first, second = min(one, other), max(one, other)
        chance = 1 / (1 + np.exp(scratch.scores[count] - scratch.scores[place]))
        is_ours = text.mentions[second].kind not in (kinds.PRONOUN, kinds.PARTICIPANT)
        if is_shown and is_ours and chance >= threshold and not must_differ(text, one, other):
            links[second].antecedent, links[second].confidence = first, chance
            text.entities[first].noun = max(text.entities[first].noun, text.entities[second].noun)
            absorb(text, first, second)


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
    threshold: float,
    links: np.ndarray,
    trace: np.ndarray,
) -> int:
    """Fill in `links`, and the zeroed `trace` unless it is empty. Returns the rows of the trace."""
    traced = 0
    for index in range(len(text.mentions)):
        open_entity(text, index)
    for index in range(len(text.mentions) - 1):
        mention, phrase = text.mentions[index], text.phrases[index]
        if index == mention.opening:
            candidates.open_document(found, _document_size(text, index))
        count = 0
        if mention.kind == kinds.PRONOUN:
            entity = text.entities[root_of(text, index)]
            entity.latest, entity.size = index, entity.size + (text.parents[index] != index)
        elif mention.kind != kinds.PARTICIPANT:
            links[index].antecedent, links[index].confidence = -1, 1
            if phrase.form != records.NO_NOUN and text.parents[index] == index:
                count = candidates.find_candidates(text, found, index)
        if count:
            same = _same_name(text, found, index, count)
            scratch.scores[0] = 0
            if same < 0 or count > 1 or len(trace):
                _describe(text, found, scratch, index, count)
                _score(found, scratch, weights, index, count)
                scratch.scores[count] += weights.margins[phrase.form]
            best = _choose(text, found, scratch, same, count)
            if len(trace):
                _record(text, found, scratch, index, count, trace[traced:])
                traced += count + 1
            if best < count and scratch.chances[best] >= threshold:
                root = found.roots[best]
                entity = text.entities[root]
                links[index].antecedent = entity.noun if entity.noun < index else found.mentions[best]
                links[index].confidence = scratch.chances[best]
                absorb(text, root, index)
                _bridge(text, found, scratch, best, count, threshold, links)
                if phrase.tie < records.COPULA or mention.kind == kinds.NAME:
                    text.entities[root_of(text, root)].noun = index
        candidates.enter(text, found, index)
    return traced
