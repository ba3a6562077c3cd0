"""Carries entities over the cuts in a long document.

A piece opens with a lead-in: the last sentences of the piece before. Its table inherits the entities that the
earlier table has there, and those whose names and speakers' labels come again. An inherited entity has an
`identity`, so `can_merge` keeps it apart from the others as it would in one table.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import COORDINATION, PARTICIPANT, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.resolver.decode import close_names, decode, identify, inherit, open_table
from fastcoref.resolver.entities.cast import Member
from fastcoref.resolver.entities.table import ENTITY, NEW_HERE, Table
from fastcoref.resolver.entities.wordings import MOST_NAMES, SHORT_NAME
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.labels import PERSON
from fastcoref.resolver.mentions.traits import NOT_LISTED, TRAITS
from fastcoref.resolver.proposals import Proposals
from fastcoref.resolver.resolution import PARTIES, Resolution, finish

MOST_KEYS = 4096  # names and labels that are remembered; those used longest ago make room


class Piece(NamedTuple):
    """A batch with all that its linkers propose, in the order in which it is decoded."""

    evidence: Evidence
    names: list[Proposals]
    others: list[Proposals]
    quotes: np.ndarray | None
    threshold: float

    @property
    def batch(self) -> Batch:
        return self.evidence.analysis.batch


class _Decoded(NamedTuple):
    piece: Piece
    table: Table
    roots: NDArray[np.int32]


class _Known(NamedTuple):
    """An entity of an earlier piece."""

    entity: tuple  # its ENTITY and TRAITS
    traits: tuple
    has_full_name: bool

    @property
    def identity(self) -> int:
        return self.entity[0]


def is_cut(batch: Batch) -> bool:
    """Whether a batch shares a document with another."""
    return batch.place.continues or not batch.opens_document(0)


def _last_document(batch: Batch) -> int:
    return len(batch.document_starts) - 2


def in_turn(pieces: Iterable[Piece | Resolution]) -> Iterator[Resolution]:
    """Decodes the pieces of consecutive batches. One that is not cut comes resolved, and passes through."""
    register, totals, waiting = _Register(), _Totals(), None
    for piece in pieces:
        later = register.decode(piece, waiting) if isinstance(piece, Piece) else None
        if waiting is not None:
            yield totals.finish(waiting, later, register.identities())
        waiting = later if piece.batch.place.continues else None
        if isinstance(piece, Resolution):
            yield piece
        elif later is not None and waiting is None:
            yield totals.finish(later, None, set())
    if waiting is not None:
        yield totals.finish(waiting, None, set())


class _Register:
    """The names and labels of a document's earlier pieces, each with the entity that last had it."""

    def __init__(self) -> None:
        self._known: dict[int, _Known] = {}
        self._identities = 0  # given out so far

    def identities(self) -> set[int]:
        return {known.identity for known in self._known.values()}

    def decode(self, piece: Piece, earlier: _Decoded | None) -> _Decoded:
        mentions, table = piece.evidence.analysis.mentions, open_table(piece.evidence)
        is_own = np.ones(len(table.parents), bool)
        if earlier is not None:
            own, theirs = _lead_in(earlier.piece, piece)
            is_own[own] = False
            self._enter(earlier, earlier.roots[theirs])
            _inherit(
                table,
                own,
                earlier.table.entities[earlier.roots[theirs]],
                earlier.table.traits[earlier.roots[theirs]],
            )
        for proposals in piece.names:
            decode(table, proposals.where(is_own[proposals.rows["mention"]]), piece.threshold)
        close_names(table, mentions)
        if earlier is not None:
            self._recognise(piece, table)
        for proposals in piece.others:
            decode(table, proposals.where(is_own[proposals.rows["mention"]]), piece.threshold)
        return _Decoded(piece, table, table.roots())

    def _enter(self, earlier: _Decoded, in_lead_in: NDArray[np.int32]) -> None:
        """Give an identity to each entity that may come again, and remember the keys of the named ones."""
        piece, table, roots = earlier
        if _last_document(piece.batch) or piece.batch.opens_document(0):
            self._known.clear()
        keys = _keys(piece, table, roots, _last_document(piece.batch))
        carried = np.union1d(in_lead_in, np.array(list(keys), np.int32)).astype(np.int32)
        self._identities = identify(table, carried, self._identities)
        for root, own in keys.items():
            known = _Known(table.entities[root].item(), table.traits[root].item(), own[0][1])
            for key, _ in own:
                self._known.pop(key, None)
                self._known[key] = known
        for key in list(self._known)[:-MOST_KEYS]:
            del self._known[key]

    def _recognise(self, piece: Piece, table: Table) -> None:
        """A short name is enough, unless both entities have a full one: John Brown is not John Smith."""
        roots = table.roots()
        rows = np.unique(roots[table.entities["identity"][roots] != NEW_HERE]).tolist()
        entities, traits = table.entities[rows].tolist(), table.traits[rows].tolist()
        for root, own in _keys(piece, table, roots, 0).items():
            for key, is_full in own:
                known = self._known.get(key)
                if known and (is_full or not (own[0][1] and known.has_full_name)):
                    rows.append(root)
                    entities.append(known.entity)
                    traits.append(known.traits)
                    break
        _inherit(table, np.array(rows, np.int32), np.array(entities, ENTITY), np.array(traits, TRAITS))


def _inherit(table: Table, rows: np.ndarray, entities: np.ndarray, traits: np.ndarray) -> None:
    order = entities["identity"].argsort(kind="stable")
    inherit(table, rows[order].astype(np.int32), entities[order], traits[order])


def _lead_in(earlier: Piece, later: Piece) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The mentions that both pieces have: their indices in the later, and in the earlier."""
    own_row = later.batch.first_own_row

    def identities(piece: Piece, start: int) -> tuple[int, NDArray[np.int64]]:
        """By head, since that is all that a mention is sure to keep. A coordination shares its head."""
        mentions = piece.evidence.analysis.mentions[:-1]
        first, stop = mentions["head"].searchsorted([start, start + own_row])
        mentions = mentions[first:stop]
        return first, 2 * (mentions["head"] - np.int64(start)) + (mentions["kind"] != COORDINATION)

    (_, own), (first, theirs) = identities(later, 0), identities(earlier, len(earlier.batch) - own_row)
    _, own_places, their_places = np.intersect1d(own, theirs, assume_unique=True, return_indices=True)
    return own_places, first + their_places


def _keys(
    piece: Piece, table: Table, roots: NDArray[np.int32], document: int
) -> dict[int, list[tuple[int, bool]]]:
    """By root, the keys that name an entity and whether each is a full name, the surest first."""
    names, turns = piece.evidence.names, piece.evidence.turns
    turns = turns[turns["document"] == document]
    listed = np.unique(roots[table.traits["listed"][roots] != NOT_LISTED])
    spellings = names.spellings[["key", "length", "uses", "first_use"]]
    order = np.lexsort((-spellings["uses"], -spellings["length"].astype(int)))
    rows = np.concatenate([listed, turns["voice"], names.uses["mention"][spellings["first_use"][order]]])
    keys = [
        *(~table.traits["listed"][listed]).tolist(),
        *turns["label"].tolist(),
        *spellings["key"][order].tolist(),
    ]
    are_full = [True] * (len(listed) + len(turns)) + (spellings["length"][order] > 1).tolist()
    is_inside = table.entities["document"][rows] == document
    found = defaultdict(list)
    for root, key, is_full, inside in zip(
        roots[rows].tolist(), keys, are_full, is_inside.tolist(), strict=True
    ):
        if inside:
            found[root].append((key, is_full))
    return found


class _Total(NamedTuple):
    member: Member
    worth: tuple[int, int]  # of its name, and the names in the piece that gave it


class _Totals:
    """Numbers the entities of a cut document, and adds up what its pieces say of each."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # these two by identity
        self._totals: dict[int, _Total] = {}
        self._count = 0

    def finish(self, decoded: _Decoded, later: _Decoded | None, remembered: set[int]) -> Resolution:
        """`remembered` are the identities that may come again after the `later` piece."""
        piece, table, roots = decoded
        batch, identities = piece.batch, table.entities["identity"][roots]
        wanted = [*self._numbers, *(_referred_to(later) if later else ())]
        resolution = finish(
            piece.evidence, table, piece.quotes, np.flatnonzero(np.isin(identities, wanted)).astype(np.int32)
        )
        summaries, last = resolution.cast.summaries, _last_document(batch)
        identities = identities[summaries["root"]]
        ended: dict[int, list[Member]] = {}
        names: dict[int, str] = {}
        for document in sorted({0, last}):
            own = resolution.cast.of_document(document)
            if batch.opens_document(document):
                self._count = 0
            self._number(summaries[own], identities[own])
            names |= self._add(resolution, own.start + np.flatnonzero(identities[own]), identities)
            alive = (
                remembered.union(later.table.entities["identity"].tolist())
                if later and document == last
                else set()
            )
            ended[document] = self._end(alive)
        resolution.mentions["entity"] = summaries["number"][resolution.mentions["summary"]]
        return replace(
            resolution,
            shared=(identities != NEW_HERE) | (summaries["mentions"] == 0),
            ended=ended,
            earlier_names=names,
        )

    def _number(self, summaries: np.ndarray, identities: NDArray[np.int64]) -> None:
        """An entity that is new, and has mentions only in the lead-in, is not written and gets 0."""
        numbers = np.array([self._numbers.get(identity, 0) for identity in identities.tolist()], np.int64)
        is_new = (numbers == 0) & (summaries["mentions"] > 0)
        numbers[is_new] = self._count + 1 + np.arange(np.count_nonzero(is_new))
        self._count += int(np.count_nonzero(is_new))
        summaries["number"] = numbers
        is_kept = is_new & (identities != NEW_HERE)
        self._numbers.update(zip(identities[is_kept].tolist(), numbers[is_kept].tolist(), strict=True))

    def _add(
        self, resolution: Resolution, shared: NDArray[np.intp], identities: NDArray[np.int64]
    ) -> dict[int, str]:
        """Returns, by summary, the people's names from earlier pieces that are better than this one's."""
        summaries, better = resolution.cast.summaries, {}
        shared = shared[summaries["mentions"][shared] > 0]
        columns = shared, identities[shared], summaries["worth"][shared], summaries["type"][shared]
        for member, (index, identity, worth, its_type) in zip(
            resolution.cast.members(shared),
            zip(*(column.tolist() for column in columns), strict=True),
            strict=True,
        ):
            total = _Total(member, (worth, member.names))
            if earlier := self._totals.get(identity):
                if earlier.worth[0] > max(worth, SHORT_NAME) and its_type == PERSON:
                    better[index] = earlier.member.name
                total = _added(earlier, total)
            self._totals[identity] = total
        return better

    def _end(self, alive: set[int]) -> list[Member]:
        ended = [total.member for identity, total in self._totals.items() if identity not in alive]
        self._totals = {identity: total for identity, total in self._totals.items() if identity in alive}
        self._numbers = {identity: number for identity, number in self._numbers.items() if identity in alive}
        return ended


def _referred_to(later: _Decoded) -> list[int]:
    """The identities that a piece's own links and quotations lead to. The piece before must write them."""
    piece, table, roots = later
    mentions = piece.evidence.analysis.mentions[:-1]
    is_linked = (table.links["antecedent"][: len(mentions)] >= 0) & (
        mentions["head"] >= piece.batch.first_own_row
    )
    if piece.quotes is None:
        rows = np.flatnonzero(is_linked & np.isin(mentions["kind"], (PRONOUN, PARTICIPANT)))
    else:
        rows = np.concatenate([np.flatnonzero(is_linked), *(piece.quotes[party] for party in PARTIES)])
    return np.setdiff1d(table.entities["identity"][roots[rows]], NEW_HERE).tolist()


def _added(earlier: _Total, later: _Total) -> _Total:
    """The piece that has the better name knows the entity best, and gives its type too."""
    before, now = earlier.member, later.member
    best, other = (later, earlier) if later.worth > earlier.worth else (earlier, later)
    names = [*best.member.aliases, *[other.member.name] * (other.member.names > 0), *other.member.aliases]
    member = best.member._replace(
        aliases=[name for name in dict.fromkeys(names) if name != best.member.name][:MOST_NAMES],
        gender=best.member.gender or other.member.gender,
        main=before.mentions + now.main if best is later else before.main,
        mentions=before.mentions + now.mentions,
        names=before.names + now.names,
        pronouns=before.pronouns + now.pronouns,
    )
    return _Total(member, best.worth)
