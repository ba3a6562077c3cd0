"""Number the entities of each document by their first mention, however the document is cut."""

from collections.abc import Iterator

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.resolver.resolution import Resolution


def opens_document(batch: Batch, document: int) -> bool:
    return bool(document) or not batch.place.word + batch.place.sentence + batch.place.lead_in


def closes_document(batch: Batch, document: int) -> bool:
    return document < len(batch.document_starts) - 2 or not batch.place.continues


class Numbering:
    """Takes the batches of one input in order."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self._count = 0

    def documents(self, resolution: Resolution) -> Iterator[tuple[slice, list[int]]]:
        """For each document, its own mentions as a slice of the resolution's, and their entities' numbers."""
        batch, mentions = resolution.batch, resolution.mentions
        rows = batch.sentence_starts[batch.document_starts]
        rows[0] = batch.first_own_row
        bounds = np.searchsorted(mentions["first"], rows).tolist()
        entities = mentions["entity"].tolist()
        # An entity goes on past a cut only through a mention in the lead-in.
        self._numbers = {e: self._numbers[e] for e in entities[: bounds[0]] if e in self._numbers}
        for document in range(len(bounds) - 1):
            if opens_document(batch, document):
                self._numbers, self._count = {}, 0
            own = slice(bounds[document], bounds[document + 1])
            for entity in dict.fromkeys(entities[own]):
                if entity not in self._numbers:
                    self._numbers[entity] = self._count
                    self._count += 1
            yield own, [self._numbers[entity] for entity in entities[own]]
