"""How features are declared and stored.

A feature is one assignment, `row.name = value`, in a `describe_` function; nothing else lists it. Its value
is a number from 0 to 255. A name that begins with `n_` is an amount, whose values are ordered; any other is
a category. Models know features by name, so a feature keeps its meaning for good: change one by adding
another.
"""

import dis
from collections.abc import Callable
from typing import Any

import numpy as np

from fastcoref.jit import part

_SCALE = np.searchsorted(
    [1, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30, 45, 70, 120, 255], np.arange(256), "right"
).astype(np.uint8)
_ODDS_STEPS = np.searchsorted(
    1 / (1 + np.exp(-0.6 * np.arange(-7, 8))), (np.arange(2048) + 0.5) / 2048
).astype(np.uint8)


def feature_names(describe: Callable[..., None]) -> tuple[str, ...]:
    code = describe.py_func  # type: ignore[attr-defined]
    return tuple(
        dict.fromkeys(step.argval for step in dis.get_instructions(code) if step.opname == "STORE_ATTR")
    )


def row_type(describe: Callable[..., None]) -> np.dtype[Any]:
    """A record with a byte for each feature, and the same bytes again as the array `values`."""
    names = feature_names(describe)
    return np.dtype(
        {
            "names": [*names, "values"],
            "formats": [*[np.uint8] * len(names), (np.uint8, (len(names),))],
            "offsets": [*range(len(names)), 0],
        }
    )


@part
def scale(amount: int) -> int:
    """0 to 4 as they are, then ever wider steps up to 15."""
    return _SCALE[at_most(amount, 255)]


@part
def at_most(amount: int, most: int) -> int:
    amount = np.int64(amount)  # type: ignore[assignment]
    return most if amount > most else 0 if amount < 0 else amount


@part
def log_odds_step(probability: float) -> int:
    """0 to 15, a step for every 0.6 of log odds; 8 starts at even odds."""
    return _ODDS_STEPS[at_most(int(probability * len(_ODDS_STEPS)), len(_ODDS_STEPS) - 1)]
