from dataclasses import replace

import numpy as np
import pytest

from fastcoref.learn.groups import best_rows, softmax
from fastcoref.learn.network import Choices, Member, Settings
from fastcoref.learn.smoothing import smoothing

PLAIN = Settings(feature_dropout=0, word_dropout=0, dropout=0)
BASIS = smoothing(np.array([2, 2]), np.array([False, True]))


def matching(groups):
    """The right row has the group's own value, which no weighted sum can learn."""
    random = np.random.default_rng(0)
    wanted, values = random.integers(2, size=groups), np.tile([0, 1, 0], groups)
    rewards = (values == np.repeat(wanted, 3)) & np.tile([True, True, False], groups)
    return Choices(
        shared_slots=(1 + wanted[:, None]).astype(np.int32),
        slots=(3 + values[:, None]).astype(np.int32),
        shared_words=random.integers(5, size=(groups, 1), dtype=np.int32),
        words=random.integers(5, size=(3 * groups, 1), dtype=np.int32),
        vectors=random.standard_normal((5, 3), np.float32),
        starts=np.arange(groups + 1) * 3,
        rewards=rewards.astype(np.float32),
        weights=np.ones(groups, np.float32),
    )


def test_it_learns_an_interaction():
    choices = matching(600)
    member = Member(choices, BASIS, seed=0).fit(choices, replace(PLAIN, epochs=20, decay=0))
    assert choices.rewards[best_rows(member.scores(choices), choices.starts)].all()


@pytest.mark.parametrize("name", ["table", "shared_words", "words", "none", "second", "bias", "output"])
def test_the_gradient_is_that_of_the_loss(name):
    choices = matching(8)
    member = Member(choices, BASIS, seed=0)
    for values in member.parameters.values():
        values += 0.1 * member.random.standard_normal(values.shape, np.float32)
    gradient = member.step(choices, np.arange(8), PLAIN)[1][name]
    direction, start = gradient / np.linalg.norm(gradient), member.parameters[name]

    def loss(step):
        member.parameters[name] = start + np.float32(step) * direction
        return -np.log(softmax(member.scores(choices), choices.starts)[0][choices.rewards > 0]).mean()

    assert (loss(1e-3) - loss(-1e-3)) / 2e-3 == pytest.approx(np.linalg.norm(gradient), rel=0.05)
