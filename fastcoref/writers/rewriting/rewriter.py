"""Chooses the mentions to replace, and asks the language's rules for their edits."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, NOUN, PRONOUN
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag
from fastcoref.languages.language import Language
from fastcoref.resolver.mentions.labels import FULL_NAME
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.rewriting.escaping import fitted
from fastcoref.writers.rewriting.naming import Namer
from fastcoref.writers.rewriting.rules import rewriting_rules
from fastcoref.writers.rewriting.words import Edit, Words


class Proposal(NamedTuple):
    """A replacement that is about to be made."""

    mention: str  # the words that would go
    name: str  # what would stand for them, before it is made possessive
    proper: bool  # whether that is a name, and not a description
    confidence: float  # that both are the same entity
    sentence: str  # in which the mention stands


class Change(NamedTuple):
    """The edits for one of a resolution's mentions, its own first."""

    mention: int
    edits: list[Edit]


class Rewriter:
    """Takes the batches of one input in order, and remembers what the next piece of a document needs."""

    def __init__(
        self,
        language: Language,
        threshold: float | None = None,
        scope: str = "every",
        accept: Callable[[Proposal], object] | None = None,
    ) -> None:
        self._rules, self._scope, self._accept = rewriting_rules(language), scope, accept
        self._threshold = self._rules.threshold if threshold is None else threshold
        self._earlier: Namer | None = None
        self._mentioned: set[int] = set()  # the entities of a paragraph that a cut has left open

    def edits(self, resolution: Resolution, layout: Layout) -> list[Edit]:
        """The changes to the batch's own text, in order."""
        changes = self.changes(self.namer(resolution, layout))
        return sorted({edit[0]: edit for _, edits in changes for edit in edits}.values())

    def namer(self, resolution: Resolution, layout: Layout) -> Namer:
        namer = Namer(resolution, Words(resolution.analysis, layout), self._threshold, self._earlier)
        self._earlier = namer if resolution.batch.place.continues else None
        return namer

    def changes(self, namer: Namer) -> Iterator[Change]:
        mentions, sources, words = namer.resolution.mentions, namer.sources, namer.words
        kinds, heads = mentions["kind"], mentions["head"]
        # "A city known for its parks" is not known for "the city's parks".
        is_inside = (mentions["first"][sources] <= heads) & (heads <= mentions["last"][sources])
        chosen = (kinds == PRONOUN) & ~(is_inside & (kinds[sources] != NAME))
        if self._scope != "every":
            if namer.resolution.quotes is not None:  # as with all mentions
                is_short = (kinds == NAME) & (namer.labels["parts"] < FULL_NAME)
                chosen |= (is_short | (kinds == NOUN)) & (words.records["quoted"][heads] == 0)
            chosen &= self._come_first(namer)
        chosen[: namer.own] = False
        chosen &= sources >= 0
        pronouns = np.flatnonzero(chosen & (kinds == PRONOUN))
        chosen[pronouns] = ~self._rules.must_stay(words, heads[pronouns])
        found = np.flatnonzero(chosen)
        columns = (found, sources[found], heads[found], kinds[found])
        for mention, source, head, kind in zip(*(column.tolist() for column in columns), strict=True):
            name = namer.name(source)
            if name is None or (kind != PRONOUN and not name.proper):
                continue
            if kind == PRONOUN:
                edits = namer.replace(head, name)
            else:
                edit = self._rules.replace_phrase(words, head, namer.label(mention), name)
                edits = [edit] if edit else []
            if edits and self._accept:
                old = words.form(head) if kind == PRONOUN else words.text[edits[0].start : edits[0].end]
                sentence = namer.resolution.batch.sentence_text(words.sentence[head])
                confidence = namer.confidences.item(mention)
                if not self._accept(Proposal(old, name.text, name.proper, confidence, sentence)):
                    continue
            if edits := fitted(words, edits):
                yield Change(mention, edits)

    def _come_first(self, namer: Namer) -> NDArray[np.bool_]:
        """The mentions that are their entity's first in a sentence or paragraph, unless its name follows."""
        batch, mentions = namer.resolution.batch, namer.resolution.mentions
        sentences = units = namer.words.records["sentence"][mentions["head"]].astype(np.int64)
        is_first = np.zeros(len(mentions), bool)
        if self._scope == "paragraph":
            opens = batch.flags[batch.sentence_starts[:-1]] & flag.PARAGRAPH != 0
            opens[batch.document_starts[1:][batch.document_starts[1:] < len(opens)]] = True
            opens[: batch.place.lead_in] = False
            units = opens.cumsum()[sentences]
        is_first[np.unique(units * len(mentions) + namer.entities, return_index=True)[1]] = True
        if self._scope == "paragraph":
            is_first &= ~((units == 0) & np.isin(mentions["entity"], list(self._mentioned)))
            self._remember(namer, units == opens.sum(), bool(opens.any()))
        places = sentences * len(mentions) + namer.entities
        is_spelt_out = (mentions["kind"] == NAME) & (
            namer.labels["key"][namer.sources] == namer.labels["key"]
        )
        return is_first & (is_spelt_out | ~np.isin(places, places[is_spelt_out]))

    def _remember(self, namer: Namer, in_last_paragraph: NDArray[np.bool_], has_break: bool) -> None:
        """Note the entities of the paragraph that goes on in the next piece, if they may come again."""
        resolution = namer.resolution
        if has_break or not resolution.batch.place.continues:
            self._mentioned = set()
        if resolution.shared is not None and resolution.batch.place.continues:
            is_open = (in_last_paragraph & resolution.shared[namer.entities])[namer.own :]
            self._mentioned.update(resolution.mentions["entity"][namer.own :][is_open].tolist())
            self._mentioned -= {member.number for member in resolution.ended.get(0, ())}
