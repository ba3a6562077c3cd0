"""Turns a resolution into the edits that rewrite its text.

    certainty ─► naming ─► editing, with a grammar ─► the user's `replace_if` ─► escaping

The first three run without the GIL. The last two see only the edits that need them.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag
from fastcoref.languages.language import Language
from fastcoref.languages.rewriting_rules import rewriting_rules
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.rewriting.editing import NOT_SEEN, first_mentions, make_edits
from fastcoref.writers.rewriting.english.grammar import English
from fastcoref.writers.rewriting.escaping import Edit, fitted
from fastcoref.writers.rewriting.grammar import Grammar
from fastcoref.writers.rewriting.naming import Namer

_GRAMMARS = {"plain": Grammar, "english": English}


class Proposal(NamedTuple):
    """A replacement that is about to be made."""

    mention: str  # the words that would go
    name: str  # what would stand for them, before it is made possessive
    proper: bool  # whether that is a name, and not a description
    confidence: float  # that both are the same entity
    sentence: str  # in which the mention stands


class Edits(NamedTuple):
    """The changes to a batch's own text, in order. The last two fields are for a document's next piece."""

    layout: Layout
    records: np.ndarray  # of `editing.EDIT`
    new_words: str
    namer: Namer
    mentioned: NDArray[np.int64]  # the numbers of the entities in a paragraph that goes on

    def by_document(self) -> NDArray[np.intp]:
        """Where each document's records start, and where the last one's end."""
        return self.records["start"].searchsorted(self.layout.bounds)

    def listed(self) -> list[Edit]:
        return [
            Edit(start, end, self.new_words[first:stop])
            for start, end, first, stop, *_ in self.records.tolist()
        ]


_NOBODY = np.zeros(0, np.int64)


@cache
def _grammar(language: Language) -> tuple[Grammar, float]:
    """With the language's own threshold."""
    rules = rewriting_rules(language)
    return _GRAMMARS[rules.grammar](language, rules), rules.threshold


class Rewriter:
    """It keeps nothing from one batch to the next, so threads can share it."""

    def __init__(
        self,
        language: Language,
        threshold: float | None = None,
        scope: str = "every",
        accept: Callable[[Proposal], object] | None = None,
    ) -> None:
        self._grammar, usual = _grammar(language)
        self._threshold = usual if threshold is None else threshold
        self._scope, self._accept = scope, accept

    def edits(self, resolution: Resolution, layout: Layout, earlier: Edits | None = None) -> Edits:
        """`earlier` are those of the batch before, which count if this one goes on with its document."""
        if resolution.batch.opens_document(0):
            earlier = None
        elif earlier:
            layout = layout.after(earlier.layout)
        namer = Namer(resolution, layout, self._grammar, self._threshold, earlier.namer if earlier else None)
        chosen, mentioned = None, _NOBODY
        if self._scope != "every":
            chosen, mentioned = self._choose_first(namer, earlier.mentioned if earlier else _NOBODY)
        with_phrases = self._scope != "every" and resolution.quotes is not None  # as with all mentions
        records, new_words, not_plain = make_edits(namer, chosen, with_phrases)
        edits = Edits(layout, records, new_words, namer, mentioned)
        if self._accept is not None:
            edits = _accepted(edits, self._accept)
        return _fitted(edits) if not_plain else edits

    def _choose_first(
        self, namer: Namer, mentioned: NDArray[np.int64]
    ) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """The first mentions in each sentence or paragraph, and the entities of a last one that goes on."""
        resolution = namer.resolution
        batch, summaries = resolution.batch, resolution.cast.summaries
        seen_in = np.full(len(summaries), NOT_SEEN, np.int32)
        if self._scope == "sentence":
            return first_mentions(namer, np.arange(len(batch.speaker), dtype=np.int32), seen_in), _NOBODY

        paragraphs = _paragraphs(batch)
        if len(mentioned):
            seen_in[(summaries["document"] == 0) & np.isin(summaries["number"], mentioned)] = 0
        chosen = first_mentions(namer, paragraphs, seen_in)
        if resolution.shared is None or not batch.place.continues:
            return chosen, _NOBODY
        last = paragraphs.max(initial=0)
        still_open = (
            _NOBODY if last else np.setdiff1d(mentioned, [each.number for each in resolution.ended[0]])
        )
        return chosen, np.union1d(still_open, summaries["number"][resolution.shared & (seen_in == last)])


def _paragraphs(batch: Batch) -> NDArray[np.int32]:
    """The number of each sentence's paragraph. That of the lead-in, which may go on after it, is 0."""
    opens = batch.flags[batch.sentence_starts[:-1]] & flag.PARAGRAPH != 0
    documents = batch.document_starts[1:]
    opens[documents[documents < len(opens)]] = True
    opens[: batch.place.lead_in] = False
    return opens.cumsum(dtype=np.int32)


def _accepted(edits: Edits, accept: Callable[[Proposal], object]) -> Edits:
    records, resolution, refused = edits.records, edits.namer.resolution, []
    batch = resolution.batch
    for start, end, _, _, mention, *_ in records[records["is_own"]].tolist():
        head, kind = resolution.mentions[["head", "kind"]].item(mention)
        old = batch.form(head) if kind == PRONOUN else edits.layout.text[start:end]
        _, name, is_proper, confidence = edits.namer.naming(mention)
        if not accept(
            Proposal(old, name, is_proper, confidence, batch.sentence_text(batch.sentence_of(head)))
        ):
            refused.append(mention)
    return edits._replace(records=records[~np.isin(records["mention"], refused)])


def _fitted(edits: Edits) -> Edits:
    """Escape the edits that are not plain. A mention stays if one of its edits cannot be made safely."""
    records, batch = edits.records, edits.namer.resolution.batch
    pieces, size, refused = [edits.new_words], len(edits.new_words), []
    for index in np.flatnonzero(~records["is_plain"]).tolist():
        start, end, first, stop, mention, *flags = records.item(index)
        text = fitted(batch, edits.layout, Edit(start, end, edits.new_words[first:stop]))
        if text is None:
            refused.append(mention)
        else:
            records[index] = start, end, size, size + len(text), mention, *flags
            pieces.append(text)
            size += len(text)
    if refused:
        records = records[~np.isin(records["mention"], refused)]
    return edits._replace(records=records, new_words="".join(pieces))
