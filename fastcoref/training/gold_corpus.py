"""Documents with their gold entities, for training and for scoring."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.gold.corefud import Gold
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.languages.language import Language
from fastcoref.languages.respelling import respell
from fastcoref.training.chains import Chains, Rows

_PER_WORD = ("key", "pos", "rel", "ner", "flags", "form_start", "form_end")


@dataclass(frozen=True, eq=False)
class GoldCorpus:
    """A resolver sees `batch`. `gold` and `pos` come from the gold file, which may be another parse."""

    name: str
    batch: Batch
    gold: Gold
    pos: NDArray[np.uint8]
    judged: NDArray[np.bool_]  # for each row: if it is a pronoun, its labels are known
    document_ids: tuple[str, ...]
    genres: tuple[str, ...]
    cases: np.ndarray | None = None  # for GAP, a `gap.CASE` for each document

    @cached_property
    def chains(self) -> Chains:
        gold = self.gold
        return Chains(
            gold.first, gold.last, gold.head_of(gold.first, gold.last), gold.entity, len(self.batch)
        )

    @cached_property
    def document_rows(self) -> NDArray[np.int32]:
        """The first row of each document, and one more for the end."""
        return self.batch.sentence_starts[self.batch.document_starts]

    def document_of(self, rows: ArrayLike) -> Rows:
        return np.searchsorted(self.document_rows, np.asarray(rows), side="right") - 1

    def read_as(self, language: Language) -> Batch:
        """The words with their gold tags, and with the keys under which the language lists its pronouns."""
        batch = replace(self.batch, pos=self.pos)
        return batch if language.grammar is None else respell(batch, language).batch

    def pronoun_rows(self, language: Language) -> Rows:
        """The pronouns that are scored."""
        words = self.read_as(language)
        forms = [form for form, pronoun in language.pronouns.items() if pronoun.group]
        return np.flatnonzero((words.pos == pos.PRON) & np.isin(words.key, keys_of(forms)))

    def coreferent(self, pronouns: Rows, first: Rows, last: Rows) -> NDArray[np.int8]:
        """Whether linking each pronoun to the span beside it would be right: 1, 0, or -1 if nobody knows."""
        heads = self.gold.head_of(first, last)
        known = self.judged[pronouns]
        if self.cases is None:
            return np.where(known, self.chains.mention(pronouns, heads) >= 0, -1).astype(np.int8)
        cases = self.cases[self.document_of(pronouns)]
        inside = (cases["first"] <= heads[:, None]) & (heads[:, None] <= cases["last"])
        right = (inside & cases["coreferent"]).any(axis=1)
        return np.where(known & inside.any(axis=1), right, -1).astype(np.int8)

    def chances(self, pronouns: Rows, first: Rows, last: Rows) -> NDArray[np.float64]:
        """That each pronoun refers to the span beside it. Only a model's labels lie between 0 and 1."""
        return (self.coreferent(pronouns, first, last) > 0).astype(np.float64)

    def select(self, documents: ArrayLike) -> "GoldCorpus":
        """Only some documents, given as a mask or by number. They keep their order."""
        chosen = np.zeros(len(self.document_ids), bool)
        chosen[np.asarray(documents)] = True
        rows = np.repeat(chosen, np.diff(self.document_rows))
        moved = np.append(np.cumsum(rows) - 1, -1).astype(np.int32)  # a root's -1 stays -1

        gold, kept = self.gold, rows[self.gold.last]
        cases = None if self.cases is None else self.cases[chosen]
        if cases is not None:
            for field in ("pronoun", "first", "last"):
                cases[field] = moved[cases[field]]
        return replace(
            self,
            batch=_select(self.batch, chosen, rows, moved),
            gold=Gold(moved[gold.first[kept]], moved[gold.last[kept]], gold.entity[kept], gold.rank[rows]),
            pos=self.pos[rows],
            judged=self.judged[rows],
            document_ids=tuple(compress(self.document_ids, chosen)),
            genres=tuple(compress(self.genres, chosen)),
            cases=cases,
        )


def _select(batch: Batch, documents: np.ndarray, rows: np.ndarray, moved: np.ndarray) -> Batch:
    sentences = np.repeat(documents, np.diff(batch.document_starts))

    def starts(old: np.ndarray, kept: np.ndarray) -> NDArray[np.int32]:
        return np.cumulative_sum(np.diff(old)[kept], include_initial=True, dtype=np.int32)

    return Batch(
        place=batch.place,
        data=batch.data,
        head=moved[batch.head[rows]],
        sentence_starts=starts(batch.sentence_starts, sentences),
        speaker=batch.speaker[sentences],
        document_starts=starts(batch.document_starts, documents),
        feats=feats_of(batch)[rows],
        **{name: getattr(batch, name)[rows] for name in _PER_WORD},
    )
