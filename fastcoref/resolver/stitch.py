"""Joining chains across the cuts in a long document.

A piece is resolved with the end of the piece before as its lead-in, so the two hold the same words there.
A mention that both have is the joint: the later piece's chain takes the earlier one's entity id.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import COORDINATION
from fastcoref.resolver.resolution import RESOLVED, Resolution

_RECORD = np.dtype((np.void, RESOLVED.itemsize))  # copied whole, where NumPy would go field by field


def stitch(resolutions: Iterable[Resolution]) -> Iterator[Resolution]:
    """The resolutions of consecutive batches, with one id for each entity of a document."""
    waiting = None
    for resolution in resolutions:
        if waiting is not None:
            waiting, resolution = _join(waiting, resolution)
            yield waiting
        waiting = resolution if resolution.batch.place.continues else None
        if waiting is None:
            yield resolution
    if waiting is not None:
        yield waiting


def _join(earlier: Resolution, later: Resolution) -> tuple[Resolution, Resolution]:
    """This is a serial step, so only the few mentions of the lead-in become Python objects."""
    batch = later.batch
    document_end = batch.sentence_starts[batch.document_starts[:2][-1]]
    lead_in, end = later.mentions["first"].searchsorted([batch.first_own_row, document_end]).tolist()
    if not lead_in:
        return earlier, later
    mentions = later.mentions.view(_RECORD).copy().view(RESOLVED)
    entities = mentions["entity"][:end]

    offset = len(earlier.batch) - batch.first_own_row
    shared = mentions[:lead_in].copy()
    for field in ("first", "last", "head"):
        shared[field] += offset
    tail = earlier.mentions[np.append(earlier.mentions["last"] >= offset, True).argmax() :]
    known = dict(zip(_identities(tail), tail["entity"].tolist(), strict=True))
    joints = {index: known[each] for index, each in enumerate(_identities(shared)) if each in known}

    goes_on = _rename(entities, lead_in, joints)
    if any(entities[index] != entity for index, entity in joints.items()):
        # The earlier piece saw more, and kept apart what the later one joined. A pronoun follows its link.
        entities[list(joints)] = list(joints.values())
        entities[:] = entities[_chain_roots(mentions["antecedent"][:end], lead_in)]
    shared["entity"], shared["antecedent"] = entities[:lead_in], -1
    missing = [index for index in goes_on if index not in joints and shared["first"][index] >= 0]
    if missing:
        earlier = replace(earlier, mentions=_insert(earlier.mentions, tail, shared[missing]))
    return earlier, replace(later, mentions=mentions)


def _identities(mentions: np.ndarray) -> list[int]:
    """Not the span, which may have been shrunk so that it nests. A coordination shares its head."""
    return (2 * mentions["head"] + (mentions["kind"] == COORDINATION)).tolist()


def _rename(entities: NDArray[np.int64], lead_in: int, joints: dict[int, int]) -> list[int]:
    """Give each entity its last joint's earlier id, and list the lead-in's mentions whose entity goes on."""
    before = entities[:lead_in].tolist()
    renamed = {entity: entity for entity in sorted(before)}
    renamed.update((before[index], entity) for index, entity in joints.items())
    old, new = np.array(list(renamed)), np.array(list(renamed.values()))
    found = np.minimum(old.searchsorted(entities), len(old) - 1)
    rows = np.flatnonzero(old[found] == entities)
    going_on = set(entities[rows[lead_in:]].tolist())
    entities[rows] = new[found[rows]]
    return [index for index, entity in enumerate(before) if entity in going_on]


def _chain_roots(antecedents: NDArray[np.int32], lead_in: int) -> NDArray[np.intp]:
    """Where each mention's links end, or enter the lead-in."""
    own = np.arange(len(antecedents))
    roots = np.where((own < lead_in) | (antecedents < 0), own, antecedents)
    for _ in range(len(roots).bit_length()):
        roots = roots[roots]
    return roots


def _insert(mentions: np.ndarray, tail: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Add those of `new` that nest with the `tail` of `mentions`, among which they all lie."""
    clashes = _crosses(new, tail) | _crosses(tail, new).T | (_order(new)[:, None] == _order(tail))
    new = new.compress(~clashes.any(axis=1))
    places = len(mentions) - len(tail) + _order(tail).searchsorted(_order(new))
    merged = np.insert(mentions.view(_RECORD), places, new.view(_RECORD)).view(RESOLVED)
    merged["antecedent"] += places.searchsorted(merged["antecedent"], side="right")
    return merged


def _order(mentions: np.ndarray) -> NDArray[np.int64]:
    """Numbers that sort as the mentions of a Resolution do."""
    return (mentions["first"].astype(np.int64) << 32) - mentions["last"]


def _crosses(left: np.ndarray, right: np.ndarray) -> NDArray[np.bool_]:
    """For each pair, whether the right span opens inside the left one and closes after it."""
    first, last = left["first"][:, None], left["last"][:, None]
    return (first < right["first"]) & (right["first"] <= last) & (last < right["last"])
