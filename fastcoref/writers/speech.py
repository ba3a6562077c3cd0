"""A document's quotations, turns and speakers' labels as spans of its text.

`shift` turns an offset into the layout's text into one into the document's.
"""

import numpy as np

from fastcoref.corpus.layout import Layout
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.document import Quote


def label_mentions(resolution: Resolution, document: int, shift: int) -> list[tuple[int, int, int]]:
    """The start, end and cluster of each label that stands in the text."""
    labels, numbers = resolution.written_labels, resolution.cast.summaries["number"]
    if not len(labels):
        return []
    own = labels[slice(*labels["document"].searchsorted([document, document + 1]))]
    return [
        (start + shift, end + shift, numbers.item(summary) - 1) for start, end, _, summary in own.tolist()
    ]


def quotes_of(
    resolution: Resolution, layout: Layout, document: int, shift: int
) -> tuple[list[Quote] | None, list[str]]:
    """The quotations and turns, and the speaker's label of each, which is "" unless it is a turn."""
    batch, found = resolution.batch, resolution.quotes_in(document)
    if found is None:
        return None, []
    numbers = np.append(resolution.cast.summaries["number"], 0)[found["speaker"]].tolist()
    starts, ends = (
        (layout.start[found["first"]] + shift).tolist(),
        (layout.end[found["last"]] + shift).tolist(),
    )
    quotes = [
        Quote(span, number - 1 if number else None)
        for span, number in zip(zip(starts, ends, strict=True), numbers, strict=True)
    ]
    firsts = found[["first", "is_turn"]].tolist()
    return quotes, [
        batch.speaker_name(batch.sentence_of(first)) if is_turn else "" for first, is_turn in firsts
    ]
