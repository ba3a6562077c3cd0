"""The one writer of the entity table. It turns proposals into merges.

For each mention in turn, the probabilities of its candidates are added up by entity. An entity that
`can_merge` refuses is struck off, and so is that of a pronoun's fellow argument. The best of the others is
taken, unless no antecedent is likelier.
Each proposal is read a bounded number of times, whatever its score.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import fellow_argument
from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.jit import kernel, part
from fastcoref.resolver.entities.table import (
    NEW_HERE,
    NO_VOICE,
    NOBODY,
    Table,
    can_merge,
    empty_table,
    merge,
    root_of,
)
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.traits import ANIMATE, NOT_LISTED, OPEN, add_traits, can_be_one
from fastcoref.resolver.proposals import Policy, Proposals

LEAST_PROBABILITY = 0.002  # of a link or its absence, before calibration
SECOND_FLOOR = 0.001  # is added to a second opinion, as `Policy.floor` is to the first


def open_table(evidence: Evidence) -> Table:
    """A table in which each mention and each voice is an entity of its own."""
    analysis, turns = evidence.analysis, evidence.turns
    table = empty_table(int(turns["voice"].max(initial=len(analysis.mentions) - 1)) + 2)
    _open(analysis.words, analysis.mentions, analysis.batch.document_starts, evidence.traits, turns, table)
    return table


@kernel
def _open(
    words: np.ndarray,
    mentions: np.ndarray,
    documents: NDArray[np.int32],
    traits: np.ndarray,
    turns: np.ndarray,
    table: Table,
) -> None:
    document = 0
    for row in range(len(table.parents)):
        entity, is_mention = table.entities[row], row < len(mentions) - 1
        while is_mention and mentions[row].sentence >= documents[document + 1]:
            document += 1
        table.parents[row] = entity.top = row
        table.links[row].antecedent, table.links[row].confidence = NOBODY, 1
        table.traits[row] = traits[row if is_mention else -1]
        entity.identity, entity.voice, entity.size, entity.is_named = NEW_HERE, NO_VOICE, 1, False
        entity.document = document if is_mention else -1
        table.fellows[row] = NOBODY
        if is_mention and mentions[row].kind == PRONOUN:
            table.fellows[row] = words[fellow_argument(words, mentions[row].head)].mention
    table.parents[-1] = -1
    for turn in turns:
        table.entities[turn.voice].document, table.entities[turn.voice].voice = turn.document, turn.voice
        table.traits[turn.voice].animacies = ANIMATE if turn.label else OPEN


def decode(table: Table, proposals: Proposals, threshold: float = 0.0) -> None:
    """Carry out the proposals, in their order. A link that is less sure than `threshold` is not made."""
    if len(proposals.rows):
        _decode(table, proposals.rows, proposals.policy, float(threshold))


@kernel
def _decode(table: Table, rows: np.ndarray, policy: Policy, threshold: float) -> None:
    start = 0
    for stop in range(1, len(rows) + 1):
        if stop == len(rows) or rows[stop].mention != rows[start].mention:
            decide(table, rows[start:stop], policy, threshold)
            start = stop


@part
def _sane(probability: float) -> float:
    return float(probability) if 0 <= probability <= 1 else 0.0


@part
def blended(policy: Policy, first: float, second: float) -> float:
    if not policy.weight:
        return first
    return (second + SECOND_FLOOR) ** policy.weight * (first + policy.floor) ** (1 - policy.weight)


@part
def _calibrated(probability: float, slope: float, intercept: float) -> float:
    if slope == 1 and intercept == 0:
        return probability
    clipped = min(max(probability, LEAST_PROBABILITY), 1 - LEAST_PROBABILITY)
    return 1 / (1 + np.exp(-slope * np.log(clipped / (1 - clipped)) - intercept))


@part
def _sum_by_entity(table: Table, rows: np.ndarray, place: int) -> tuple[int, float, float]:
    """The likeliest row of an entity and its two sums. The row is -1 unless `place` is the entity's first."""
    root = root_of(table, rows[place].candidate)
    likeliest, most, first, second = place, -1.0, 0.0, 0.0
    for other in range(len(rows)):
        if other == place or root_of(table, rows[other].candidate) == root:
            if other < place:
                return -1, 0.0, 0.0
            probability, opinion = _sane(rows[other].probability), _sane(rows[other].second_opinion)
            first, second = first + probability, second + opinion
            if probability + opinion > most:
                likeliest, most = other, probability + opinion
    return likeliest, first, second


@part
def decide(table: Table, rows: np.ndarray, policy: Policy, threshold: float) -> int:
    """Link one mention, given its proposals. Returns the place of the one that was taken, or -1."""
    mention = rows[0].mention
    own, fellow = root_of(table, mention), root_of(table, table.fellows[mention])
    best, best_score, total = -1, 0.0, 0.0
    first_left, second_left = 1.0, 1.0  # what remains for no antecedent
    for place in range(len(rows)):
        root = root_of(table, rows[place].candidate)
        if root in (own, NOBODY):
            continue
        likeliest, first, second = _sum_by_entity(table, rows, place)
        first_left, second_left = first_left - first, second_left - second
        if likeliest >= 0 and root != fellow and can_merge(table, own, root):
            score = blended(policy, first, second)
            total += score
            if score > best_score:
                best, best_score = likeliest, score
    nobody = blended(policy, max(first_left, 0.0), max(second_left, 0.0))
    if best < 0 or best_score < policy.nobody * nobody:
        return -1
    correction = policy.calibration[rows[best].gender]
    confidence = float(np.float32(_calibrated(best_score / (total + nobody), correction[0], correction[1])))
    if confidence < threshold or not merge(table, mention, rows[best].candidate, confidence):
        return -1
    return best


@kernel
def close_names(table: Table, mentions: np.ndarray) -> None:
    """From now on two entities that both have a name stay apart, whatever a pronoun or a description says."""
    for row in range(len(mentions) - 1):
        if mentions[row].kind == NAME or table.traits[row].listed != NOT_LISTED:
            table.entities[root_of(table, row)].is_named = True


@kernel
def inherit(table: Table, rows: NDArray[np.int32], entities: np.ndarray, traits: np.ndarray) -> None:
    """Say that each row is an entity of an earlier piece of its document, given with its ENTITY and TRAITS.

    Rows of one identity must be together, and are merged. A row that cannot be that entity stays as it is.
    """
    holder = -1
    for place in range(len(rows)):
        earlier, root = entities[place], root_of(table, rows[place])
        entity = table.entities[root]
        if place and earlier.identity != entities[place - 1].identity:
            holder = -1
        if entity.identity == NEW_HERE and can_be_one(table.traits[root], traits[place]):
            entity.identity = earlier.identity
            entity.is_named |= earlier.is_named
            add_traits(table.traits[root], traits[place])
        if entity.identity == earlier.identity:
            if holder >= 0:
                merge(table, rows[place], holder, 1.0)
            holder = rows[place]


@kernel
def identify(table: Table, roots: NDArray[np.int32], given: int) -> int:
    """Give each of these entities an identity, unless it has one. Returns how many have been `given` now."""
    for root in roots:
        if table.entities[root].identity == NEW_HERE:
            given += 1
            table.entities[root].identity = given
    return given
