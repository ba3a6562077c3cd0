"""The CoNLL-2012 format, which the field's reference scorer reads.

A line is put together from slices, of the batch's bytes or of a few strings, so no Python runs for a word.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.block import STANDARD
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.gold.conll2012 import name_and_part
from fastcoref.corpus.slices import find_any, joined
from fastcoref.corpus.tags import pos
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.resolver.resolution import Resolution

_SPACE = re.compile(r"\s")
_SPACE_OPENERS = bytes(range(0x21)) + b"\xc2\xe1\xe2\xe3"  # the first bytes of all white space in UTF-8

Slices = NDArray[np.int64]  # their starts, and their ends


class Cells(NamedTuple):
    """What a batch's lines have that does not depend on the batches before."""

    resolution: Resolution
    pool: "_Pool"
    columns: list[Slices]  # by row, from the word's number to the tab before the last column


class _Pool:
    """A batch's bytes, and strings that are added after them."""

    def __init__(self, data: NDArray[np.uint8]) -> None:
        self._pieces, self._size = [data], len(data)

    def add(self, texts: Iterable[str]) -> Slices:
        encoded = [text.encode() for text in texts]
        offsets = np.cumsum([self._size, *map(len, encoded)])
        self._pieces.append(np.frombuffer(b"".join(encoded), np.uint8))
        self._size = int(offsets[-1])
        return np.stack([offsets[:-1], offsets[1:]])

    def text(self, slices: Slices) -> bytes:
        return joined(np.concatenate(self._pieces), *slices)


def cells_of(resolution: Resolution) -> Cells:
    batch = resolution.batch
    pool, sizes = _Pool(batch.data), np.diff(batch.sentence_starts)
    places = np.arange(len(batch)) - batch.sentence_starts[:-1].repeat(sizes)
    numbers = pool.add(f"\t{number}\t" for number in range(sizes.max(initial=0))).take(places, axis=1)
    forms = _unspaced(batch, pool, np.stack([batch.form_start, batch.form_end]).astype(np.int64))
    _, firsts, voices = np.unique(batch.speaker, return_index=True, return_inverse=True)
    names = (_SPACE.sub("_", batch.speaker_name(sentence) or "-") for sentence in firsts.tolist())
    speakers = pool.add(f"\t*\t-\t-\t-\t{name}\t*\t" for name in names).take(voices.repeat(sizes), axis=1)
    return Cells(resolution, pool, [numbers, forms, pool.add("\t"), _tags(batch, pool), speakers])


def _unspaced(batch: Batch, pool: _Pool, cells: Slices) -> Slices:
    rows = np.flatnonzero(find_any(batch.data, cells[0], cells[1], _SPACE_OPENERS) < cells[1])
    texts = (batch.data[start:end].tobytes().decode() for start, end in cells[:, rows].T.tolist())
    cells[:, rows] = pool.add(_SPACE.sub("_", text) for text in texts)
    return cells


def _tags(batch: Batch, pool: _Pool) -> Slices:
    """What `batch.tag` gives for each row."""
    if isinstance(batch, TextBatch) and batch.block.annotations is None:
        return pool.add(pos.SPELLINGS).take(batch.pos, axis=1)
    if not isinstance(batch, ConlluBatch) or batch.block.columns != STANDARD:
        return pool.add(_SPACE.sub("_", batch.tag(row)) for row in range(len(batch)))
    tabs, limits = [batch.form_end.astype(np.int64)], np.full(len(batch), len(batch.data))
    for _ in ("lemma", "upos", "xpos"):
        tabs.append(find_any(batch.data, tabs[-1] + 1, limits, b"\t"))
    upos, xpos = (np.stack([before + 1, after]) for before, after in pairwise(tabs[1:]))
    is_blank = (xpos[1] == xpos[0] + 1) & (batch.data[xpos[0]] == ord("_"))
    return _unspaced(batch, pool, np.where(is_blank, upos, xpos))


def write_conll2012(batches: Iterable[Cells]) -> Iterator[bytes]:
    prefix = ""
    for resolution, pool, columns in batches:
        batch, prefixes, frames, brackets = resolution.batch, [], [""], dict[int, str]()
        for document in range(len(batch.document_starts) - 1):
            if batch.opens_document(document):
                given = batch.document_id(document) or str(batch.place.document + document + 1)
                name, part = name_and_part(_SPACE.sub("_", given))
                begin = " ".join(batch.origin(document).begin.splitlines())  # the scorer matches it exactly
                frames[-1] += f"{begin or f'#begin document ({name}); part {part}'}\n"
                prefix = f"{name.lstrip('#') or '_'}\t{int(part)}"
            _add_brackets(resolution.mentions[resolution.mentions_in(document)], brackets)
            prefixes.append(prefix)
            frames.append("#end document\n" * batch.closes_document(document))

        starts = batch.sentence_starts[batch.document_starts]
        last_cells, ends_line = np.zeros(len(batch), np.intp), np.zeros(len(batch), np.intp)
        last_cells[list(brackets)] = np.arange(1, len(brackets) + 1)
        ends_line[batch.sentence_starts[1:] - 1] = 1
        lines = np.empty((2, len(batch), len(columns) + 3), np.int64)
        lines[:, :, 0] = pool.add(prefixes).repeat(np.diff(starts), axis=1)
        for at, column in enumerate(columns, 1):
            lines[:, :, at] = column
        lines[:, :, -2] = pool.add(["-", *brackets.values()]).take(last_cells, axis=1)
        lines[:, :, -1] = pool.add(["\n", "\n\n"]).take(ends_line, axis=1)
        starts[0], between = batch.first_own_row, pool.add(frames)
        pieces = [between[:, :1]]
        for document, (first, stop) in enumerate(pairwise(starts.tolist()), 1):
            pieces += lines[:, first:stop].reshape(2, -1), between[:, document : document + 1]
        yield pool.text(np.concatenate(pieces, axis=1))


def _add_brackets(mentions: np.ndarray, brackets: dict[int, str]) -> None:
    """The last column, by row: outer mentions open first and close last."""
    spans = list(
        zip(
            *(column.tolist() for column in (mentions["first"], mentions["last"], mentions["entity"] - 1)),
            strict=True,
        )
    )
    marks = [(first, f"({entity})" if first == last else f"({entity}") for first, last, entity in spans]
    marks += [(last, f"{entity})") for first, last, entity in reversed(spans) if first < last]
    for row, mark in marks:
        brackets[row] = f"{brackets[row]}|{mark}" if row in brackets else mark
