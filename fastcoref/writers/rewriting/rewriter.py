"""Turns a resolution into the edits that rewrite its text.

    certainty ─► naming ─► editing, with a grammar ─► titles ─► the user's `replace_if` ─► escaping

The first three run without the GIL. The others see only the documents and edits that need them.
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
from fastcoref.writers.rewriting.titles import Titled, Titles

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
        *,
        keep_quotes: bool = False,
        titles: Titles | None = None,
    ) -> None:
        self._grammar, usual = _grammar(language)
        self._threshold = usual if threshold is None else threshold
        self._scope, self._accept = scope, accept
        self._keep_quotes, self._titles = keep_quotes, titles

    def edits(self, resolution: Resolution, layout: Layout, earlier: Edits | None = None) -> Edits:
        """`earlier` are those of the batch before, which count if this one goes on with its document."""
        if resolution.batch.opens_document(0):
            earlier = None
        elif earlier:
            layout = layout.after(earlier.layout)
        edits = self._drafted(resolution, layout, earlier)
        titled = self._titles.reread(edits.namer, layout) if self._titles else ()
        added = [self._from_title(each, edits) for each in titled]
        edits = self._checked(edits)
        return _merged(edits, added) if added else edits

    def _drafted(self, resolution: Resolution, layout: Layout, earlier: Edits | None = None) -> Edits:
        namer = Namer(resolution, layout, self._grammar, self._threshold, earlier.namer if earlier else None)
        staying = np.zeros(len(resolution.mentions), np.bool_)
        if self._keep_quotes:
            staying = _in_direct_speech(resolution)[resolution.mentions["head"]]
        chosen, mentioned = ~staying, _NOBODY
        if self._scope != "every":
            chosen, mentioned = self._choose_first(namer, staying, earlier.mentioned if earlier else _NOBODY)
        with_phrases = self._scope != "every" and resolution.quotes is not None  # as with all mentions
        records, new_words = make_edits(namer, chosen, with_phrases)
        return Edits(layout, records, new_words, namer, mentioned)

    def _checked(self, edits: Edits) -> Edits:
        if self._accept is not None:
            edits = _accepted(edits, self._accept)
        return edits if edits.records["is_plain"].all() else _fitted(edits)

    def _from_title(self, titled: Titled, own: Edits) -> Edits:
        """The edits that put a title in place of pronouns which stay in `own`, with the offsets of `own`."""
        edits = self._drafted(titled.resolution, titled.layout)
        records = edits.records[titled.are_of_title(edits.records["mention"])]
        is_taken = np.isin(records["start"] + titled.shift, own.records["start"])
        records = records[~np.isin(records["mention"], records["mention"][is_taken])]
        edits = self._checked(edits._replace(records=records))
        edits.records["start"] += titled.shift
        edits.records["end"] += titled.shift
        return edits

    def _choose_first(
        self, namer: Namer, staying: NDArray[np.bool_], mentioned: NDArray[np.int64]
    ) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """The first mentions in each sentence or paragraph, and the entities of a last one that goes on."""
        resolution = namer.resolution
        batch, summaries = resolution.batch, resolution.cast.summaries
        seen_in = np.full(len(summaries), NOT_SEEN, np.int32)
        if self._scope == "sentence":
            sentences = np.arange(len(batch.speaker), dtype=np.int32)
            return first_mentions(namer, sentences, seen_in, staying), _NOBODY

        paragraphs = _paragraphs(batch)
        if len(mentioned):
            seen_in[(summaries["document"] == 0) & np.isin(summaries["number"], mentioned)] = 0
        chosen = first_mentions(namer, paragraphs, seen_in, staying)
        if resolution.shared is None or not batch.place.continues:
            return chosen, _NOBODY
        last = paragraphs.max(initial=0)
        still_open = (
            _NOBODY if last else np.setdiff1d(mentioned, [each.number for each in resolution.ended[0]])
        )
        return chosen, np.union1d(still_open, summaries["number"][resolution.shared & (seen_in == last)])


def _in_direct_speech(resolution: Resolution) -> NDArray[np.bool_]:
    """By row. Whatever stands in quotation marks counts, since a title or a motto must not change either."""
    from fastcoref.resolver.linkers.speakers.marks import QUOTATION, pair_marks
    from fastcoref.resolver.linkers.speakers.script import script_of, speech_rules

    analysis, rows = resolution.analysis, len(resolution.batch)
    found = np.zeros(rows // 2 + 1, QUOTATION)
    found = found[: pair_marks(script_of(analysis), speech_rules(analysis.language).colon_opens, found)]
    opened = np.bincount(found["first"], minlength=rows + 1) - np.bincount(
        found["last"] + 1, minlength=rows + 1
    )
    return opened.cumsum() > 0


def _merged(edits: Edits, others: list[Edits]) -> Edits:
    """All in the order of the text. The others' `mention` is of another resolution, and becomes -1."""
    size = len(edits.new_words)
    for other in others:
        other.records["new_start"] += size
        other.records["new_end"] += size
        other.records["mention"] = -1
        size += len(other.new_words)
    records = np.concatenate([each.records for each in (edits, *others)], dtype=edits.records.dtype)
    new_words = "".join(each.new_words for each in (edits, *others))
    return edits._replace(records=records[records["start"].argsort()], new_words=new_words)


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
