"""Chooses the entities that are written, and lists their mentions in the order of the text."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import bits
from fastcoref.corpus.tags import ner
from fastcoref.jit import kernel
from fastcoref.resolver.entities.table import NOBODY, Table

RESOLVED = np.dtype(
    [
        ("entity", np.int64),  # its number in its document, from 1; the same in every output
        ("first", np.int32),  # rows of the batch, `last` included
        ("last", np.int32),
        ("head", np.int32),
        ("antecedent", np.int32),  # an index into the same array, later for cataphora; -1 for none
        ("confidence", np.float32),  # that its link is right; 1 for a mention with none
        ("mention", np.int32),  # its index in the analysis, and its row in the table
        ("summary", np.int32),  # its entity's index in the Resolution's `cast`
        ("kind", np.uint8),
    ],
    align=True,
)

_RECORD = np.dtype((np.void, RESOLVED.itemsize))  # copied whole, where NumPy would go field by field

# Names that are not written unless something refers to them again.
_NO_ENTITIES = bits(ner.GROUP, ner.DATE, ner.TIME, ner.MONEY, ner.QUANTITY, ner.NUMBER)


def written_mentions(
    analysis: Analysis, table: Table, roots: NDArray[np.int32], all_mentions: bool, also: NDArray[np.int32]
) -> np.ndarray:
    """RESOLVED records, ordered by `first` with longer ones first, whose entities are yet to be numbered.

    An entity is written if it has a linked pronoun or is that of one of the rows `also`; with all mentions,
    if it has any link or a name.
    """
    is_written = np.zeros(len(roots), bool)
    is_written[roots[also]] = True
    resolved = np.empty(len(analysis.mentions), RESOLVED)
    resolved = resolved[
        : _choose(analysis.words, analysis.mentions, table, roots, all_mentions, is_written, resolved)
    ]
    scratch = np.empty(len(analysis.mentions), np.int32)
    while True:
        order = np.argsort((resolved["first"].astype(np.int64) << 32) - resolved["last"], kind="stable")
        resolved = resolved.view(_RECORD).take(order).view(RESOLVED)
        if not _nest(resolved, scratch):
            break
    _point_within(resolved, scratch)
    return resolved


@kernel
def _choose(
    words: np.ndarray,
    mentions: np.ndarray,
    table: Table,
    roots: NDArray[np.int32],
    all_mentions: bool,
    is_written: NDArray[np.bool_],
    resolved: np.ndarray,
) -> int:
    count, size = 0, len(mentions) - 1
    for index in range(size):
        mention, is_linked = mentions[index], 0 <= table.links[index].antecedent < size
        if all_mentions:
            is_name = mention.kind == NAME and not among(words[mention.head].ner, _NO_ENTITIES)
            is_written[roots[index]] |= is_linked or is_name
        else:
            is_written[roots[index]] |= is_linked and mention.kind in (PRONOUN, PARTICIPANT)
    for index in range(size):
        if is_written[roots[index]]:
            mention, link, row = mentions[index], table.links[index], resolved[count]
            row.first, row.last, row.head, row.kind = mention.first, mention.last, mention.head, mention.kind
            is_linked = 0 <= link.antecedent < size
            row.antecedent = link.antecedent if is_linked else NOBODY
            row.confidence = link.confidence if is_linked else 1
            row.mention = index
            count += 1
    return count


@kernel
def _nest(resolved: np.ndarray, stack: NDArray[np.int32]) -> bool:
    """Shrink spans that cross or coincide, as a tree that is not projective can give. True if any changed."""
    depth, changed = 0, False
    for index in range(len(resolved)):
        inner = resolved[index]
        while depth and resolved[stack[depth - 1]].last < inner.first:
            depth -= 1
        if depth:
            outer = resolved[stack[depth - 1]]
            if outer.last < inner.last or (outer.first == inner.first and outer.last == inner.last):
                shrunk = inner if inner.first < inner.last else outer
                changed |= shrunk.first < shrunk.last
                shrunk.first = shrunk.last = shrunk.head
                continue
        stack[depth] = index
        depth += 1
    return changed


@kernel
def _point_within(resolved: np.ndarray, places: NDArray[np.int32]) -> None:
    """Turn each antecedent from a mention of the analysis into an index of `resolved`."""
    places[NOBODY] = NOBODY
    for place in range(len(resolved)):
        places[resolved[place].mention] = place
    for row in resolved:
        row.antecedent = places[row.antecedent]
