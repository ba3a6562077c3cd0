"""A small chart of where in a text an entity is mentioned."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil

_MOST_BARS = 64
_HEIGHT = 12


class Appearances:
    """Counts mentions in equal stretches of a text whose length is not known before its end.

    The stretches double in width as the text grows, so there are always between 32 and 64 of them.
    """

    def __init__(self) -> None:
        self._length = 0
        self._width = 1  # characters
        self._counts: dict[int, Counter[int]] = defaultdict(Counter)  # by cluster, and then by stretch

    def add(self, length: int, mentions: Iterable[tuple[int, int, int]]) -> None:
        """Take `length` more characters, with the start, end and cluster of each mention in them."""
        self._length += length
        width = self._width
        while self._length > _MOST_BARS * width:
            width *= 2
        if width > self._width:
            self._counts.update(
                {cluster: _merged(each, width // self._width) for cluster, each in self._counts.items()}
            )
            self._width = width
        for start, _, cluster in mentions:
            self._counts[cluster][start // width] += 1

    def forget(self, cluster: int) -> None:
        self._counts.pop(cluster, None)

    def chart(self, cluster: int) -> str:
        """Its tallest bar has the full height."""
        counts = self._counts[cluster]
        most = max(counts.values(), default=1)
        bars = "".join(
            f"M{stretch} {_HEIGHT}h1v-{ceil(_HEIGHT * count / most)}h-1z"
            for stretch, count in sorted(counts.items())
        )
        box = f"0 0 {ceil(self._length / self._width)} {_HEIGHT}"
        return f'<svg viewBox="{box}" preserveAspectRatio="none" aria-hidden="true"><path d="{bars}"/></svg>'


def _merged(counts: Counter[int], factor: int) -> Counter[int]:
    merged: Counter[int] = Counter()
    for stretch, count in counts.items():
        merged[stretch // factor] += count
    return merged
