"""What a batch adds to the fields of its documents' JSON lines. `Document.to_dict` is the plain twin.

A field comes without its outer brackets or quotation marks, so that the pieces of a long document can be
joined.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.layout import Layout
from fastcoref.languages.language import GENDERS
from fastcoref.resolver.entities.cast import Cast
from fastcoref.resolver.mentions.labels import TYPES
from fastcoref.resolver.resolution import EVIDENCE, Resolution
from fastcoref.writers.excerpts import linked_pronouns
from fastcoref.writers.rewriting.rewriter import Edits
from fastcoref.writers.spelling import json_strings, probabilities
from fastcoref.writers.strings import Strings, are_new, concatenated, joined, strings_of
from fastcoref.writers.text import rewritten

_TYPES, _EVIDENCE = strings_of(TYPES), strings_of(EVIDENCE)
_GENDERS = strings_of([*(f'"{gender}"' for gender in GENDERS), "null"])
_NULL = strings_of(["", "null"])


class Spans(NamedTuple):
    """The mentions after the lead-in and the written labels, by entity and then in the order of the text."""

    starts: NDArray[np.int64]  # characters of their documents
    ends: NDArray[np.int64]
    bounds: NDArray[np.intp]  # where each summary's begin, and where the last one's end


class Placing(NamedTuple):
    """Where a batch's documents stand in its layout."""

    resolution: Resolution
    layout: Layout
    shifts: NDArray[np.int64]  # by document: added to an offset of the layout, it gives one of the document

    def by_document(self, items: Strings, documents: np.ndarray) -> Strings:
        """The items of each document as a list. They are in the order of their `documents`."""
        return joined(items, b", ", documents.searchsorted(np.arange(len(self.shifts) + 1)))

    def span(self, records: np.ndarray, documents: np.ndarray) -> tuple[bytes | np.ndarray, ...]:
        """The columns of "[3, 7]", for records with a `first` and a `last` row."""
        shifts = self.shifts[documents]
        return _pair(self.layout.start[records["first"]] + shifts, self.layout.end[records["last"]] + shifts)


def placing(resolution: Resolution, layout: Layout, offset: int) -> Placing:
    """The first document had `offset` characters in earlier batches."""
    shifts = -np.array(layout.bounds[:-1], np.int64)
    shifts[:1] += offset
    return Placing(resolution, layout, shifts)


def _pair(starts: np.ndarray, ends: np.ndarray) -> tuple[bytes | np.ndarray, ...]:
    return b"[", starts, b", ", ends, b"]"


def texts(layout: Layout) -> Strings:
    bounds = np.array(layout.bounds)
    return json_strings(layout.text, bounds[:-1], bounds[1:])


def resolved_texts(edits: Edits) -> Strings:
    return rewritten(edits, json_strings)


def links(placed: Placing) -> Strings:
    mentions = placed.resolution.mentions
    pronouns = mentions[linked_pronouns(placed.resolution)]
    documents = placed.resolution.cast.summaries["document"][pronouns["summary"]]
    items = concatenated(
        b'{"pronoun": ',
        *placed.span(pronouns, documents),
        b', "antecedent": ',
        *placed.span(mentions[pronouns["antecedent"]], documents),
        b', "confidence": ',
        probabilities(pronouns["confidence"]),
        b"}",
    )
    return placed.by_document(items, documents)


def replacements(placed: Placing, edits: Edits, earlier_growth: int) -> tuple[Strings, int]:
    """Also by how many characters rewriting has lengthened the last document, as it has the first before."""
    records, bounds = edits.records, edits.by_document()
    documents = np.arange(len(bounds) - 1).repeat(np.diff(bounds))
    starts, ends = (records[edge] + placed.shifts[documents] for edge in ("start", "end"))
    grown = np.append(0, (records["new_end"] - records["new_start"] - (ends - starts)).cumsum())
    at_opening = grown[bounds[:-1]]
    at_opening[:1] = -earlier_growth
    resolved = starts + grown[:-1] - at_opening[documents], ends + grown[1:] - at_opening[documents]
    items = concatenated(b'{"original": ', *_pair(starts, ends), b', "resolved": ', *_pair(*resolved), b"}")
    return joined(items, b", ", bounds), int(grown[-1] - at_opening[-1:].sum())


def spans(placed: Placing) -> Spans:
    resolution, layout = placed.resolution, placed.layout
    mentions, labels = resolution.mentions, resolution.written_labels
    mentions = mentions[mentions["first"].searchsorted(resolution.batch.first_own_row) :]
    starts = np.concatenate([layout.start[mentions["first"]], labels["start"]])
    ends = np.concatenate([layout.end[mentions["last"]], labels["end"]])
    summaries = np.concatenate([mentions["summary"], labels["summary"]])
    order = np.lexsort((starts, summaries)) if len(labels) else summaries.argsort(kind="stable")
    shifts = placed.shifts[resolution.cast.summaries["document"][summaries]]
    counts = np.bincount(summaries, minlength=len(resolution.cast.summaries))
    return Spans((starts + shifts)[order], (ends + shifts)[order], np.append(0, counts.cumsum()))


def clusters(found: Spans) -> Strings:
    """By summary."""
    return joined(concatenated(*_pair(found.starts, found.ends)), b", ", found.bounds)


def entities(cast: Cast) -> Strings:
    """By summary, each with its braces."""
    summaries = cast.summaries
    text, offsets = cast.text.decode(errors="surrogatepass"), cast.bounds
    if len(text) < len(cast.text):
        offsets = offsets - np.flatnonzero(np.frombuffer(cast.text, np.uint8) & 0xC0 == 0x80).searchsorted(
            offsets
        )
    wordings = concatenated(b'"', json_strings(text, offsets[:-1], offsets[1:]), b'"')

    bounds = np.append(summaries["first_wording"], len(wordings))
    has_name = bounds[:-1] < bounds[1:]  # not if all its mentions are in the lead-in
    is_alias = are_new(wordings, bounds)
    is_alias[bounds[:-1][has_name]] = False
    aliases = np.flatnonzero(is_alias)
    return concatenated(
        b'{"name": ',
        joined(wordings.take(bounds[:-1][has_name]), b"", np.append(0, has_name.cumsum())),
        b', "aliases": [',
        joined(wordings.take(aliases), b", ", aliases.searchsorted(bounds)),
        b'], "type": "',
        _TYPES.take(summaries["type"]),
        b'", "gender": ',
        _GENDERS.take(summaries["gender"]),
        b', "main": ',
        summaries["main"],
        b"}",
    )


def quotes(placed: Placing, found: np.ndarray, chapters: np.ndarray) -> Strings:
    """`chapters` has the number of each one's chapter, or 0."""
    batch = placed.resolution.batch
    documents = batch.sentence_starts[batch.document_starts].searchsorted(found["first"], side="right") - 1
    cluster = np.append(placed.resolution.cast.summaries["number"] - 1, -1)
    items = concatenated(
        b'{"span": ',
        *placed.span(found, documents),
        b', "speaker": ',
        *_or_null(cluster[found["speaker"]], found["speaker"] >= 0),
        b', "addressee": ',
        *_or_null(cluster[found["addressee"]], found["addressee"] >= 0),
        b', "confidence": ',
        probabilities(found["confidence"]),
        b', "evidence": "',
        _EVIDENCE.take(found["evidence"]),
        b'", "chapter": ',
        *_or_null(chapters, chapters > 0),
        b"}",
    )
    return placed.by_document(items, documents)


def _or_null(numbers: np.ndarray, is_known: NDArray[np.bool_]) -> tuple[Strings, Strings]:
    return concatenated(numbers).only(is_known), _NULL.take((~is_known).astype(np.intp))
