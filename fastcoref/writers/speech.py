"""A document's quotations and turns as spans of its text, with the numbers of their speakers."""

from typing import NamedTuple

from fastcoref.corpus.layout import Layout
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.cast import Speaker
from fastcoref.writers.document import Quote
from fastcoref.writers.numbering import Numbering


class Speech(NamedTuple):
    quotes: list[Quote] | None
    labels: list[str]  # by quote
    speakers: list[Speaker]  # of the turns


def find_speech(
    resolution: Resolution, layout: Layout, document: int, shift: int, numbering: Numbering
) -> Speech:
    """`shift` turns offsets into the layout's text into the document's."""
    batch, found = resolution.batch, resolution.quotes_in(document)
    if found is None:
        return Speech(None, [], [])
    quotes: list[Quote] = []
    speech = Speech(quotes, [], [])
    for (first, last, _, is_turn), entity in zip(found.tolist(), resolution.speakers(found), strict=True):
        start, number, label = int(layout.start[first]), numbering.of_entity(entity), ""
        if is_turn:
            sentence = batch.sentence_of(first)
            key, label = int(batch.speaker[sentence]), batch.speaker_name(sentence)
            gap = max(int(layout.end[first - 1]) if first else 0, layout.bounds[document])
            at = layout.text.rfind(label, gap, start)
            number = numbering.of_speaker(key, is_written=at >= 0)
            if number is not None:
                speech.speakers.append(Speaker(document, number, key, label, at + shift if at >= 0 else None))
        quotes.append(Quote((start + shift, int(layout.end[last]) + shift), number))
        speech.labels.append(label)
    return speech
