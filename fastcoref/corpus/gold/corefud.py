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
_MAX_DEPTH = 200


@dataclass(frozen=True, slots=True)
class Gold:
    """Mentions in the order of their closing brackets. Those that are only an empty node are left out."""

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
    mentions = [
        (first, last, numbers.setdefault((document, name), len(numbers)))
        for document in range(len(batch.document_offsets))
        for first, last, name in _mentions(batch, document)
    ]
    first, last, entity = np.array(mentions, np.int32).reshape(-1, 3).T.copy()
    return Gold(first, last, entity, _ranks(batch))


def _ranks(batch: ConlluBatch) -> NDArray[np.int16]:
    head = parse(batch.block, skip_bad=True, convert=False).head
    rank = np.isin(batch.pos, (pos.PUNCT, pos.ADP, pos.PART)).astype(np.int16) * np.int16(_MAX_DEPTH)
    rows, above = np.arange(len(head)), head
    for _ in range(_MAX_DEPTH - 1):
        rows, above = rows[above >= 0], head[above[above >= 0]]
        rank[rows] += 1
    return rank


def _mentions(batch: ConlluBatch, document: int) -> Iterator[tuple[int, int, str]]:
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for row, is_word, line, value in _annotations(batch, document):
        for opening, single, closing in _BRACKET.findall(value):
            name = (opening or closing).partition("-")[0].partition("[")[0]
            if opening:
                opened[name].append((row, line))
            if single or closing:
                if not opened[name]:
                    problem = f"a mention of entity {name!r} closes, and none is open"
                    raise InputError(batch.place.source, problem, line)
                first, _ = opened[name].pop()
                if is_word or first < row:
                    yield max(first, 0), row, name
    for name, places in opened.items():
        if places:
            raise InputError(batch.place.source, f"a mention of entity {name!r} never closes", places[0][1])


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
