"""The name that a mention gives its entity."""

import re
from bisect import bisect_right
from functools import cached_property

import numpy as np

from fastcoref.analysis.kinds import COORDINATION, NAME, PRONOUN
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages.vocabulary import FIRST_TOKEN, QUOTE_TOKEN, SECOND_TOKEN
from fastcoref.resolver.entities.wordings import GIVEN, RARE
from fastcoref.resolver.mentions.labels import label_mentions
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.rewriting.certainty import follow_links, new_certainties
from fastcoref.writers.rewriting.rules import rewriting_rules
from fastcoref.writers.rewriting.words import Edit, Label, Name, Words

_LONGEST = 80  # characters
_MOST_CONJUNCTS = 4
_PAIRED = re.compile(r'["()\[\]“”«»`]')
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"))
_TINY = 1e-9  # a confidence of 0 says that no name was reached


def _is_usable(text: str) -> bool:
    if len(text) > _LONGEST or not _PAIRED.search(text):
        return len(text) <= _LONGEST
    is_even = text.count('"') % 2 == 0 and text.count("`") % 2 == 0
    return is_even and all(text.count(one) == text.count(other) for one, other in _PAIRS)


class Namer:
    """The names of one batch's mentions. Each is worded when it is first asked for.

    For each mention, `sources` has the one whose words name it, or -1 where none is sure enough, and
    `confidences` the probability that this is right. `earlier` is the piece before, in a long document.
    """

    def __init__(
        self, resolution: Resolution, words: Words, threshold: float, earlier: "Namer | None" = None
    ) -> None:
        self.resolution, self.words, self._rules = resolution, words, rewriting_rules(words.language)
        batch, mentions = resolution.batch, resolution.mentions
        self.labels, self.entities = resolution.labels, mentions["summary"]
        self.own = int(mentions["first"].searchsorted(batch.first_own_row))
        self._heads, self._kinds = mentions["head"].data, mentions["kind"].data
        self._names: dict[int, Name | None] = {}

        summaries, self._found = resolution.cast.summaries, new_certainties(mentions)
        if earlier is not None:
            self._inherit(earlier)
        follow_links(words.records, mentions, self.labels, summaries, self.own, self._found)
        nouns, to_noun = self._found["noun"][:-1], self._found["to_noun"][:-1]
        names = np.where(summaries["worth"] >= RARE, summaries["main_mention"], -1)[self.entities]
        to_name = to_noun * self._found["to_name"][nouns]
        is_named = (names >= 0) & (nouns >= 0) & (to_name >= max(threshold, _TINY))
        self.confidences = np.where(is_named, to_name, to_noun)
        self.sources = np.where(self.confidences >= threshold, np.where(is_named, names, nouns), -1)

    def name(self, source: int) -> Name | None:
        if source not in self._names:
            self._names[source] = self._new_name(source) if source >= 0 else None
        return self._names[source]

    def label(self, mention: int) -> Label:
        return Label._make(self.labels.item(mention))

    def replace(self, row: int, name: Name) -> list[Edit]:
        """The edits that put a name in a pronoun's place, the pronoun's first; none if it should stay."""
        if name.voice is not None and name.voice != self._voice(row):
            if name.impersonal is None:
                return []
            name = name._replace(text=name.impersonal)
        return self._rules.replace(self.words, row, name)

    def joined(self, names: list[Name], conjunction: str) -> Name | None:
        voice = next((name.voice for name in names if name.voice is not None), None)
        text = self._rules.join_names([name.text for name in names], conjunction)
        return (
            Name(text, flag.PLURAL, all(name.proper for name in names), voice) if _is_usable(text) else None
        )

    def names_at(self, heads: list[int]) -> list[Name | None]:
        """Of phrases that need not be among the resolution's mentions; of a coordination, its first part."""
        analysis = self.resolution.analysis
        found = analysis.words["mention"][heads]
        labels = label_mentions(analysis, found + (analysis.mentions["kind"][found] == COORDINATION)).tolist()
        return [
            self._phrase(head, Label._make(label)) if label[0] else None
            for head, label in zip(heads, labels, strict=True)
        ]

    def _new_name(self, source: int) -> Name | None:
        head, label = self._heads[source], self.label(source)
        if self._kinds[source] == COORDINATION:
            return self._coordination(head, label.last)
        name = self._phrase(head, label)
        summary = self.entities.item(source)
        if name and self.resolution.cast.summaries["worth"][summary] == GIVEN:
            return Name(next(self.resolution.cast.members([summary])).name, name.number, True)
        if name and self._kinds[source] == NAME and summary in self.resolution.earlier_names:
            return name._replace(text=self.resolution.earlier_names[summary])
        return name

    def _phrase(self, head: int, label: Label) -> Name | None:
        """ "Her sister" is "Marta's sister"."""
        words, instead, voice = self.words, {}, None
        if label.length and words.is_half(label.first, label.last):
            return None
        for row in range(label.first, label.last + 1):
            if words.pos[row] != pos.PRON:
                continue
            if words.records["token"][row] in (FIRST_TOKEN, SECOND_TOKEN):
                voice = self._voice(row)
            elif text := self._inner_name(row):
                instead[row] = text
            else:
                return None
        name = self._rules.name_of(words, head, label, instead)
        if name is None or not _is_usable(name.text):
            return None
        return name if voice is None else name._replace(voice=voice)

    def _inner_name(self, row: int) -> str | None:
        """Only a name with no pronoun of its own, so that names do not pile up."""
        mention = self._by_row.get(row)
        source = -1 if mention is None else self.sources.item(mention)
        if source < 0:
            return None
        label = self.label(source)
        if pos.PRON in self.words.pos[label.first : label.last + 1]:
            return None
        name = self.name(source)
        edits = self.replace(row, name) if name else []
        if not name or not edits:
            return None
        return name.text + edits[0].text[len(name.text) :].lower().partition(" ")[0]  # a possessive ending

    def _coordination(self, head: int, last: int) -> Name | None:
        words = self.words
        if last - head > _LONGEST:
            return None
        conjuncts, conjunction = [head], ""
        for row in range(head + 1, last + 1):
            if words.rel[row] == rel.CONJ and words.head[row] in conjuncts:
                conjuncts.append(row)
        for row in range(head + 1, conjuncts[-1]):
            if words.rel[row] == rel.CC and words.head[row] in conjuncts:
                conjunction = words.lower(row)
        if conjunction not in self._rules.conjunctions or len(conjuncts) > _MOST_CONJUNCTS:
            return None
        names = [name for name in self.names_at(conjuncts) if name]
        return self.joined(names, conjunction) if len(names) == len(conjuncts) else None

    def _voice(self, row: int) -> int:
        """The same number for the rows of one speaker, outside quotations or inside the same one."""
        batch = self.resolution.batch
        quotation = (
            (batch.place.word, bisect_right(self._marks, row)) if self.words.records["quoted"][row] else None
        )
        return hash((batch.speaker.item(self.words.sentence[row]), quotation or 0))

    def _inherit(self, earlier: "Namer") -> None:
        """The lead-in's mentions keep the names that they had."""
        mentions, before = self.resolution.mentions, earlier.resolution.mentions
        offset = len(earlier.resolution.batch) - self.resolution.batch.first_own_row
        tail = int(before["first"].searchsorted(offset))
        known = {
            (head - offset, kind): at
            for at, (head, kind) in enumerate(before[["head", "kind"]][tail:].tolist(), tail)
        }
        for mention, identity in enumerate(mentions[["head", "kind"]][: self.own].tolist()):
            if identity in known and (name := earlier.name(earlier.sources.item(known[identity]))):
                self._names[mention] = name
                confidence, sentence = earlier.confidences[known[identity]], self.words.sentence[identity[0]]
                self._found[mention] = mention, confidence, name.proper, sentence

    @cached_property
    def _by_row(self) -> dict[int, int]:
        pronouns = np.flatnonzero(self.resolution.mentions["kind"] == PRONOUN)
        return dict(zip(self.resolution.mentions["head"][pronouns].tolist(), pronouns.tolist(), strict=True))

    @cached_property
    def _marks(self) -> list[int]:
        records = self.words.records
        return np.flatnonzero((records["token"] == QUOTE_TOKEN) & (records["pos"] == pos.PUNCT)).tolist()
