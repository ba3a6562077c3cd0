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
        self._speakers: dict[int, int] = {}  # by the key of a label
        self._count = 0
        self._lasting: frozenset[int] = frozenset()

    @property
    def going_on(self) -> set[int]:
        """The numbers that this piece of a document, or a later one, may still give out."""
        return {*self._numbers.values(), *self._speakers.values()}

    def of_entity(self, entity: int | None) -> int | None:
        return None if entity is None else self._numbers.get(entity)

    def of_speaker(self, key: int, is_written: bool) -> int | None:
        """A speaker with no other mention is an entity if the label itself `is_written` in the text."""
        if is_written and key not in self._speakers:
            self._speakers[key] = self._count
            self._count += 1
        return self._speakers.get(key)

    def documents(self, resolution: Resolution) -> Iterator[tuple[slice, list[int]]]:
        """For each document, its own mentions as a slice of the resolution's, and their entities' numbers."""
        batch, mentions = resolution.batch, resolution.mentions
        rows = batch.sentence_starts[batch.document_starts]
        rows[0] = batch.first_own_row
        bounds = np.searchsorted(mentions["first"], rows).tolist()
        entities = mentions["entity"].tolist()
        # An entity goes on past a cut only through a mention in the lead-in, or by its name.
        going_on = self._lasting.union(entities[: bounds[0]])
        self._numbers = {entity: number for entity, number in self._numbers.items() if entity in going_on}
        self._lasting = resolution.lasting
        for document in range(len(bounds) - 1):
            if opens_document(batch, document):
                self._numbers, self._speakers, self._count = {}, {}, 0
            own = slice(bounds[document], bounds[document + 1])
            speakers = [
                (key, entity) for key, entity in resolution.labelled_speakers(document) if entity is not None
            ]
            for key, entity in speakers:
                if key in self._speakers:
                    self._numbers.setdefault(entity, self._speakers[key])
            for entity in dict.fromkeys(entities[own]):
                if entity not in self._numbers:
                    self._numbers[entity] = self._count
                    self._count += 1
            for key, entity in speakers:
                if entity in self._numbers:
                    self._speakers.setdefault(key, self._numbers[entity])
            yield own, [self._numbers[entity] for entity in entities[own]]
