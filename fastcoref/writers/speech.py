"""A document's quotations, turns and speakers' labels as spans of its text.

`shift` turns an offset into the layout's text into one into the document's.
"""

import numpy as np

from fastcoref.corpus.layout import Layout
from fastcoref.resolver.resolution import EVIDENCE, Resolution
from fastcoref.writers.chapters import ChapterCounter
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


def quote_chapters(resolution: Resolution, layout: Layout, counter: ChapterCounter) -> np.ndarray:
    """The chapter of each of `resolution.quotes`, or 0. Every batch of an input comes here, in order."""
    batch, quotes = resolution.batch, resolution.quotes
    if quotes is None or not (len(quotes) or batch.place.continues or counter.earlier):
        return np.zeros(0, np.int64)
    return counter.take(batch, layout, resolution.analysis.language).numbers(batch, quotes["first"])


def quotes_of(
    resolution: Resolution, layout: Layout, document: int, shift: int, chapters: np.ndarray
) -> tuple[list[Quote] | None, list[str]]:
    """The quotations and turns, and the speaker's label of each, which is "" unless it is a turn.

    `chapters` are the batch's `quote_chapters`.
    """
    batch, found = resolution.batch, resolution.quotes_in(document)
    if resolution.quotes is None or found is None:
        return None, []
    if not len(found):
        return [], []
    starts, ends = layout.start[found["first"]] + shift, layout.end[found["last"]] + shift
    quotes = map(
        Quote,
        zip(starts.tolist(), ends.tolist(), strict=True),
        _clusters(resolution, found["speaker"]),
        _clusters(resolution, found["addressee"]),
        found["confidence"].tolist(),
        [EVIDENCE[code] for code in found["evidence"].tolist()],
        [
            number or None
            for number in chapters[resolution.quotes["first"].searchsorted(found["first"])].tolist()
        ],
    )
    firsts = found[["first", "is_turn"]].tolist()
    return list(quotes), [
        batch.speaker_name(batch.sentence_of(first)) if is_turn else "" for first, is_turn in firsts
    ]


def _clusters(resolution: Resolution, summaries: np.ndarray) -> list[int | None]:
    numbers = resolution.cast.summaries["number"]
    return [None if summary < 0 else numbers.item(summary) - 1 for summary in summaries.tolist()]
