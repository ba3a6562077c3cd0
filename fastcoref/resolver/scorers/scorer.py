"""The interface of a scorer that reads the words themselves, and gives the linkers a second opinion."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import UNCALIBRATED, Proposals

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
Advance = Callable[[int], None]
Line = tuple[float, float]  # a slope and an intercept, which correct the log odds of a link


def calibration(he_or_she: Line, it: Line, they: Line) -> NDArray[np.float32]:
    """For a scorer's `Policy`. `recipes.measures.scorers` finds the lines."""
    lines = UNCALIBRATED.copy()
    lines[[MASCULINE, FEMININE, NEUTRAL, PLURAL]] = he_or_she, he_or_she, it, they
    return lines


class Pace(NamedTuple):
    """What a run offers a scorer that takes long over a batch."""

    spread: Spread = map  # may work on several items at once
    advance: Advance | None = None  # hears how many more of the batch's own words are done
    rows: range | None = None  # the only words whose mentions are asked about


class Scorer(Protocol):
    is_slow: ClassVar[bool]  # so that a batch is worth spreading over the cores, and reporting on

    def rescore(
        self,
        evidence: Evidence,
        draft: Table,
        pronouns: Proposals,
        descriptions: Proposals | None,
        pace: Pace,
    ) -> tuple[Proposals, Proposals | None]:
        """The same proposals, and any more, with a `second_opinion` and a policy that weighs it.

        `draft` has the names and the pronouns linked as the linkers would link them.
        """
