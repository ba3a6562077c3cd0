"""From rows of batches to characters of documents. A long document comes as several excerpts."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import CLAUSE, PARTICIPANT, PRONOUN
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import SENTENCES, Origin
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.corpus.text.shapes import TokenIndex
from fastcoref.resolver.entities.cast import Member
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.chapters import ChapterCounter
from fastcoref.writers.document import Document, Entity, Link, Quote, Replacement, Span
from fastcoref.writers.rewriting.escaping import Edit
from fastcoref.writers.rewriting.rewriter import Rewriter
from fastcoref.writers.speech import label_mentions, quote_chapters, quotes_of

Laid = tuple[Resolution, Layout]

CONFIDENCE_PLACES = 4  # as in `spelling.probabilities`
_IS_PRONOUN = np.isin(np.arange(CLAUSE + 1), (PRONOUN, PARTICIPANT))  # by kind


class Excerpt(NamedTuple):
    """A stretch of a document. Spans count from the document's start."""

    id: Any
    number: int  # of the document, from 0
    origin: Origin
    opens: bool
    closes: bool
    offset: int  # characters before `text`
    text: str
    mentions: list[tuple[int, int, int]]  # start, end and cluster, in text order
    links: list[Link]
    antecedents: list[str]  # each link's, since it may stand in the excerpt before
    resolved_text: str
    replacements: list[Replacement]
    members: list[Member]  # the entities whose mentions are now all known
    quotes: list[Quote] | None
    speaker_labels: list[str]  # each quote's; "" unless it is a turn


def laid_out(resolution: Resolution) -> Laid:
    batch = resolution.batch
    assert isinstance(batch, TextBatch | ConlluBatch)
    return resolution, batch.layout() if isinstance(batch, TextBatch) else lay_out(batch)


def linked_pronouns(resolution: Resolution) -> NDArray[np.bool_]:
    """The mentions whose links are written: the batch's own pronouns, of any person, that have one."""
    mentions = resolution.mentions
    is_linked = _IS_PRONOUN[mentions["kind"]] & (mentions["antecedent"] >= 0)
    if resolution.batch.place.lead_in:
        is_linked &= mentions["first"] >= resolution.batch.first_own_row
    return is_linked


def excerpts(batches: Iterable[Laid], rewriter: Rewriter | None) -> Iterator[Excerpt]:
    """Without a rewriter, nothing is replaced."""
    name, origin, offset, resolved_offset = None, Origin(), 0, 0
    counter, made = ChapterCounter(), None
    for resolution, layout in batches:
        chapters = quote_chapters(resolution, layout, counter)
        batch, mentions, text = resolution.batch, resolution.mentions, layout.text
        starts, ends = layout.start[mentions["first"]].tolist(), layout.end[mentions["last"]].tolist()
        entities, antecedents = mentions["entity"].tolist(), mentions["antecedent"].tolist()
        confidences, is_linked = mentions["confidence"].tolist(), linked_pronouns(resolution).tolist()
        firsts, own_row = mentions["first"].tolist(), batch.first_own_row
        openings = batch.sentence_starts[batch.document_starts].tolist()
        made = rewriter.edits(resolution, layout, made) if rewriter else None
        edits = made.listed() if made else []
        for document, (start, end) in enumerate(pairwise(layout.bounds)):
            first_row, stop_row = max(openings[document], own_row), openings[document + 1]
            own = range(bisect_left(firsts, first_row), bisect_left(firsts, stop_row))
            opens = batch.opens_document(document)
            if opens:
                origin, offset, resolved_offset = layout.origins[document], 0, 0
                name = origin.fields.get("id", layout.ids[document])
            shift = offset - start
            linked = [(at, antecedents[at]) for at in own if is_linked[at]]
            own_edits = edits[bisect_left(edits, (start,)) : bisect_left(edits, (end,))]
            resolved, replacements = _apply(own_edits, text, (start, end), offset, resolved_offset)
            said = [(starts[at] + shift, ends[at] + shift, entities[at] - 1) for at in own]
            if labels := label_mentions(resolution, document, shift):
                said = sorted([*said, *labels], key=lambda mention: mention[0])
            quotes, speaker_labels = quotes_of(resolution, layout, document, shift, chapters)
            yield Excerpt(
                name,
                batch.place.document + document,
                origin,
                opens,
                closes=batch.closes_document(document),
                offset=offset,
                text=text[start:end],
                mentions=said,
                links=[
                    Link(
                        (starts[pronoun] + shift, ends[pronoun] + shift),
                        (starts[antecedent] + shift, ends[antecedent] + shift),
                        round(confidences[pronoun], CONFIDENCE_PLACES),
                    )
                    for pronoun, antecedent in linked
                ],
                antecedents=[text[starts[at] : ends[at]] for _, at in linked],
                resolved_text=resolved,
                replacements=replacements,
                members=list(resolution.members(document)),
                quotes=quotes and [_rounded(quote) for quote in quotes],
                speaker_labels=speaker_labels,
            )
            offset, resolved_offset = offset + end - start, resolved_offset + len(resolved)


def _rounded(quote: Quote) -> Quote:
    return quote._replace(confidence=round(quote.confidence, CONFIDENCE_PLACES))


def _apply(
    edits: list[Edit], text: str, span: Span, offset: int, resolved_offset: int
) -> tuple[str, list[Replacement]]:
    (cursor, stop), pieces, replacements = span, [], []
    shift = offset - cursor
    for start, end, new in edits:
        pieces += [text[cursor:start], new]
        resolved_offset += start - cursor + len(new)
        replacements.append(
            Replacement((start + shift, end + shift), (resolved_offset - len(new), resolved_offset))
        )
        cursor = end
    return "".join([*pieces, text[cursor:stop]]), replacements


def by_document(stream: Iterable[Excerpt]) -> Iterator[Iterator[Excerpt]]:
    """The excerpts of one document after another. Each has to be used up before the next is taken."""
    remaining = iter(stream)

    def document(excerpt: Excerpt | None) -> Iterator[Excerpt]:
        while excerpt is not None:
            yield excerpt
            excerpt = None if excerpt.closes else next(remaining, None)

    return map(document, remaining)


def as_document(parts: list[Excerpt], lang: str) -> Document:
    clusters: dict[int, list[Span]] = {}
    for part in parts:
        for start, end, cluster in part.mentions:
            clusters.setdefault(cluster, []).append((start, end))
    clusters = dict(sorted(clusters.items()))
    origin, by_token = parts[0].origin, None
    if index := token_index(origin):
        by_token = [[index(*span) for span in cluster] for cluster in clusters.values()]
    return Document(
        parts[0].id,
        "".join(part.text for part in parts),
        list(clusters.values()),
        [link for part in parts for link in part.links],
        "".join(part.resolved_text for part in parts),
        [replacement for part in parts for replacement in part.replacements],
        {name: value for name, value in origin.fields.items() if name != "id"},
        lang,
        by_token,
        [as_entity(member) for member in sorted(member for part in parts for member in part.members)],
        None if parts[0].quotes is None else [quote for part in parts for quote in part.quotes or ()],
    )


def as_entity(member: Member) -> Entity:
    return Entity(member.name, member.aliases, member.type, member.gender, member.main)


def token_index(origin: Origin) -> TokenIndex | None:
    return TokenIndex(origin.fields.get(SENTENCES, ())) if origin.shape == SENTENCES else None
