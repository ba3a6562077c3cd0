"""Where given tokens or turns stand in the text that they make."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

TOKEN_GAP, TURN_GAP = " ", "\n\n"  # a sentence's last token has a line break in place of its space


def spans_of(parts: Iterable[str | bytes], gap: str) -> list[tuple[int, int]]:
    """Where each part stands once they are joined by `gap`."""
    lengths = [len(part) for part in parts]
    starts = accumulate((length + len(gap) for length in lengths), initial=0)
    return [(start, start + length) for start, length in zip(starts, lengths, strict=False)]


class TokenIndex:
    """Turns a span of characters into one of tokens, which count from 0 through all the sentences."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        tokens = (token for sentence in sentences for token in sentence)
        self._starts = [start for start, _ in spans_of(tokens, TOKEN_GAP)]

    def __call__(self, start: int, end: int) -> tuple[int, int]:
        return bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
