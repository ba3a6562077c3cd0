"""A parsed spaCy Doc as a Batch, straight from its arrays."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, IDX, IS_SPACE, LENGTH, MORPH, POS, SENT_START, TAG
from spacy.tokens import Doc

from fastcoref.corpus import schemes
from fastcoref.corpus.batch import Batch, Place
from fastcoref.corpus.keys import form_keys
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.tags import flag
from fastcoref.errors import UsageError

_COLUMNS = np.array(
    [IDX, LENGTH, HEAD, SENT_START, IS_SPACE, ENT_IOB, POS, TAG, MORPH, DEP, ENT_TYPE], np.uint64
)
_BEGINS = 3  # in ENT_IOB
_PADDING = bytes(16)  # the keys are read in whole vectors

_read_tags = lru_cache(maxsize=4096)(schemes.read_tags)


def read_doc(doc: Doc) -> tuple[Batch, Layout]:
    """The batch and its text. White space has no rows."""
    if len(doc) and not (doc.has_annotation("DEP") and doc.has_annotation("POS")):
        raise UsageError(
            "the Doc has no dependency parse or no parts of speech; use a pipeline that has both, "
            "such as en_core_web_md, and put fastcoref after them"
        )
    table = doc.to_array(_COLUMNS.tolist()).reshape(-1, len(_COLUMNS))
    _, _, to_head, sentence_start, is_space, *_ = table.view(np.int64).T
    tokens = np.flatnonzero(is_space == 0)
    start, length, *_, iob = table[tokens, :6].view(np.int64).T
    upos, xpos, morph, dep, name = table[tokens, 6:].T
    sentence = np.cumsum(sentence_start == 1)[tokens]
    sentence_starts = np.flatnonzero(np.diff(sentence, prepend=-1, append=-1)).astype(np.int32)

    text, end, strings = doc.text, start + length, doc.vocab.strings
    data, form_start, form_end = _encoded(text, start, end)
    key, flags = form_keys(data, form_start, form_end)
    tags = _per_value(
        upos + xpos * np.uint64(31) + morph, lambda at: _tags(strings, upos[at], xpos[at], morph[at])
    )
    ner = _per_value(name, lambda at: schemes.name_class(strings[int(name[at])]) if name[at] else 0)
    flags |= (tags >> 8).astype(np.uint16)
    flags[iob == _BEGINS] |= flag.NAME_START
    flags[:-1][end[:-1] == start[1:]] |= flag.NO_SPACE
    opening = sentence_starts[1:-1]
    for row in opening[start[opening] - end[opening - 1] > 1].tolist():
        if text.count("\n", end[row - 1], start[row]) > 1:
            flags[row] |= flag.PARAGRAPH
    flags[:1] |= flag.PARAGRAPH

    batch = Batch(
        Place("<Doc>"),
        data,
        key,
        _heads(to_head, tokens, sentence),
        tags.astype(np.uint8),
        np.zeros(len(tokens), np.uint8),
        ner.astype(np.uint8),
        flags,
        form_start,
        form_end,
        sentence_starts if len(tokens) else np.zeros(1, np.int32),
        np.zeros(max(len(sentence_starts) - 1, 0), np.uint64),
        np.array([0, max(len(sentence_starts) - 1, 0)], np.int32),
    )
    schemes.to_ud(
        batch, _per_value(dep, lambda at: schemes.label_of(strings[int(dep[at])])).astype(np.uint16)
    )
    return batch, Layout(text, start.copy(), end, [0, len(text)], [None], [Origin()])


def _per_value(values: NDArray[np.uint64], read: Callable[[int], int]) -> NDArray[np.int64]:
    """`read` of the first row that has each row's value."""
    _, firsts, inverse = np.unique(values, return_index=True, return_inverse=True)
    return np.array([read(at) for at in firsts.tolist()], np.int64)[inverse]


def _tags(strings: Any, *hashes: np.uint64) -> int:
    pos, flags = _read_tags(*[strings[int(value)] or "_" for value in hashes])
    return flags << 8 | pos


def _encoded(
    text: str, start: NDArray[np.int64], end: NDArray[np.int64]
) -> tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint32]]:
    data = np.frombuffer(bytearray(text.encode(errors="surrogatepass") + _PADDING), np.uint8)
    if not text.isascii():
        characters = np.flatnonzero(data & 0xC0 != 0x80)
        start, end = characters[start], characters[end]
    return data[: -len(_PADDING)], start.astype(np.uint32), end.astype(np.uint32)


def _heads(
    to_head: NDArray[np.int64], tokens: NDArray[np.intp], sentence: NDArray[np.int64]
) -> NDArray[np.int32]:
    """A word that hangs on white space goes to the nearest word above it."""
    rows = np.full(len(to_head), -1, np.int32)
    rows[tokens] = np.arange(len(tokens))
    above = np.arange(len(to_head)) + to_head
    if len(tokens) < len(rows):
        for _ in range(len(rows).bit_length()):
            above = np.where(rows[above] < 0, above[above], above)
    heads = rows[above[tokens]]
    heads[(heads == rows[tokens]) | (sentence[heads] != sentence)] = -1
    return heads
