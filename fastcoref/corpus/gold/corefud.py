"""The CorefUD entities that a file is labelled with."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.conllu.block import ID, MISC
from fastcoref.corpus.conllu.reader import ConlluBatch, parse
from fastcoref.corpus.tags import pos
from fastcoref.errors import InputError

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*)\[(\d+)/(\d+)\]")  # of a discontinuous mention: e5[1/2]
_ID_FIELDS = ("eid", "GRP")
_MAX_DEPTH = 200

Span = tuple[int, int]  # rows, the last included


@dataclass(frozen=True, slots=True)
class Gold:
    """Mentions in the order of their closing brackets. Those that are only empty nodes are left out.

    A discontinuous mention is the part of it that holds its head.
    """

    first: NDArray[np.int32]  # rows, `last` included
    last: NDArray[np.int32]
    entity: NDArray[np.int32]  # unique in the batch
    rank: NDArray[np.int16]  # for each row: of a span's words, the last with the lowest rank is its head

    def head_of(self, first: ArrayLike, last: ArrayLike) -> NDArray[np.int32]:
        """Each span's highest word in the file's own tree; PUNCT, ADP and PART come last."""
        first, last = np.asarray(first, np.int64), np.asarray(last, np.int64)
        lengths = (last - first + 1).ravel()
        starts = np.cumsum(lengths) - lengths
        rows = np.arange(lengths.sum()) + np.repeat(first.ravel() - starts, lengths)
        best = np.minimum.reduceat((self.rank[rows].astype(np.int64) << 32) - rows, starts)
        return (-best & 0xFFFFFFFF).astype(np.int32).reshape(first.shape)


def read_gold(batch: ConlluBatch) -> Gold:
    """The batch must hold whole documents, as that of `parse_whole` does."""
    numbers: dict[tuple[int, str], int] = {}
    mentions, rank, id_field = [], _ranks(batch), 0
    for document in range(len(batch.document_offsets)):
        id_field = _id_field(batch, document, id_field)
        for parts, name in _mentions(batch, document, id_field):
            if len(parts) > 1:
                parts.sort(key=lambda part: (rank[part[0] : part[1] + 1].min(), -part[0]))
            mentions.append((*parts[0], numbers.setdefault((document, name), len(numbers))))
    first, last, entity = np.array(mentions, np.int32).reshape(-1, 3).T.copy()
    return Gold(first, last, entity, rank)


def _id_field(batch: ConlluBatch, document: int, before: int) -> int:
    """Which field of a bracket names the entity. A `# global.Entity` holds until the next one."""
    start, end = batch.document_starts[document : document + 2]
    for sentence in (start + np.flatnonzero(batch.sentences["annotated"][start:end])[:1]).tolist():
        if declared := batch.comments(sentence).get("global.Entity"):
            for place, name in enumerate(declared.split("-")):
                if name in _ID_FIELDS:
                    return place
            line = batch.place.line + int(batch.sentences["line"][sentence]) - 1
            raise InputError(batch.place.source, f"`# global.Entity = {declared}` has no eid or GRP", line)
    return before


def _ranks(batch: ConlluBatch) -> NDArray[np.int16]:
    head = parse(batch.block, skip_bad=True, convert=False).head
    rank = np.isin(batch.pos, (pos.PUNCT, pos.ADP, pos.PART)).astype(np.int16) * np.int16(_MAX_DEPTH)
    rows, above = np.arange(len(head)), head
    for _ in range(_MAX_DEPTH - 1):
        rows, above = rows[above >= 0], head[above[above >= 0]]
        rank[rows] += 1
    return rank


def _mentions(batch: ConlluBatch, document: int, id_field: int) -> Iterator[tuple[list[Span], str]]:
    """The parts of each mention that have words, and its entity."""
    source = batch.place.source
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)  # first rows and lines
    unfinished: dict[str, list[tuple[list[Span], int]]] = defaultdict(list)  # parts so far, and lines
    for row, is_word, line, value in _annotations(batch, document):
        for opening, single, closing in _BRACKET.findall(value):
            fields = (opening or closing).split("-")
            if opening and len(fields) <= id_field:
                raise InputError(source, f"({opening} has fewer fields than `# global.Entity` names", line)
            label = fields[id_field if id_field < len(fields) else 0]  # a closing bracket has the id alone
            if opening:
                opened[label].append((row if is_word else row + 1, line))
            if not single and not closing:
                continue
            if not opened[label]:
                raise InputError(source, f"a mention of entity {label!r} closes, and none is open", line)
            parts = [(opened[label].pop()[0], row)]
            if part := _PART.fullmatch(label):
                if int(part[2]) > 1:
                    if not unfinished[part[1]]:
                        raise InputError(source, f"the mention's part {label!r} follows no first part", line)
                    parts = unfinished[part[1]].pop()[0] + parts
                if int(part[2]) < int(part[3]):
                    unfinished[part[1]].append((parts, line))
                    continue
            if parts := [(first, last) for first, last in parts if first <= last]:
                yield parts, label.partition("[")[0]
    left = [(line, name) for name, places in opened.items() for _, line in places]
    left += [(line, name) for name, places in unfinished.items() for _, line in places]
    if left:
        raise InputError(source, f"a mention of entity {min(left)[1]!r} never closes", min(left)[0])


def _annotations(batch: ConlluBatch, document: int) -> Iterator[tuple[int, bool, int, str]]:
    """Row, whether it is a word, line and value of each `Entity=`. An empty node has the row before."""
    start, end = batch.document_starts[document : document + 2]
    for sentence in start + np.flatnonzero(batch.sentences["annotated"][start:end]):
        _, body, stop, line, _, _ = batch.sentences[sentence].item()
        before = int(batch.sentence_starts[sentence]) - 1
        for number, text in enumerate(
            batch.data[body:stop].tobytes().decode().split("\n"), batch.place.line + line
        ):
            if "Entity=" not in text:
                continue
            fields = batch.block.columns.split(text)
            word, dot, _ = fields[ID].partition(".")
            value = next((item[7:] for item in fields[MISC].split("|") if item.startswith("Entity=")), "")
            if word.isdigit():
                yield before + int(word), not dot, number, value
