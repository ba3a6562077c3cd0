"""Follow each pronoun's chain to a noun, and replace the pronoun if the chain is sure enough."""

from bisect import bisect_right
from itertools import takewhile
from typing import NamedTuple

from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.conllu.layout import Layout
from fastcoref.corpus.tags import rel
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.rewriting.naming import Namer
from fastcoref.writers.rewriting.rules import rewriting_rules
from fastcoref.writers.rewriting.words import Edit, Name, Words


class Mention(NamedTuple):
    """A record of `resolution.RESOLVED`."""

    first: int
    last: int
    head: int
    antecedent: int
    entity: int
    confidence: float
    kind: int


class Chain(NamedTuple):
    """Where a pronoun's links lead."""

    name: Name | None
    confidence: float
    rows: tuple[int, int]  # of the mention that gave the name, in the batch that holds it


_BROKEN = Chain(None, 0.0, (-1, -1))


class Rewriter:
    """Takes the batches of one input in order, and remembers what the next piece of a document needs."""

    def __init__(self, language: Language, threshold: float | None = None) -> None:
        self._language = language
        self._threshold = rewriting_rules(language).threshold if threshold is None else threshold
        self._rows = 0  # of the last batch
        self._proper: dict[int, Chain] = {}  # by entity
        self.chains: dict[int, Chain] = {}  # by the pronoun's row
        self.replaced: dict[int, str] = {}  # the same, as written in the middle of a sentence

    def edits(self, resolution: Resolution, layout: Layout) -> list[Edit]:
        """The changes to the batch's own text, in order."""
        batch, mentions = resolution.batch, [Mention._make(record) for record in resolution.mentions.tolist()]
        own = batch.first_own_row
        self._forget(mentions, own, len(batch))
        words = Words(batch, layout, self._language)
        namer = Namer(batch, words, self.replaced.get)
        documents = batch.sentence_starts[batch.document_starts].tolist()
        words.document = range(documents[:2][-1])
        edits: dict[int, Edit] = {}
        for mention in mentions:
            if mention.first >= words.document.stop:
                self._proper.clear()
                after = bisect_right(documents, mention.first)
                words.document = range(documents[after - 1], documents[after])
            if mention.kind == NAME and (mention.first >= own or mention.entity not in self._proper):
                self._learn(mention, words, namer)
            elif mention.kind == PRONOUN and mention.antecedent >= 0 and mention.first >= own:
                name = self._follow(mention, mentions[mention.antecedent], namer)
                if name and (found := namer.replace(mention.head, name)):
                    self.replaced[mention.head] = name.text + _ending(found[0].text, name.text)
                    edits.update((edit.start, edit) for edit in found)
        if words.document.stop < len(batch):
            self._proper.clear()
        return sorted(edits.values())

    def _follow(self, pronoun: Mention, antecedent: Mention, namer: Namer) -> Name | None:
        """The name that a pronoun's chain leads to, if it is sure enough."""
        reached = None
        confidence = pronoun.confidence
        if antecedent.kind in (PRONOUN, PARTICIPANT):
            reached = self.chains.get(antecedent.head, _BROKEN)
            # The links from pronoun to pronoun in a chain tend to be right or wrong together.
            confidence = reached.confidence * confidence**0.5
        if confidence < self._threshold:
            return None
        best = self._proper.get(pronoun.entity) or reached or _start(antecedent, namer)
        self.chains[pronoun.head] = Chain(best.name, confidence, best.rows)
        return best.name

    def _forget(self, mentions: list[Mention], own: int, rows: int) -> None:
        """Keep what belongs to the lead-in, under the rows that it has in this batch."""
        shift, self._rows = own - self._rows, rows
        self.chains = {row + shift: chain for row, chain in self.chains.items() if row + shift >= 0}
        self.replaced = {row + shift: text for row, text in self.replaced.items() if row + shift >= 0}
        going_on = {mention.entity for mention in takewhile(lambda mention: mention.first < own, mentions)}
        self._proper = {entity: chain for entity, chain in self._proper.items() if entity in going_on}

    def _learn(self, mention: Mention, words: Words, namer: Namer) -> None:
        """An entity goes by its latest name, in the fullest form: "Lovelace" stands for "Ada Lovelace"."""
        known = self._proper.get(mention.entity, _BROKEN).name
        parts = known.text.split() if known else []
        last = mention.last - (words.rel[mention.last] == rel.CASE)
        if known and all(words.form(row) in parts for row in range(mention.first, last + 1)):
            return  # the usual case, which needs no look at the tree
        chain = _start(mention, namer)
        if chain.name and not set(chain.name.text.split()) <= set(parts):
            self._proper[mention.entity] = chain


def _start(mention: Mention, namer: Namer) -> Chain:
    return Chain(namer.name(mention.kind, mention.last, mention.head), 1.0, (mention.first, mention.last))


def _ending(written: str, name: str) -> str:
    """The possessive ending that a name took, if any."""
    return written[len(name) :].lower().partition(" ")[0]
