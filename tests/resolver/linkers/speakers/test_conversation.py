"""The forward-backward kernel against a plain one over all pairs of pairs."""

from itertools import permutations

import numpy as np
import pytest

from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers import conversation
from fastcoref.resolver.linkers.speakers.conversation import CANDIDATES, UNLISTED, blank_weights, weigh


def succession(earlier, later):
    (ann, bo), (speaker, addressee) = earlier, later
    if speaker == ann:
        return conversation.GOES_ON if addressee == bo else conversation.TURNS_AWAY
    if speaker == bo:
        return conversation.REPLIES if addressee == ann else conversation.PASSES_ON
    return {ann: conversation.CUTS_IN, bo: conversation.JOINS_IN}.get(addressee, conversation.STARTS_ANEW)


def plain_weigh(persons, scores):
    """For one chain."""
    states = [np.array(list(permutations(np.flatnonzero(own != NOBODY), 2))) for own in persons]
    own = [
        np.exp(each[0, at[:, 0]] + each[1, at[:, 1]]) for each, at in zip(scores.parties, states, strict=True)
    ]
    pairs = [each[at] for each, at in zip(persons, states, strict=True)]
    kinds = {
        at: np.array([[succession(earlier, later) for later in pairs[at]] for earlier in pairs[at - 1]])
        for at in range(1, len(persons))
    }
    steps = {at: np.exp(scores.successions[at][kind]) * own[at].astype(float) for at, kind in kinds.items()}
    forward, backward = [own[0]], [np.ones(len(own[-1]))]
    for at in steps:
        forward.append(forward[-1] @ steps[at])
        backward.insert(0, steps[len(persons) - at] @ backward[0])
    total, chances = forward[-1].sum(), blank_weights(len(persons))
    for at, state in enumerate(states):
        for party in range(2):
            np.add.at(chances.parties[at, party], state[:, party], forward[at] * backward[at] / total)
        if at:
            np.add.at(
                chances.successions[at],
                kinds[at],
                forward[at - 1][:, None] * steps[at] * backward[at] / total,
            )
    return chances


def random_chain(random, length):
    persons, scores = np.full((length, CANDIDATES), NOBODY, np.int32), blank_weights(length)
    for own in persons:
        listed = [*UNLISTED, *random.permutation(CANDIDATES)[: random.integers(CANDIDATES - 1)]]
        own[: len(listed)] = listed
    for column in scores:
        column[:] = random.normal(0, 2, column.shape)
    return persons, scores


@pytest.mark.parametrize("seed", range(5))
def test_it_agrees_with_the_plain_algorithm_on_each_chain(seed):
    persons, scores = random_chain(np.random.default_rng(seed), 7)
    found = weigh(persons, np.isin(np.arange(7), (0, 4)), scores)
    for chain in (slice(4), slice(4, 7)):
        due = plain_weigh(persons[chain], scores._make(column[chain] for column in scores))
        for ours, theirs in zip(found, due, strict=True):
            np.testing.assert_allclose(ours[chain], theirs, atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_any_scores_give_probabilities(seed):
    random = np.random.default_rng(seed)
    persons, scores = random_chain(random, 200)
    for column in scores:
        column[:] = random.choice([np.nan, np.inf, -np.inf, 1e30, -1e30, 0], column.shape)
    chances = weigh(persons, np.arange(200) == 0, scores).parties
    assert (chances >= 0).all()
    np.testing.assert_allclose(chances.sum(axis=2), 1, atol=1e-5)
