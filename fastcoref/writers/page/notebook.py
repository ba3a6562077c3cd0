"""A whole document as a fragment of a page, for a notebook.

A Document has no trees and no headings. So its characters are its people and its speakers, and it has no list
of chapters.
"""

from collections.abc import Sequence

from fastcoref.writers.page import frame
from fastcoref.writers.page.chart import Appearances
from fastcoref.writers.page.marks import Said, Span, link_note, marked_spans
from fastcoref.writers.page.passages import Passages


def fragment(
    name: object,
    lang: str,
    text: str,
    clusters: list[list[Span]],
    links: Sequence[tuple[Span, Span, float]],
    entities: Sequence[tuple[str, list[str], str, str | None, int]],
    quotes: Sequence[Said],
) -> str:
    mentions = [(start, end, number) for number, cluster in enumerate(clusters) for start, end in cluster]
    notes = {pronoun: link_note(text[slice(*antecedent)], sure) for pronoun, antecedent, sure in links}
    spans = marked_spans(
        mentions, notes, quotes, {number: entity[0] for number, entity in enumerate(entities)}
    )
    speakers = {quote.speaker for quote in quotes}
    roles = [
        frame.Role(number, called, aliases, len(clusters[number]), its_type == "person" or number in speakers)
        for number, (called, aliases, its_type, _, _) in enumerate(entities)
    ]
    appearances = Appearances()
    appearances.add(len(text), mentions)
    body = Passages().add(text, spans, (), closes=True)
    return frame.style() + frame.opening(name, lang) + body + frame.closing(frame.leading(roles), appearances)
