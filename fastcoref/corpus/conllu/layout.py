"""The running text that the words of CoNLL-U make."""

import re
from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.conllu.spacing import unescape
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.slices import joined
from fastcoref.corpus.tags import flag

_SPACES = re.compile(rb"Spaces(Before|InToken|After)=([^|\t\r\n]*)")
_BEFORE, _FORM, _AFTER = range(3)  # the segments of text that a row gives
_SEGMENTS = {b"Before": _BEFORE, b"InToken": _FORM, b"After": _AFTER}


def lay_out(batch: ConlluBatch) -> Layout:
    """The text that the forms give, spaced as MISC and `# newpar` say."""
    documents = batch.sentence_starts[batch.document_starts]
    given = _stated_spaces(batch)
    shared = _split_tokens(batch, given)
    text, offsets = _gather(batch, documents, given)
    start, end = offsets[_FORM::3].copy(), offsets[_AFTER::3].copy()
    for first, stop in shared:
        start[first:stop], end[first:stop] = start[first], end[first]
    bounds = offsets[3 * documents].tolist()
    # The gap at a cut goes with the later piece, which alone knows whether a paragraph opens.
    if batch.first_own_row:
        bounds[0] = int(end[batch.first_own_row - 1])
    if batch.place.continues and bounds[-2] < bounds[-1]:
        bounds[-1] = int(end[-1])
    return Layout(
        text,
        start,
        end,
        bounds,
        [batch.document_id(document) for document in range(len(documents) - 1)],
        [batch.origin(document) for document in range(len(documents) - 1)],
    )


def _stated_spaces(batch: ConlluBatch) -> dict[tuple[int, int], str]:
    """What MISC says of the segments, by row and segment."""
    data, given, form_start = batch.data.tobytes(), {}, batch.form_start.data
    for found in _SPACES.finditer(data):
        row = bisect_left(form_start, data.rfind(b"\n", 0, found.start()))
        on_word = row < len(batch) and data.find(b"\n", found.end(), form_start[row]) < 0
        if on_word and data[found.start() - 1] in b"\t|":
            given[row, _SEGMENTS[found[1]]] = unescape(found[2].decode(errors="replace"))
    return given


def _split_tokens(batch: ConlluBatch, given: dict[tuple[int, int], str]) -> list[tuple[int, int]]:
    """Share each multiword token's letters among its words, and list the runs that share theirs."""
    is_joined = np.append(batch.flags & flag.JOINED != 0, False)
    edges = np.flatnonzero(is_joined[1:] != is_joined[:-1]).reshape(-1, 2)
    shared = []
    for first, last in edges.tolist():
        _, token, *_, misc = batch.token_fields(first) or batch.fields(first)
        for kind, value in _SPACES.findall(misc.encode()):
            if kind != b"InToken":
                given[first if kind == b"Before" else last, _SEGMENTS[kind]] = unescape(value.decode())
        row = first
        while row < last and token.startswith(form := batch.form(row)) and token != form:
            token, row = token[len(form) :], row + 1
        if row < last or token != batch.form(last):
            given |= {(at, _FORM): token if at == row else "" for at in range(row, last + 1)}
            shared.append((row, last + 1))
    return shared


def _gather(
    batch: ConlluBatch, documents: NDArray[np.int32], given: dict[tuple[int, int], str]
) -> tuple[str, NDArray[np.int64]]:
    """The text, and the offset of each segment and of the end."""
    extra = bytearray(b" \n\n")
    opens_paragraph = np.append(batch.flags[1:] & flag.PARAGRAPH != 0, False)[: len(batch)]
    touches = batch.flags & flag.NO_SPACE != 0
    touches[:-1] |= batch.flags[1:] & flag.JOINED != 0
    parted = opens_paragraph.copy()  # whatever SpaceAfter says, unless the next word holds the gap
    parted[[row - 1 for row, segment in given if segment == _BEFORE and row]] = False
    touches &= ~parted
    touches[documents[documents > 0] - 1] = True
    sources, lengths = np.zeros((2, len(batch), 3), np.int64)
    sources[:, _FORM], lengths[:, _FORM] = batch.form_start, batch.form_end - batch.form_start
    sources[:, _AFTER], lengths[:, _AFTER] = (
        len(batch.data) + opens_paragraph,
        ~touches * (1 + opens_paragraph),
    )
    for segment, text in given.items():
        encoded = text.encode(errors="surrogatepass")
        sources[segment], lengths[segment] = len(batch.data) + len(extra), len(encoded)
        extra += encoded
    offsets = np.append(0, lengths.cumsum())
    pool = np.append(batch.data, np.frombuffer(extra, np.uint8))
    data = joined(pool, sources.ravel(), (sources + lengths).ravel())
    text = data.decode(errors="surrogatepass")
    if len(text) < len(data):
        offsets -= np.flatnonzero(np.frombuffer(data, np.uint8) & 0xC0 == 0x80).searchsorted(offsets)
    return text, offsets
