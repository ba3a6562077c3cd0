"""The interface of a scorer that reads the words themselves, and gives the linkers a second opinion."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol

from fastcoref.analysis.analysis import Analysis
from fastcoref.resolver.proposals import Proposals

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
Advance = Callable[[int], None]


class Pace(NamedTuple):
    """What a run offers a scorer that takes long over a batch."""

    spread: Spread = map  # may work on several items at once
    advance: Advance | None = None  # hears how many more of the batch's own words are done
    rows: range | None = None  # the only words whose mentions are asked about


class Scorer(Protocol):
    def rescore(
        self, analysis: Analysis, pronouns: Proposals, descriptions: Proposals | None, pace: Pace
    ) -> tuple[Proposals, Proposals | None]:
        """The same proposals, and any more, with a `second_opinion` and a policy that weighs it."""
