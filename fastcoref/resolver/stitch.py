"""Joining chains across the cuts in a long document.

A piece is resolved with the end of the piece before as its lead-in, so the two hold the same words there.
A mention that both have is the joint: the later piece's chain takes the earlier one's entity id.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from fastcoref.resolver.resolution import COORDINATION, Resolution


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
    batch = later.batch
    document_end = batch.sentence_starts[batch.document_starts[:2][-1]]
    mentions = later.mentions.copy()
    lead_in, end = np.searchsorted(mentions["first"], [batch.first_own_row, document_end])
    continued = mentions[:end]

    shared = mentions[:lead_in].copy()
    for field in ("first", "last", "head"):
        shared[field] += len(earlier.batch) - batch.first_own_row
    twins = _find_twins(shared, earlier.mentions)
    goes_on = np.isin(shared["entity"], continued["entity"][lead_in:])

    _rename(continued, np.flatnonzero(twins >= 0), earlier.mentions["entity"][twins[twins >= 0]])
    roots = _chain_roots(continued["antecedent"], lead_in)
    continued["entity"] = continued["entity"][roots]
    shared["entity"] = continued["entity"][:lead_in]
    missing = shared[goes_on & (twins < 0) & (shared["first"] >= 0)]
    return Resolution(earlier.batch, _insert(earlier.mentions, missing)), Resolution(batch, mentions)


def _find_twins(wanted: np.ndarray, mentions: np.ndarray) -> NDArray[np.intp]:
    """For each wanted mention, the index of the same one among `mentions`, or -1."""
    near = np.flatnonzero(mentions["head"] >= wanted["head"].min(initial=np.iinfo(np.int32).max))
    index = dict(zip(_identities(mentions[near]), near.tolist(), strict=True))
    return np.array([index.get(identity, -1) for identity in _identities(wanted)], np.intp)


def _identities(mentions: np.ndarray) -> list[int]:
    """Not the span, which may have been shrunk so that it nests. A coordination shares its head."""
    return (2 * mentions["head"] + (mentions["kind"] == COORDINATION)).tolist()


def _order(mentions: np.ndarray) -> NDArray[np.int64]:
    """Numbers that sort as the mentions of a Resolution do."""
    return (mentions["first"].astype(np.int64) << 32) - mentions["last"]


def _rename(mentions: np.ndarray, joints: NDArray[np.intp], entities: NDArray[np.int64]) -> None:
    """Give each joint its earlier id, and the rest of its entity that of the entity's last joint."""
    ids, index = np.unique(mentions["entity"], return_inverse=True)
    for joint, entity in zip(joints, entities, strict=True):
        ids[index[joint]] = entity
    mentions["entity"] = ids[index]
    mentions["entity"][joints] = entities


def _chain_roots(antecedents: NDArray[np.int32], lead_in: int) -> NDArray[np.intp]:
    """Where each mention's links end, or enter the lead-in.

    The earlier piece saw more, and may have kept apart two mentions that the later one joined. Then a
    pronoun belongs with the one that it was linked to.
    """
    own = np.arange(len(antecedents))
    roots = np.where((own < lead_in) | (antecedents < 0), own, antecedents)
    for _ in range(len(roots).bit_length()):
        roots = roots[roots]
    return roots


def _insert(mentions: np.ndarray, new: np.ndarray) -> np.ndarray:
    if not len(new):
        return mentions
    near = mentions[mentions["last"] >= new["first"][0]]
    clashes = _crosses(new, near) | _crosses(near, new).T | (_order(new)[:, None] == _order(near))
    new = new[~clashes.any(axis=1)]
    new["antecedent"] = -1
    merged = np.concatenate([mentions, new], dtype=mentions.dtype)
    order = np.argsort(_order(merged))
    merged = merged[order]
    linked = merged["antecedent"] >= 0
    merged["antecedent"][linked] = np.argsort(order)[merged["antecedent"][linked]]
    return merged


def _crosses(left: np.ndarray, right: np.ndarray) -> NDArray[np.bool_]:
    """For each pair, whether the right span opens inside the left one and closes after it."""
    first, last = left["first"][:, None], left["last"][:, None]
    return (first < right["first"]) & (right["first"] <= last) & (last < right["last"])
