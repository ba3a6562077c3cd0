"""Names for the values of a feature."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise


@dataclass(frozen=True, slots=True)
class Values:
    names: Mapping[int, str]  # empty for a plain number
    summary: str  # all of them in a line
    has_tokens: bool = False  # whether the other values are a language's function words

    @property
    def size(self) -> int:
        return max(self.names, default=-1) + 1

    def name(self, value: float, tokens: Mapping[int, str]) -> str:
        return self.spelled(tokens).get(int(value)) or f"{value:.3g}"

    def spelled(self, tokens: Mapping[int, str]) -> Mapping[int, str]:
        return {**tokens, **self.names} if self.has_tokens else self.names

    def plus(self, value: int, name: str) -> "Values":
        return replace(self, names={**self.names, value: name}, summary=f"{self.summary} | {name}")

    def after(self, *names: str) -> "Values":
        """These values, moved up to make room for some others."""
        moved = {value + len(names): name for value, name in self.names.items()}
        return Values(dict(enumerate(names)) | moved, " | ".join([*names, self.summary]))


def named(*names: str) -> Values:
    """For 0, 1, 2 and so on."""
    return Values(dict(enumerate(names)), " | ".join(names))


def flags(*names: str, none: str = "neither") -> Values:
    """For a sum `a + 2 * b + 4 * c` of truth values."""
    sums = {
        value: " and ".join(name for bit, name in enumerate(names) if value >> bit & 1) or none
        for value in range(1 << len(names))
    }
    return Values(sums, f"any of: {', '.join(names)}")


def crossed(major: Values, minor: Values) -> Values:
    """For `major * minor.size + minor`."""
    names = {
        high * minor.size + low: f"{first}, {second}"
        for high, first in major.names.items()
        for low, second in minor.names.items()
    }
    return Values(names, f"({major.summary}) with ({minor.summary})")


def ranges(starts: Sequence[int]) -> Values:
    """For a count in bins, each given by its lowest member."""
    names = [f"{low} to {end - 1}" if end > low + 1 else str(low) for low, end in pairwise(starts)]
    return replace(named(*names, f"{starts[-1]} or more"), summary=f"0 to {starts[-1]} or more")


def up_to(most: int) -> Values:
    return ranges(range(most + 1))


YES_NO = named("no", "yes")
NUMBER = Values({}, "a number")
