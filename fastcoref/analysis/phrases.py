"""The core of a noun phrase: what is left without appositions, relative clauses and other trailing matter."""

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages.language import Language

# No core reaches further from its head, so a very long sentence costs no more for each phrase.
REACH = 12
_SHORT = 7  # words up to which a core takes in a complement: "the president of France"

_BEFORE = frozenset(
    {rel.DET, rel.AMOD, rel.NUMMOD, rel.COMPOUND, rel.FLAT, rel.NMOD, rel.NMOD_POSS, rel.NMOD_DESC}
    | {rel.NMOD_UNMARKED, rel.GOESWITH}
)
_AFTER = frozenset({rel.FLAT, rel.COMPOUND, rel.FIXED, rel.GOESWITH, rel.NUMMOD})


class Tree:
    """A batch's columns for code that walks a few words at a time, which is slow on NumPy's scalars."""

    def __init__(self, batch: Batch, language: Language) -> None:
        self.language = language
        self._genitive_markers = frozenset(map(key_of, language.genitive_markers))
        self.key, self.head, self.rel = batch.key.data, batch.head.data, batch.rel.data
        self.pos, self.ner, self.flags = batch.pos.data, batch.ner.data, batch.flags.data
        self.sentence_starts = batch.sentence_starts.data
        self.size = len(batch)

    def children(self, row: int, before: int = REACH, after: int = REACH) -> list[int]:
        head = self.head
        return [r for r in range(max(row - before, 0), min(row + after + 1, self.size)) if head[r] == row]

    def is_plural(self, row: int) -> bool:
        return bool(self.flags[row] & flag.PLURAL)

    def branch(self, row: int, head: int) -> int:
        """The child of `head` under which `row` hangs, or -1."""
        for _ in range(REACH):
            if row < 0 or self.head[row] == head:
                return row
            row = self.head[row]
        return -1

    def core(self, head: int) -> tuple[int, int]:
        """The first and last row."""
        first = head
        for row in range(head - 1, max(head - REACH, 0) - 1, -1):
            branch = self.branch(row, head)
            if branch < 0:
                break
            inner_adverb = self.rel[branch] == rel.ADVMOD and self.rel[max(row - 1, 0)] == rel.DET
            if self.rel[branch] not in _BEFORE and self.rel[branch] != rel.PUNCT and not inner_adverb:
                break
            if self.pos[row] != pos.PUNCT:
                first = row
        return first, self._core_end(first, head)

    def _core_end(self, first: int, head: int) -> int:
        last = bare = head
        for row in range(head + 1, min(head + REACH + 1, self.size)):
            complement = self._belongs(row, head)
            if complement is None:
                break
            if self.pos[row] != pos.PUNCT and head <= self.head[row] < row:
                last = row
                bare = bare if complement else row
        return last if last - first < _SHORT or self.language.head_first else bare

    def _belongs(self, row: int, head: int) -> bool | None:
        """None if a word after the head is not in the core; else whether it is in a complement."""
        complement = False
        for _ in range(REACH):
            parent, relation = self.head[row], self.rel[row]
            if parent < head:
                return None
            if parent < row and relation not in _AFTER and relation != rel.PUNCT:
                head_first = self.language.head_first
                if not (self._is_genitive(row) if head_first else self._is_complement(row, head)):
                    return None
                complement = complement or not self._in_one_name(head, row)
            if parent == head:
                return complement
            row = parent
        return None

    def _is_complement(self, row: int, head: int) -> bool:
        if self._in_one_name(head, row):
            # Taggers often take a possessor's ending into the name. "McDonald's" has its own.
            is_possessor = self.rel[head] == rel.NMOD_POSS or self.ner[head] == ner.PERSON
            return not (is_possessor and self.rel[row] == rel.CASE and self.head[row] < row)
        return self.rel[row] == rel.NMOD and any(
            self.key[r] in self._genitive_markers for r in self.children(row, after=0)
        )

    def _is_genitive(self, row: int) -> bool:
        return self.rel[row] in (rel.AMOD, rel.NMOD, rel.NMOD_POSS) and not any(
            self.rel[r] == rel.CASE for r in self.children(row, after=0)
        )

    def _in_one_name(self, first: int, last: int) -> bool:
        return all(self.ner[r] and not self.flags[r] & flag.NAME_START for r in range(first + 1, last + 1))
