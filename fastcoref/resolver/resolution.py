"""What resolving a batch gives."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.corpus.batch import Batch
from fastcoref.resolver.cast.aliases import NOT_LISTED, Aliases
from fastcoref.resolver.cast.labels import label_mentions

RESOLVED = np.dtype(
    [
        ("first", np.int32),  # rows of the batch, `last` included
        ("last", np.int32),
        ("head", np.int32),
        ("antecedent", np.int32),  # an index into the same array, later for cataphora; -1 for none
        ("entity", np.int64),  # unique in its document, and the same however the input is batched
        ("confidence", np.float32),  # that its link is right; 1 for a mention with none
        ("kind", np.uint8),
    ],
    align=True,
)


@dataclass(frozen=True, slots=True)
class Resolution:
    """The mentions of every entity that is written, ordered by `first`, longer ones first.

    Spans nest and never cross, and no two are equal. Mentions in the batch's lead-in are there only as
    antecedents: the batch before writes them.
    """

    batch: Batch
    mentions: np.ndarray  # of RESOLVED
    analysis: Analysis | None = None
    # With all mentions: the batch's own QUOTEs, whose `speaker` is here the row of a mention's head,
    quotes: np.ndarray | None = None
    beliefs: np.ndarray | None = None  # and the lexicon's BELIEF for each of the analysis's types
    aliases: Aliases | None = None
    lasting: frozenset[int] = frozenset()  # the entities that any later piece of the last document may have

    def labels(self, part: slice = slice(None)) -> tuple[np.ndarray, NDArray[np.intp]]:
        """For some of the mentions: a LABEL, and which of the user's entities it names."""
        assert self.analysis is not None
        labels = label_mentions(self.analysis.words, self.mentions[part], self.analysis.language)
        if self.aliases is None:
            return labels, np.full(len(labels), NOT_LISTED)
        return labels, self.aliases.find(self.batch, labels)

    def speakers(self, quotes: np.ndarray) -> list[int | None]:
        """The entity that says each of some quotes."""
        if not len(quotes):
            return []
        heads = self.mentions["head"]
        order = heads.argsort(kind="stable")  # of two mentions with one head, the shorter comes last
        found = (
            order[heads.searchsorted(quotes["speaker"], side="right", sorter=order) - 1] if len(heads) else ()
        )
        entities = self.mentions["entity"]
        return [
            None if row < 0 else int(entities[found[at]]) for at, row in enumerate(quotes["speaker"].tolist())
        ]

    def quotes_in(self, document: int) -> np.ndarray | None:
        if self.quotes is None:
            return None
        rows = self.batch.sentence_starts[self.batch.document_starts[document : document + 2]]
        return self.quotes[slice(*self.quotes["first"].searchsorted(rows))]

    def labelled_speakers(self, document: int) -> Iterator[tuple[int, int | None]]:
        """For each turn of a document, the key of its speaker's label and that speaker's entity."""
        if (quotes := self.quotes_in(document)) is not None and len(turns := quotes[quotes["is_turn"]]):
            sentences = self.batch.sentence_starts.searchsorted(turns["first"], side="right") - 1
            yield from zip(self.batch.speaker[sentences].tolist(), self.speakers(turns), strict=True)
