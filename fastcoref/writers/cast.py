"""Gathers what an entity's mentions say of it, through all the pieces of a document.

Each mention is a row of evidence, and a batch's rows are tallied together. The rows of an entity that goes
on in the next batch are added up and tallied again with that batch's.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE, NEUTRAL
from fastcoref.resolver.cast.aliases import NOT_LISTED, Listed
from fastcoref.resolver.cast.labels import FULL_NAME, OTHER, PERSON, TYPES, UNKNOWN
from fastcoref.resolver.features.scales import step_at
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.document import Entity

MOST_NAMES = 64  # that are kept of one entity
RARE_NAME = 0.01  # a name with a smaller share of the uses may be a wrong link, and is only an alias
LIKELY_PERSON, LIKELY_SEX = step_at(0.65), 60  # the lexicon's beliefs, which count where the text is silent
_LONGEST_PHRASE = 21  # words of a clause or a list

# How well a kind of mention says who its entity is.
_PERSONAL, _VAGUE, _LISTING, _DESCRIBING, _NAMING = range(5)
_RANKS = np.full(CLAUSE + 1, _VAGUE, np.uint8)
_RANKS[[PRONOUN, PARTICIPANT, COORDINATION, NOUN, NAME]] = (
    _PERSONAL,
    _PERSONAL,
    _LISTING,
    _DESCRIBING,
    _NAMING,
)

_DOCUMENT = 1 << 40  # an entity is its number plus this for each document before its own in the batch
_NOWHERE = np.iinfo(np.int64).max
_MIX = np.uint64(0x9E3779B97F4A7C15)
_GENDERS = (*GENDERS, None)

_EVIDENCE = np.dtype(
    [
        ("entity", np.int64),
        ("start", np.int64),  # in the document's text
        ("key", np.uint64),  # of a name; else its rank
        ("uses", np.int64),
        ("mentions", np.int64),  # as many, less the speakers' labels that are no part of the text
        ("place", np.int64),  # the index in its cluster; -1 until it is known
        ("first", np.int32),  # its words, or
        ("last", np.int32),
        ("text", np.int32),  # an index into the kept texts
        ("listed", np.int32),
        ("rank", np.uint8),
        ("parts", np.uint8),
        ("length", np.uint8),
        ("type", np.uint8),
        ("gender", np.uint8),
        ("likely_type", np.uint8),  # by the lexicon
        ("likely_gender", np.uint8),
    ],
    align=True,
)
_RECORD = np.dtype((np.void, _EVIDENCE.itemsize))  # copied whole, where NumPy would go field by field

Indices = NDArray[np.intp]


class Speaker(NamedTuple):
    """The label of a turn."""

    document: int  # in the batch
    number: int
    key: int
    label: str
    start: int | None  # where it stands in the document's text, as "MARK" does in a transcript


class Member(NamedTuple):
    """An entity whose mentions have all been seen."""

    number: int
    entity: Entity
    mentions: int
    names: int
    pronouns: int
    start: int  # of its first mention


class Cast:
    """Takes the batches of one input in order."""

    def __init__(self) -> None:
        self._waiting = np.zeros(0, _EVIDENCE)
        self._texts: list[str] = []

    def members(
        self,
        resolution: Resolution,
        layout: Layout,
        numbers: Sequence[int] | np.ndarray,
        shifts: Sequence[int] | np.ndarray,
        speakers: Sequence[Speaker],
        going_on: Collection[int],
    ) -> Iterator[tuple[int, Member]]:
        """The entities that end in this batch, in order, each after the index of its document.

        `numbers` are the entities of the mentions after the lead-in, and `shifts` turn offsets into the
        layout's text into each document's. The numbers `going_on` are of the last document.
        """
        batch, texts = resolution.batch, self._texts
        found = (
            self._waiting,
            _of_mentions(resolution, layout, np.asarray(numbers, np.int64), np.asarray(shifts, np.int64)),
            _of_speakers(speakers, texts),
        )
        rows = np.concatenate([each.view(_RECORD) for each in found]).view(_EVIDENCE)
        rows = _take(rows, np.lexsort((rows["start"], rows["entity"])))
        _find_places(rows)
        waits = np.isin(rows["entity"] - (len(shifts) - 1) * _DOCUMENT, list(going_on))
        self._waiting = _added_up(_take(rows, np.flatnonzero(waits)))
        self._texts = _phrases(batch, self._waiting, texts)
        self._waiting["entity"] %= _DOCUMENT
        self._waiting["text"] = np.arange(len(self._waiting))
        listed = resolution.aliases.entities if resolution.aliases else []
        return _members(_take(rows, np.flatnonzero(~waits)), batch, texts, listed)


def _take(rows: np.ndarray, indices: Indices) -> np.ndarray:
    return rows.view(_RECORD).take(indices).view(_EVIDENCE)


def _of_mentions(
    resolution: Resolution, layout: Layout, numbers: np.ndarray, shifts: np.ndarray
) -> np.ndarray:
    batch, analysis = resolution.batch, resolution.analysis
    own = slice(len(resolution.mentions) - len(numbers), None)
    mentions, (labels, listed) = resolution.mentions[own], resolution.labels(own)
    documents = batch.sentence_starts[batch.document_starts].searchsorted(mentions["first"], side="right") - 1
    rows = np.empty(len(mentions), _EVIDENCE)
    for field in ("first", "parts", "length", "type", "gender"):
        rows[field] = labels[field]
    rows["entity"] = documents * _DOCUMENT + numbers
    rows["start"] = layout.start[mentions["first"]] + shifts[documents]
    rows["last"] = np.minimum(labels["last"], labels["first"] + _LONGEST_PHRASE - 1)
    rows["rank"], rows["listed"] = _RANKS[mentions["kind"]], listed
    rows["key"] = np.where(mentions["kind"] == NAME, labels["key"], rows["rank"])
    rows["uses"] = rows["mentions"] = 1
    rows["place"] = rows["text"] = -1
    rows["likely_type"] = rows["likely_gender"] = UNKNOWN
    if resolution.beliefs is not None and analysis is not None:
        beliefs = resolution.beliefs[analysis.mentions["type"][analysis.words["mention"][mentions["head"]]]]
        rows["likely_type"][beliefs["person"] >= LIKELY_PERSON] = PERSON
        is_clear = (
            (mentions["kind"] == NAME) & (abs(beliefs["sex"]) >= LIKELY_SEX) & analysis.language.has_gender
        )
        rows["likely_gender"][is_clear] = np.where(beliefs["sex"][is_clear] > 0, FEMININE, MASCULINE)
    return rows


def _of_speakers(speakers: Sequence[Speaker], texts: list[str]) -> np.ndarray:
    rows = np.zeros(len(speakers), _EVIDENCE)
    if speakers:
        documents, numbers, rows["key"], labels, starts = zip(*speakers, strict=True)
        rows["entity"] = np.array(documents) * _DOCUMENT + numbers
        rows["start"] = [_NOWHERE if start is None else start for start in starts]
        rows["mentions"] = is_written = rows["start"] != _NOWHERE
        rows["parts"] = rows["length"] = np.where(
            is_written, [len(each.split()) for each in labels], FULL_NAME
        )
        rows["place"], rows["text"] = np.where(is_written, -1, 0), len(texts) + np.arange(len(rows))
        rows["uses"], rows["rank"], rows["type"], rows["listed"] = 1, _NAMING, PERSON, NOT_LISTED
        rows["gender"] = rows["likely_type"] = rows["likely_gender"] = UNKNOWN
        texts += labels
    return rows


def _runs(values: np.ndarray) -> tuple[Indices, Indices]:
    """Where each run of equal values opens, and the run of each value."""
    opens = np.ones(len(values), bool)
    opens[1:] = values[1:] != values[:-1]
    return np.flatnonzero(opens), opens.cumsum() - 1


def _find_places(rows: np.ndarray) -> None:
    opens, owners = _runs(rows["entity"])
    before = rows["mentions"].cumsum() - rows["mentions"]
    rows["place"] = np.where(rows["place"] < 0, before - before[opens][owners], rows["place"])


def _added_up(rows: np.ndarray, by_votes: bool = True) -> np.ndarray:
    """The first of each entity's rows that are alike, standing for them all."""
    alike = rows["entity"].astype(np.uint64) * _MIX + rows["key"]
    if by_votes:
        alike = (alike * _MIX + rows["type"]) * _MIX + rows["gender"]
    _, firsts, groups = np.unique(alike, return_index=True, return_inverse=True)
    order = firsts.argsort()
    added = _take(rows, firsts[order])
    for field in ("uses", "mentions"):
        added[field] = np.bincount(groups, rows[field])[order]
    # The names beyond the most that are kept still count, as one.
    opens, owners = _runs(added["entity"])
    names = (added["rank"] == _NAMING).cumsum()
    beyond = (added["rank"] == _NAMING) & (names - names[opens][owners] >= MOST_NAMES)
    added["key"][beyond] = _NAMING
    return added


def _phrases(batch: Batch, rows: np.ndarray, texts: list[str]) -> list[str]:
    """What `Batch.phrase` gives for each row, unless it has a kept text."""
    counts = np.where(rows["text"] < 0, rows["last"] + 1 - rows["first"], 0)
    bounds = np.append(0, counts.cumsum())
    words = np.repeat(rows["first"] - bounds[:-1], counts) + np.arange(bounds[-1])
    is_spaced = (batch.flags[words - 1] & flag.NO_SPACE | batch.flags[words] & flag.JOINED) == 0
    is_spaced[bounds[:-1][counts > 0]] = False
    starts = batch.form_start[words].astype(np.int64) - is_spaced  # with a byte that becomes the space
    sizes = batch.form_end[words] - starts
    offsets = np.append(0, sizes.cumsum())
    letters = batch.data[np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])]
    letters[offsets[:-1][is_spaced]] = ord(" ")
    data, spans = letters.tobytes(), pairwise(offsets[bounds].tolist())
    return [
        data[start:end].decode(errors="surrogatepass") if kept < 0 else texts[kept]
        for kept, (start, end) in zip(rows["text"].tolist(), spans, strict=True)
    ]


def _members(
    rows: np.ndarray, batch: Batch, texts: list[str], listed: list[Listed]
) -> Iterator[tuple[int, Member]]:
    opens, owners = _runs(rows["entity"])
    if not len(opens):
        return
    mentions, names, pronouns = (
        np.add.reduceat(rows["mentions"] * counts, opens)
        for counts in (True, rows["rank"] == _NAMING, rows["rank"] == _PERSONAL)
    )
    wordings = _wordings(rows, names)
    bounds = np.append(_runs(wordings["entity"])[0], len(wordings))
    types, genders = _types_and_genders(rows, owners, wordings, bounds[:-1])
    entries = np.maximum.reduceat(rows["listed"], opens)
    phrases, places = _phrases(batch, wordings, texts), wordings["place"].tolist()
    documents, numbers = np.divmod(rows["entity"][opens], _DOCUMENT)
    columns = (documents, numbers, bounds[:-1], bounds[1:], types, genders, entries)
    tallies = (mentions, names, pronouns, rows["start"][opens])
    for document, number, best, stop, its_type, gender, entry, *tally in zip(
        *(column.tolist() for column in (*columns, *tallies)), strict=True
    ):
        name, others = phrases[best], phrases[best + 1 : stop]
        if entry != NOT_LISTED:
            given, others = listed[entry], phrases[best:stop] if tally[1] else []
            name, best = given.name, best + others.index(given.name) if given.name in others else best
            its_type = its_type if given.type == UNKNOWN else given.type
            gender = gender if given.gender == UNKNOWN else given.gender
        aliases = others and [other for other in dict.fromkeys(others) if other != name]
        if tally[0]:
            entity = Entity(name, aliases, TYPES[its_type], _GENDERS[gender], places[best])
            yield document, Member(number, entity, *tally)


def _wordings(rows: np.ndarray, names: np.ndarray) -> np.ndarray:
    """For each entity its best name or description, and then its other names, the most used first."""
    found = _added_up(rows, by_votes=False)
    found = _take(found, np.flatnonzero((found["rank"] != _NAMING) | (found["key"] != _NAMING)))
    opens, owners = _runs(found["entity"])
    is_name = found["rank"] == _NAMING
    is_common = is_name & (found["uses"] >= RARE_NAME * names[owners])
    worth = found["rank"] + is_common * (1 + np.minimum(found["parts"], FULL_NAME))
    # Of "Yale" and "Yale 38", used as often, the name is the one without a number.
    best = np.lexsort((found["length"] > found["parts"], -found["uses"], -worth.astype(int), owners))[opens]
    is_other = np.ones(len(found), bool)
    is_other[best] = False
    order = np.lexsort((-found["uses"], is_other, owners))
    return _take(found, order[(is_name | ~is_other)[order]])


def _types_and_genders(
    rows: np.ndarray, owners: Indices, wordings: np.ndarray, best: Indices
) -> tuple[np.ndarray, np.ndarray]:
    """By the mentions' votes, and else by the lexicon."""
    size = len(best) * (UNKNOWN + 1)
    types, genders = (
        np.bincount(owners * (UNKNOWN + 1) + rows[field], rows["uses"], size).reshape(len(best), -1)[
            :, :UNKNOWN
        ]
        for field in ("type", "gender")
    )
    likely_type, likely_gender = (
        np.minimum.reduceat(wordings[field], best) for field in ("likely_type", "likely_gender")
    )
    its_type = np.where(types.any(axis=1), types.argmax(axis=1), np.minimum(likely_type, OTHER))
    its_type[(its_type == PERSON) & (genders[:, NEUTRAL] > types[:, PERSON])] = OTHER  # a tagger's mistake
    is_person = its_type == PERSON
    genders[~is_person, MASCULINE] = genders[~is_person, FEMININE] = genders[is_person, NEUTRAL] = 0
    unsaid = np.where(is_person, likely_gender, NEUTRAL)
    return its_type, np.where(genders.any(axis=1), genders.argmax(axis=1), unsaid)
