"""Entities as sets of head words, the form in which mentions from two sources can be compared."""

import copy

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.integer]


class Chains:
    """The heads of each entity's mentions. Methods take arrays, and -1 stands for no row and no entity.

    Mentions come in the order in which they close. Where those of several entities share a head, as in
    "John" and "John and Mary", the head is a member of each and stands for the shortest.
    """

    def __init__(self, first: Rows, last: Rows, head: Rows, entity: Rows, size: int) -> None:
        _, opening, numbers = np.unique(entity, return_index=True, return_inverse=True)
        self._size = size
        self.first, self.last, self.head = first, last, head
        self.entity = opening[numbers].astype(np.int64)

        # Of several values assigned to one index, NumPy keeps the last.
        longest_first = np.lexsort((self.entity, first - last))
        self.mention_at = np.full(size + 1, -1)
        self.mention_at[head[longest_first]] = longest_first
        self.entity_at = np.append(self.entity, -1)[self.mention_at]

        # A member is one sortable number. The two outer ones spare each search a check of its bounds.
        members, latest = np.unique((self.entity * size + head)[::-1], return_index=True)
        self._members = np.concatenate(([-1], members, [np.iinfo(np.int64).max]))
        self._mentions = np.concatenate(([-1], len(head) - 1 - latest, [-1]))

    def where(self, wanted: NDArray[np.bool_]) -> "Chains":
        """The same entities with only the `wanted` rows as members; every row still stands for its entity."""
        narrowed = copy.copy(self)
        kept = np.concatenate(([True], wanted[self._members[1:-1] % self._size], [True]))
        narrowed._members, narrowed._mentions = self._members[kept], self._mentions[kept]
        return narrowed

    def before(self, rows: Rows) -> Rows:
        """The closest earlier member of each row's entity."""
        return self._neighbour(rows, rows, -1)

    def after(self, rows: Rows) -> Rows:
        """The closest later member of each row's entity."""
        return self._neighbour(rows, rows + 1, 0)

    def within(self, rows: Rows, first: Rows, last: Rows) -> NDArray[np.bool_]:
        """Whether each row's entity has a member from `first` to `last`."""
        member = self._neighbour(rows, first, 0)
        return (member >= 0) & (member <= last)

    def mention(self, rows: Rows, heads: Rows) -> Rows:
        """The index of the mention of each row's entity that has the given head."""
        entity = self.entity_at[rows]
        wanted = entity * self._size + heads
        index = np.searchsorted(self._members, wanted)
        found = (entity >= 0) & (heads >= 0) & (self._members[index] == wanted)
        return np.where(found, self._mentions[index], -1)

    def _neighbour(self, rows: Rows, start: Rows, step: int) -> Rows:
        entity = self.entity_at[rows]
        index = np.searchsorted(self._members, entity * self._size + start) + step
        found, head = np.divmod(self._members[index], self._size)
        return np.where((found == entity) & (entity >= 0), head, -1)
