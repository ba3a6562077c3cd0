"""The running text that the words of CoNLL-U make."""

import re
from bisect import bisect_left

import numpy as np

from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.conllu.running_text import AFTER, BEFORE, FORM, gather
from fastcoref.corpus.conllu.spacing import unescape
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.slices import find_all
from fastcoref.corpus.tags import flag

_SPACES = re.compile(rb"Spaces(Before|InToken|After)=([^|\t\r\n]*)")
_SEGMENTS = {b"Before": BEFORE, b"InToken": FORM, b"After": AFTER}


def lay_out(batch: ConlluBatch) -> Layout:
    """The text that the forms give, spaced as MISC and `# newpar` say."""
    given = _stated_spaces(batch)
    shared = _split_tokens(batch, given)
    text, start, end, bounds = gather(batch, given)
    for first, stop in shared:
        start[first:stop], end[first:stop] = start[first], end[first]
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
        [batch.document_id(document) for document in range(len(bounds) - 1)],
        [batch.origin(document) for document in range(len(bounds) - 1)],
    )


def _stated_spaces(batch: ConlluBatch) -> dict[tuple[int, int], str]:
    """What MISC says of the segments, by row and segment."""
    places = find_all(batch.data, b"Spaces")
    if not places:
        return {}
    data, given, form_start = batch.data.tobytes(), {}, batch.form_start.data
    for found in filter(None, (_SPACES.match(data, place) for place in places)):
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
            given |= {(at, FORM): token if at == row else "" for at in range(row, last + 1)}
            shared.append((row, last + 1))
    return shared
