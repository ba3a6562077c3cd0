"""Weighs a conversation as a whole, by the forward-backward algorithm of a linear-chain CRF.

The state of an utterance is a pair of two different candidates, its speaker and its addressee. A pair's score
is the sum of theirs. Two neighbouring states add the score of their succession, which depends only on who is
in both. So a step costs as much as there are pairs, and not as much as there are pairs of pairs.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import kernel, part
from fastcoref.resolver.entities.table import NOBODY

CANDIDATES = 12  # of an utterance
UNLISTED = (-2, -3)  # in place of persons: two people whom the text around does not show
SPEAKER, ADDRESSEE = range(2)

# What can follow when Ann has spoken to Bo.
SUCCESSIONS = ("Ann to Bo", "Bo to Ann", "Ann to Cy", "Bo to Cy", "Cy to Ann", "Cy to Bo", "Cy to Di")
GOES_ON, REPLIES, TURNS_AWAY, PASSES_ON, CUTS_IN, JOINS_IN, STARTS_ANEW = range(len(SUCCESSIONS))
SUCCESSION_COUNT = len(SUCCESSIONS)

HIGHEST_SCORE = 20.0  # and its negative is the lowest, so that no odds are 0 or infinite
_LEAST_MASS = 1e-14  # what is left of a sum of 1 after subtractions is only noise below this


class Weights(NamedTuple):
    """Scores, or the probabilities that they lead to."""

    parties: NDArray[np.float32]  # by utterance, SPEAKER or ADDRESSEE, and candidate
    successions: NDArray[np.float32]  # by utterance and its succession to the one before


def blank_weights(utterances: int) -> Weights:
    return Weights(
        np.zeros((utterances, 2, CANDIDATES), np.float32),
        np.zeros((utterances, SUCCESSION_COUNT), np.float32),
    )


class _Work(NamedTuple):
    """A table of pairs has a last row and column of zeros, for a person who is not its candidate."""

    forward: NDArray[np.float64]  # a table for each utterance
    backward: NDArray[np.float64]  # one table
    carried: NDArray[np.float64]  # one table
    sums: NDArray[np.float64]  # a table's sums by SPEAKER and ADDRESSEE
    places: NDArray[np.int64]  # of one utterance's candidates among those of its neighbour
    odds: NDArray[np.float64]  # by succession
    totals: NDArray[np.float64]  # likewise
    party_odds: NDArray[np.float64]  # by SPEAKER or ADDRESSEE, and candidate


def weigh(persons: NDArray[np.int32], opens: NDArray[np.bool_], scores: Weights) -> Weights:
    """The marginal probabilities. `persons` are the candidates, and `opens` is true where a chain starts."""
    size, chances = CANDIDATES + 1, blank_weights(len(persons))
    work = _Work(
        np.zeros((len(persons), size, size)),
        np.zeros((size, size)),
        np.zeros((size, size)),
        np.zeros((2, size)),
        np.zeros(CANDIDATES, np.int64),
        np.zeros(SUCCESSION_COUNT),
        np.zeros(SUCCESSION_COUNT),
        np.zeros((2, CANDIDATES)),
    )
    _weigh(persons, np.ascontiguousarray(opens), scores, work, chances)
    return chances


@part
def _odds(score: float) -> float:
    return np.exp(min(np.float64(score), HIGHEST_SCORE) if score > -HIGHEST_SCORE else -HIGHEST_SCORE)


@part
def _normalise(table: np.ndarray) -> None:
    share = 1 / table.sum()
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            table[speaker, addressee] *= share


@part
def _add_own_odds(
    persons: np.ndarray, scores: np.ndarray, source: np.ndarray, target: np.ndarray, work: _Work
) -> None:
    """Multiply each pair by the odds of its two people, and make the table add up to 1."""
    odds = work.party_odds
    for party in range(2):
        for place in range(CANDIDATES):
            odds[party, place] = 0 if persons[place] == NOBODY else _odds(scores[party, place])
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            own = odds[SPEAKER, speaker] * odds[ADDRESSEE, addressee]
            target[speaker, addressee] = source[speaker, addressee] * own
        target[speaker, speaker] = 0
    _normalise(target)


@part
def _prepare_step(
    own: np.ndarray, theirs: np.ndarray, table: np.ndarray, scores: np.ndarray, work: _Work
) -> None:
    """For a step to an utterance from its neighbour, whose candidates are `theirs` and pairs `table`."""
    for place in range(CANDIDATES):
        work.places[place] = CANDIDATES
        work.sums[SPEAKER, place] = work.sums[ADDRESSEE, place] = 0
        for other in range(CANDIDATES):
            work.sums[SPEAKER, place] += table[place, other]
            work.sums[ADDRESSEE, place] += table[other, place]
            if own[place] == theirs[other]:
                work.places[place] = other
    for succession in range(SUCCESSION_COUNT):
        work.odds[succession] = _odds(scores[succession])


@part
def _masses(table: np.ndarray, sums: np.ndarray, speaker: int, addressee: int) -> tuple[float, ...]:
    """By succession, the total of the pairs in an earlier table that lead to a pair in that way."""
    same, swapped = table[speaker, addressee], table[addressee, speaker]
    turns_away = max(sums[SPEAKER, speaker] - same, 0.0)
    passes_on = max(sums[ADDRESSEE, speaker] - swapped, 0.0)
    cuts_in = max(sums[SPEAKER, addressee] - swapped, 0.0)
    joins_in = max(sums[ADDRESSEE, addressee] - same, 0.0)
    anew = max(1 - same - swapped - turns_away - passes_on - cuts_in - joins_in, _LEAST_MASS)
    return same, swapped, turns_away, passes_on, cuts_in, joins_in, anew


@part
def _step(table: np.ndarray, target: np.ndarray, work: _Work) -> None:
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            masses, total = _masses(table, work.sums, work.places[speaker], work.places[addressee]), 0.0
            for succession in range(SUCCESSION_COUNT):
                total += masses[succession] * work.odds[succession]
            target[speaker, addressee] = total


@part
def _fill(table: np.ndarray) -> None:
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            table[speaker, addressee] = 1


@part
def _note_parties(forward: np.ndarray, work: _Work, chances: np.ndarray) -> None:
    both = work.carried
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            both[speaker, addressee] = forward[speaker, addressee] * work.backward[speaker, addressee]
    _normalise(both)
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            chances[SPEAKER, speaker] += both[speaker, addressee]
            chances[ADDRESSEE, addressee] += both[speaker, addressee]


@part
def _note_successions(earlier: np.ndarray, work: _Work, chances: np.ndarray) -> None:
    totals = work.totals
    for succession in range(SUCCESSION_COUNT):
        totals[succession] = 0
    for speaker in range(CANDIDATES):
        for addressee in range(CANDIDATES):
            masses = _masses(earlier, work.sums, work.places[speaker], work.places[addressee])
            for succession in range(SUCCESSION_COUNT):
                totals[succession] += (
                    masses[succession] * work.odds[succession] * work.carried[speaker, addressee]
                )
    for succession in range(SUCCESSION_COUNT):
        chances[succession] = totals[succession] / totals.sum()


@kernel
def _weigh(persons: np.ndarray, opens: np.ndarray, scores: Weights, work: _Work, chances: Weights) -> None:
    forward, odds = work.forward, work.odds
    for index in range(len(persons)):
        if opens[index] or index == 0:
            _fill(forward[index])
        else:
            _prepare_step(
                persons[index], persons[index - 1], forward[index - 1], scores.successions[index], work
            )
            _step(forward[index - 1], forward[index], work)
        _add_own_odds(persons[index], scores.parties[index], forward[index], forward[index], work)

    _fill(work.backward)
    for index in range(len(persons) - 1, -1, -1):
        _note_parties(forward[index], work, chances.parties[index])
        if opens[index] or index == 0:
            _fill(work.backward)
            continue
        _add_own_odds(persons[index], scores.parties[index], work.backward, work.carried, work)
        _prepare_step(persons[index], persons[index - 1], forward[index - 1], scores.successions[index], work)
        _note_successions(forward[index - 1], work, chances.successions[index])
        _prepare_step(persons[index - 1], persons[index], work.carried, scores.successions[index], work)
        odds[PASSES_ON], odds[CUTS_IN] = odds[CUTS_IN], odds[PASSES_ON]  # read backwards, each is the other
        _step(work.carried, work.backward, work)
