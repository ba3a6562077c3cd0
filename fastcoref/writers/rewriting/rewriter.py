"""Follow each pronoun's chain to a noun, and replace the pronoun if the chain is sure enough."""

from bisect import bisect_right
from dataclasses import dataclass

from fastcoref.corpus.layout import Layout
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import NAME, PARTICIPANT, PRONOUN, Resolution
from fastcoref.writers.rewriting.naming import Namer
from fastcoref.writers.rewriting.words import Edit, Name, Words

# The lowest confidence at which nine replacements in ten name the right entity: see recipes/rewriting.py.
THRESHOLDS = {"en": 0.6, "fa": 0.6}


@dataclass(frozen=True, slots=True)
class Chain:
    """Where a pronoun's links lead."""

    name: Name | None
    confidence: float
    rows: tuple[int, int]  # of the mention that gave the name, in the batch that holds it


_BROKEN = Chain(None, 0.0, (-1, -1))


class Rewriter:
    """Takes the batches of one input in order, and remembers what the next piece of a document needs."""

    def __init__(self, language: Language, threshold: float | None = None) -> None:
        self._language = language
        self._threshold = THRESHOLDS[language.code] if threshold is None else threshold
        self._rows = 0  # of the last batch
        self._proper: dict[int, Chain] = {}  # by entity
        self.chains: dict[int, Chain] = {}  # by the pronoun's row
        self.replaced: dict[int, str] = {}  # the same, as written in the middle of a sentence

    def edits(self, resolution: Resolution, layout: Layout) -> list[Edit]:
        """The changes to the batch's own text, in order."""
        batch = resolution.batch
        self._forget(resolution)
        words = Words(batch, layout)
        namer = Namer(batch, words, self._language, self.replaced.get)
        documents = batch.sentence_starts[batch.document_starts].tolist()
        fields = ("first", "last", "head", "antecedent", "entity", "confidence", "kind")
        mentions = list(zip(*(resolution.mentions[field].tolist() for field in fields), strict=True))
        edits: dict[int, Edit] = {}
        own = batch.first_own_row
        words.document = range(documents[:2][-1])

        def chain_at(index: int) -> Chain:
            first, last, head, _, _, _, kind = mentions[index]
            if kind in (PRONOUN, PARTICIPANT):
                return self.chains.get(head, _BROKEN)
            return Chain(namer.name(kind, last, head), 1.0, (first, last))

        for index, (first, _, head, antecedent, entity, confidence, kind) in enumerate(mentions):
            if first >= words.document.stop:
                self._proper.clear()
                after = bisect_right(documents, first)
                words.document = range(documents[after - 1], documents[after])
            if kind == NAME and (first >= own or entity not in self._proper):
                self._learn(entity, chain_at(index))
            if kind not in (PRONOUN, PARTICIPANT) or antecedent < 0 or first < own:
                continue
            reached = chain_at(antecedent)
            # The links from pronoun to pronoun in a chain tend to be right or wrong together.
            step = confidence**0.5 if mentions[antecedent][-1] == PRONOUN else confidence
            best = self._proper.get(entity, reached)
            chain = self.chains[head] = Chain(best.name, reached.confidence * step, best.rows)
            name = chain.name
            if kind == PARTICIPANT or name is None or chain.confidence < self._threshold:
                continue
            if name.voice is None or name.voice == namer.voice(head):
                for edit in (found := namer.replace(words, head, name)):
                    edits.setdefault(edit.start, edit)
                if found:
                    self.replaced[head] = name.text + _ending(found[0].text, name.text)
        if words.document.stop < len(batch):
            self._proper.clear()
        return sorted(edits.values())

    def _forget(self, resolution: Resolution) -> None:
        """Keep what belongs to the lead-in, under the rows that it has in this batch."""
        batch = resolution.batch
        shift = batch.first_own_row - self._rows
        self.chains = {row + shift: chain for row, chain in self.chains.items() if row + shift >= 0}
        self.replaced = {row + shift: text for row, text in self.replaced.items() if row + shift >= 0}
        going_on = set(
            resolution.mentions["entity"][resolution.mentions["first"] < batch.first_own_row].tolist()
        )
        self._proper = {entity: chain for entity, chain in self._proper.items() if entity in going_on}
        self._rows = len(batch)

    def _learn(self, entity: int, chain: Chain) -> None:
        """An entity goes by its latest name, in the fullest form: "Lovelace" stands for "Ada Lovelace"."""
        known = self._proper.get(entity, _BROKEN).name
        if chain.name and not (known and set(chain.name.text.split()) <= set(known.text.split())):
            self._proper[entity] = chain


def _ending(written: str, name: str) -> str:
    """The possessive ending that a name took, if any."""
    return written[len(name) :].lower().partition(" ")[0]
