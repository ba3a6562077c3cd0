"""What a batch's words and trees add to each excerpt, for the outputs that describe characters."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag, pos
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.chapters import ChapterCounter, paragraph_starts
from fastcoref.writers.characters.attributes import find_attributes
from fastcoref.writers.characters.signs import find_signs
from fastcoref.writers.excerpts import Excerpt, Laid, excerpts

LONGEST_PARAGRAPH = 500  # tokens; a longer one counts as several, or all in it would seem to meet


class Observed(NamedTuple):
    """Of one excerpt. Offsets count from the start of its text, and entities are clusters."""

    chapter_starts: list[int]
    earlier_chapters: int  # of its document
    paragraph_breaks: list[int]  # right after a last word, so that a speaker's label goes with its turn
    quoted_words: list[int]  # for each quotation
    attributes: list[tuple[int, int, str, str]]  # the entity, its role, the word, and what a light verb takes
    signs: dict[int, int]  # by entity; see `signs`
    names: dict[int, str]  # of those that speak or are spoken to, as far as the batch knows them


def observed_excerpts(batches: Iterable[Laid]) -> Iterator[tuple[Excerpt, Observed]]:
    waiting: deque[Observed] = deque()

    def observing() -> Iterator[Laid]:
        counter = ChapterCounter()
        for resolution, layout in batches:
            waiting.extend(_observe(resolution, layout, counter))
            yield resolution, layout

    for part in excerpts(observing(), None):
        yield part, waiting.popleft()


def _observe(resolution: Resolution, layout: Layout, counter: ChapterCounter) -> Iterator[Observed]:
    batch, cast = resolution.batch, resolution.cast
    clusters = cast.summaries["number"] - 1
    chapters = counter.take(batch, layout, resolution.analysis.language)
    paragraphs, words_before = _short_paragraphs(batch), _words_before(batch)
    attributes = find_attributes(resolution)
    signs = find_signs(resolution, attributes)
    openings = batch.sentence_starts[batch.document_starts].tolist()

    for document, origin in enumerate(layout.bounds[:-1]):
        rows, own = openings[document : document + 2], cast.of_document(document)
        headings = chapters.first[slice(*chapters.first.searchsorted(rows))]
        later_paragraphs = paragraphs[slice(*paragraphs.searchsorted(rows))][1:]
        its_attributes = attributes[slice(*attributes["word"].searchsorted(rows))]
        quoted_words, names = [], {}
        if (quotes := resolution.quotes_in(document)) is not None and len(quotes):
            quoted_words = (words_before[quotes["last"] + 1] - words_before[quotes["first"]]).tolist()
            parties = np.union1d(quotes["speaker"], quotes["addressee"])
            parties = parties[parties >= 0]
            parties = parties[
                cast.summaries["stop_wording"][parties] > cast.summaries["first_wording"][parties]
            ]
            for summary, member in zip(parties.tolist(), cast.members(parties), strict=True):
                names[member.number - 1] = resolution.earlier_names.get(summary, member.name)
        yield Observed(
            (layout.start[headings] - origin).tolist(),
            0 if document else chapters.earlier,
            (layout.end[later_paragraphs - 1] - origin).tolist(),
            quoted_words,
            [
                (clusters.item(summary), role, batch.form(word), batch.form(light) if light >= 0 else "")
                for word, light, summary, role, _ in its_attributes.tolist()
            ],
            dict(zip(clusters[own].tolist(), signs[own].tolist(), strict=True)),
            names,
        )


def _short_paragraphs(batch: Batch) -> NDArray[np.int32]:
    """The rows at which paragraphs start, and every LONGEST_PARAGRAPH rows within one."""
    starts = paragraph_starts(batch)
    cuts = [
        np.arange(starts[at] + LONGEST_PARAGRAPH, starts[at + 1], LONGEST_PARAGRAPH, dtype=np.int32)
        for at in np.flatnonzero(np.diff(starts) > LONGEST_PARAGRAPH)
    ]
    return np.sort(np.concatenate([starts[:-1], *cuts]))


def _words_before(batch: Batch) -> NDArray[np.int64]:
    """For each row and for the end. As for a reader, "don't" and "well-bred" are one word each."""
    is_word = batch.pos != pos.PUNCT
    touches = np.zeros(len(batch), bool)  # the token before
    touches[1:] = (batch.flags[:-1] & flag.NO_SPACE != 0) | (batch.flags[1:] & flag.JOINED != 0)
    is_hyphen = touches & (batch.key == key_of("-"))
    is_word &= ~is_hyphen
    goes_on = touches & np.roll(is_word | is_hyphen, 1)
    return np.append(0, np.cumsum(is_word & ~goes_on))
