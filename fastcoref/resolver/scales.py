"""The scales on which amounts and probabilities fit a byte, and the names of their steps."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fastcoref.jit import part
from fastcoref.learn.features.values import Values, named, ranges

MOST_IN_BYTE = 255

# A `sex` runs from -CERTAIN_SEX, a man, to CERTAIN_SEX, a woman. The lexicon alone never reaches either end.
CERTAIN_SEX = 100

_SCALE_STARTS = (0, 1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30, 45, 70, 120, MOST_IN_BYTE)
_SCALE = np.searchsorted(_SCALE_STARTS[1:], np.arange(MOST_IN_BYTE + 1), "right").astype(np.uint8)

# Probabilities are kept in steps of log odds.
IMPOSSIBLE, EVEN_ODDS, CERTAIN = 0, 8, 15
_LOG_ODDS_A_STEP = 0.6
_STEP_STARTS = 1 / (1 + np.exp(-_LOG_ODDS_A_STEP * (np.arange(1, CERTAIN + 1) - EVEN_ODDS)))
_ODDS_STEPS = np.searchsorted(_STEP_STARTS, (np.arange(2048) + 0.5) / 2048).astype(np.uint8)


def scaled_up_to(step: int) -> Values:
    return ranges(_SCALE_STARTS[: step + 1])


SCALED = ranges(_SCALE_STARTS)
PROBABILITY = replace(
    named(*(f"{100 * low:.0f} to {high:.0%}" for low, high in pairwise([0, *_STEP_STARTS, 1]))),
    summary="0 to 100%, in steps of log odds",
)


def step_at(probability: float) -> int:
    """The step of log odds that starts nearest to a probability, for stating a threshold."""
    return EVEN_ODDS + round(math.log(probability / (1 - probability)) / _LOG_ODDS_A_STEP)


@part
def scale(amount: int) -> int:
    """0 to 4 as they are, then ever wider steps up to 15."""
    return int(_SCALE[at_most(amount, MOST_IN_BYTE)])


@part
def at_most(amount: int, most: int) -> int:
    amount = int(np.int64(amount))
    return most if amount > most else 0 if amount < 0 else amount


@part
def log_odds_step(probability: float) -> int:
    return int(_ODDS_STEPS[at_most(int(probability * len(_ODDS_STEPS)), len(_ODDS_STEPS) - 1)])
