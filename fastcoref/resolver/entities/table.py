"""The table of entities. Anybody may read it, and only `resolver.decode` writes it.

It has a row for each mention, then one for each voice (see `mentions.voices`), and last a blank one for -1.
Each row starts as an entity of its own. A merge points one entity's root at the other's, so `root_of` leads
from any row to the first row of its entity, where the entity's record is.
"""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.links import LINK
from fastcoref.jit import kernel, part
from fastcoref.resolver.mentions.traits import TRAITS, add_traits, can_be_one

NOBODY = -1  # in place of a row: no antecedent
NO_VOICE = NEW_HERE = 0

ENTITY = np.dtype(
    [
        ("identity", np.int64),  # the same in every piece of a long document; NEW_HERE until it crosses a cut
        ("document", np.int32),
        ("voice", np.int32),  # the row of its voice, or NO_VOICE
        ("size", np.int32),  # its rows
        ("top", np.int32),  # its one row that has no link
        ("is_named", np.bool_),  # set once the names are linked
    ],
    align=True,
)


class Table(NamedTuple):
    parents: NDArray[np.int32]
    links: np.ndarray  # of LINK. Those of an entity make a tree, so following them always ends.
    entities: np.ndarray  # of ENTITY; this and `traits` hold at a root
    traits: np.ndarray  # of TRAITS
    fellows: NDArray[np.int32]  # for a pronoun, a row whose entity it cannot take: "Tom", in "Tom saw him"

    def copy(self) -> Self:
        """A draft, in which links can be tried."""
        return type(self)(*(column.view(np.uint8).copy().view(column.dtype) for column in self))

    def roots(self) -> NDArray[np.int32]:
        """The entity of each row, and -1 for the blank one."""
        roots = np.empty(len(self.parents), np.int32)
        _find_roots(self, roots)
        return roots


@part
def root_of(table: Table, row: int) -> int:
    """-1 for -1. The path is shortened on the way, which changes no entity."""
    parents = table.parents
    while parents[row] != row:
        parents[row] = parents[parents[row]]
        row = parents[row]
    return int(np.int64(row))


@kernel
def _find_roots(table: Table, roots: NDArray[np.int32]) -> None:
    for row in range(len(roots)):
        roots[row] = root_of(table, row)


@part
def can_merge(table: Table, root: int, other_root: int) -> bool:
    """The hard constraints. No score and no linker gets round them."""
    one, other = table.entities[root], table.entities[other_root]
    if one.document != other.document or (one.voice != NO_VOICE and other.voice != NO_VOICE):
        return False
    if one.identity != NEW_HERE and other.identity != NEW_HERE:
        return bool(one.identity == other.identity)
    return not (one.is_named and other.is_named) and can_be_one(table.traits[root], table.traits[other_root])


@part
def merge(table: Table, row: int, antecedent: int, confidence: float) -> bool:
    """Make the entities of two rows one, if they can be."""
    own, theirs = root_of(table, row), root_of(table, antecedent)
    if own == theirs or not can_merge(table, own, theirs):
        return False
    top = table.entities[theirs].top
    if table.links[row].antecedent != NOBODY:  # it has its link, so the other entity is linked to it
        row, antecedent, top = top, row, table.entities[own].top
    table.links[row].antecedent, table.links[row].confidence = antecedent, confidence

    root, absorbed = min(own, theirs), max(own, theirs)
    entity, added = table.entities[root], table.entities[absorbed]
    table.parents[absorbed] = root
    entity.top = top
    entity.size += added.size
    entity.identity = max(entity.identity, added.identity)
    entity.voice = max(entity.voice, added.voice)
    entity.is_named |= added.is_named
    add_traits(table.traits[root], table.traits[absorbed])
    return True


def empty_table(rows: int) -> Table:
    return Table(*(np.empty(rows, column) for column in (np.int32, LINK, ENTITY, TRAITS, np.int32)))
