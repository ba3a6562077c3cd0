"""The name that a mention gives its entity."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property

from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import pos, rel
from fastcoref.languages.language import Language
from fastcoref.writers.rewriting.rules import rewriting_rules
from fastcoref.writers.rewriting.words import Edit, Name, Words

_LONGEST = 80  # characters
_PAIRED = re.compile(r'["()\[\]“”«»]')
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"))


@cache
def _participants(language: Language) -> frozenset[int]:
    return frozenset(map(key_of, language.first_person | language.second_person))


def _is_balanced(text: str) -> bool:
    if not _PAIRED.search(text):
        return True
    return text.count('"') % 2 == 0 and all(text.count(one) == text.count(other) for one, other in _PAIRS)


class Namer:
    """`replaced` gives what a pronoun has become, so that "her sister" can be "Marta's sister"."""

    def __init__(self, batch: Batch, words: Words, replaced: Callable[[int], str | None]) -> None:
        self._batch, self._words, self._replaced = batch, words, replaced
        self._rules = rewriting_rules(words.language)
        self._participants = _participants(words.language)

    def name(self, kind: int, last: int, head: int) -> Name | None:
        if kind == COORDINATION:
            name = self._coordination(head, last)
        else:
            name = (self._apposed_name(head) or self._phrase(head)) if kind in (NOUN, NAME) else None
        return name if name and len(name.text) <= _LONGEST and _is_balanced(name.text) else None

    def replace(self, row: int, name: Name) -> list[Edit]:
        """The edits that put a name in a pronoun's place, the pronoun's first; none if it should stay."""
        fits = name.voice is None or name.voice == self._voice(row)
        return self._rules.replace(self._words, row, name) if fits else []

    def _voice(self, row: int) -> int:
        """A number that is the same for rows of one speaker with no quotation mark between them."""
        sentence = bisect_right(self._words.sentence_starts, row) - 1
        return hash((int(self._batch.speaker[sentence]), bisect_right(self._marks, self._words.start[row])))

    @cached_property
    def _marks(self) -> list[int]:
        return [mark.start() for mark in self._rules.quotation_mark.finditer(self._words.text)]

    def _phrase(self, head: int) -> Name | None:
        words, instead, voice = self._words, {}, None
        first, last = words.core(head)
        for row in range(first, last + 1):
            if words.pos[row] != pos.PRON:
                continue
            if words.key[row] in self._participants:
                voice = self._voice(row)
            elif text := self._replaced(row):
                instead[row] = text
            else:
                return None
        name = self._rules.name_of(words, head, (first, last), instead)
        return name if name is None or voice is None else name._replace(voice=voice)

    def _apposed_name(self, head: int) -> Name | None:
        """ "My sister, Marta," is "Marta"."""
        words = self._words
        if words.pos[head] != pos.NOUN:
            return None
        for row in words.children(head, before=0, after=5):
            if words.rel[row] == rel.APPOS and words.pos[row] == pos.PROPN:
                listed = any(words.rel[r] == rel.CONJ for r in words.children(row, before=0))
                return None if listed or words.is_plural(head) != words.is_plural(row) else self._phrase(row)
        return None

    def _coordination(self, head: int, last: int) -> Name | None:
        words = self._words
        if last - head > _LONGEST:
            return None
        conjuncts, conjunction = [head], ""
        for row in range(head + 1, last + 1):
            if words.rel[row] == rel.CONJ and words.head[row] in conjuncts:
                conjuncts.append(row)
        for row in range(head + 1, conjuncts[-1]):
            if words.rel[row] == rel.CC and words.head[row] in conjuncts:
                conjunction = words.lower(row)
        names = [name for row in conjuncts if (name := self._apposed_name(row) or self._phrase(row))]
        if conjunction not in self._rules.conjunctions or len(names) < len(conjuncts):
            return None
        voice = next((name.voice for name in names if name.voice is not None), None)
        return Name(self._rules.join_names([name.text for name in names], conjunction), True, False, voice)
