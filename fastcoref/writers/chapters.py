"""Finds where the chapters of a batch begin.

Only its words, its paragraphs and its layout are read, so raw text and its saved parse agree. A document's
chapters are its headings of one kind: the first kind in `_choose` that it has.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import flag
from fastcoref.languages.chapter_rules import ChapterRules
from fastcoref.languages.language import Language
from fastcoref.writers.headings import CAPITALS, CHAPTER, NUMERAL, PART, read_heading

_MOST_WORDS = 32  # of a paragraph that may be a heading, unless it opens with a word such as "Chapter"
_LONGEST_LINE = 400  # characters
_ENTRY_WORDS = 100  # the most that a table of contents says of one chapter
_ENTRY_SHARE = 0.1  # and the most as a share of a real chapter's words
_TITLED_WORDS = 500  # the usual length from which titles in capitals are taken for chapters
_FEWEST_TITLES = 3

_STOPS = keys_of(".?!؟…。")
_MARKUP = re.compile(r"<[^<>]*>|[#*_]+")
_HTML_HEADING = re.compile(r"<h([1-6])\b(?!.*</h[1-6])", re.IGNORECASE | re.DOTALL)
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]")
_UNDERLINE = re.compile(r"[^\w\n]*\n {0,3}(?:(=+)|-+)[ \t\r]*(?:\n|$)")


class Chapters(NamedTuple):
    """An entry for each chapter that begins in a batch, in the order of the text."""

    first: NDArray[np.int32]  # the rows of its heading, `last` included
    last: NDArray[np.int32]
    document: NDArray[np.int32]
    earlier: int = 0  # chapters that the batch's first document had in the batches before

    def numbers(self, batch: Batch, rows: np.ndarray) -> NDArray[np.int64]:
        """The chapter of each row, counted from 1 through its document, or 0 before the first heading."""
        openings = batch.sentence_starts[batch.document_starts[:-1]]
        documents = openings.searchsorted(rows, side="right") - 1
        begun = self.first.searchsorted(rows, side="right") - self.document.searchsorted(documents)
        return begun + np.where(documents == 0, self.earlier, 0)

    def so_far(self, document: int) -> int:
        """How many chapters a document has had by the end of the batch."""
        first, stop = self.document.searchsorted([document, document + 1]).tolist()
        return stop - first + (0 if document else self.earlier)


class ChapterCounter:
    """Takes the batches of an input in order, so that the count goes on through a document that is cut."""

    def __init__(self) -> None:
        self.earlier = 0

    def take(self, batch: Batch, layout: Layout, language: Language) -> Chapters:
        chapters = find_chapters(batch, layout, language)._replace(earlier=self.earlier)
        self.earlier = chapters.so_far(len(batch.document_starts) - 2) if batch.place.continues else 0
        return chapters


class _Candidate(NamedTuple):
    first: int  # rows, `last` included
    last: int
    kind: int | None  # None if only its markup makes it a heading
    number: int  # 0 for none
    level: int  # of its markup, from 1 for <h1> and "#"; 0 for none


def find_chapters(batch: Batch, layout: Layout, language: Language) -> Chapters:
    openings = batch.sentence_starts[batch.document_starts]
    by_document: dict[int, list[_Candidate]] = defaultdict(list)
    for document, candidate in _candidates(batch, layout, language.rules("chapters", ChapterRules())):
        by_document[document].append(candidate)
    found = [
        (heading.first, heading.last, document)
        for document, candidates in by_document.items()
        for heading in _choose(batch, candidates, int(openings[document + 1]))
    ]
    return Chapters(*np.array(found, np.int32).reshape(-1, 3).T.copy())


def paragraph_starts(batch: Batch) -> NDArray[np.int32]:
    """The first row of each of the batch's own paragraphs, and then its length."""
    openings = batch.sentence_starts[batch.document_starts]
    rows = np.union1d(np.flatnonzero(batch.flags & flag.PARAGRAPH), openings)
    return rows[rows >= batch.first_own_row].astype(np.int32)


def _candidates(batch: Batch, layout: Layout, rules: ChapterRules) -> Iterator[tuple[int, _Candidate]]:
    """Each paragraph whose first line looks like a heading, with its document."""
    starts, text = paragraph_starts(batch), layout.text
    firsts, lasts = starts[:-1], starts[1:] - 1
    words = rules.chapters | rules.parts
    is_named = np.isin(batch.key[firsts], keys_of([*words, *(f"{word}." for word in words)]))
    is_possible = is_named | (lasts - firsts < _MOST_WORDS)
    firsts, lasts = firsts[is_possible], lasts[is_possible]
    documents = batch.sentence_starts[batch.document_starts].searchsorted(firsts, side="right") - 1
    gaps = np.maximum(np.where(firsts > 0, layout.end[firsts - 1], 0), np.array(layout.bounds)[documents])
    columns = documents, firsts, lasts, gaps, layout.start[firsts], layout.end[lasts]
    for document, first, last, gap, start, end in zip(*(each.tolist() for each in columns), strict=True):
        before = text[gap:start]
        margin = before.rpartition("\n")[2]  # "## ", or the "1. " that was taken for a list's
        lines = text[start : min(end, start + _LONGEST_LINE)].split("\n")
        if len(lines) > 1 and lines[0].strip().lower() in words:  # the number has a line of its own
            lines[:2] = [f"{lines[0].strip()} {lines[1].strip()}"]
        line = _MARKUP.sub("", margin + lines[0]).strip()
        heading = read_heading(line, rules)
        level = _level(before, margin, text, end, layout.bounds[document + 1])
        if heading is None and not level:
            continue
        if heading and heading.number and len(lines) > 1:
            following = read_heading(lines[1].strip(), rules)
            if following and following.kind == heading.kind:  # a list of them
                continue
            if following and (heading.kind, following.kind) == (PART, CHAPTER):
                heading = following
        if len(lines) > 1 and last - first >= _MOST_WORDS:  # the text begins right under it
            line_end = text.find("\n", start)
            last = int(layout.start.searchsorted(line_end)) - 1
        kind, number = heading or (None, 0)
        yield document, _Candidate(first, last, kind, number, level)


def _level(before: str, margin: str, text: str, end: int, limit: int) -> int:
    """That of the HTML or Markdown heading whose words follow `before` and stop at `end`, or 0."""
    if "<" in before and (tag := _HTML_HEADING.search(before)):
        return int(tag[1])
    if hashes := _HASHES.match(margin):
        return len(hashes[1])
    if underline := _UNDERLINE.match(text, end, limit):
        return 1 if underline[1] else 2
    return 0


def _choose(batch: Batch, candidates: list[_Candidate], stop: int) -> list[_Candidate]:
    """A document's chapters. `stop` is the row at which it ends."""

    def of_kind(kind: int) -> list[_Candidate]:
        headings = [each for each in candidates if each.kind == kind]
        marked = [each for each in headings if each.level]
        return _without_contents(batch, marked if len(marked) > 1 else headings, stop)

    return (
        of_kind(CHAPTER)
        or _in_sequence(batch, of_kind(NUMERAL))
        or of_kind(PART)
        or _of_top_level(candidates)
        or _far_apart([each for each in candidates if each.kind == CAPITALS], stop)
    )


def _without_contents(batch: Batch, headings: list[_Candidate], stop: int) -> list[_Candidate]:
    """Headings come in runs of rising numbers. One with next to no text between them is a list."""
    runs: list[list[_Candidate]] = []
    for heading in headings:
        if not runs or heading.number <= runs[-1][-1].number:
            runs.append([])
        runs[-1].append(heading)
    if not runs:
        return []
    usual = median(_lengths(max(runs, key=lambda run: run[-1].first - run[0].first), stop))
    usual = max(usual, median(_lengths(runs[-1], stop)) if len(runs) > 1 else 0)

    def is_list(run: list[_Candidate]) -> bool:
        between = [slice(one.last + 1, other.first) for one, other in pairwise(run)]
        if not between:
            return False
        if median(_has_prose(batch, rows) for rows in between) == 0:
            return True
        return median(rows.stop - rows.start for rows in between) < min(_ENTRY_WORDS, _ENTRY_SHARE * usual)

    return [heading for run in runs if not is_list(run) for heading in run]


def _has_prose(batch: Batch, rows: slice) -> bool:
    """Whether some rows have the end of a sentence, and other words than those of A Title In Capitals."""
    is_stop = np.isin(batch.key[rows], _STOPS)
    return bool(is_stop.any() and np.any(~is_stop & (batch.flags[rows] & flag.CAPITAL == 0)))


def _lengths(headings: list[_Candidate], stop: int) -> list[int]:
    """The words from each heading to the next, and from the last to `stop`."""
    ends = [*(heading.first for heading in headings[1:]), stop]
    return [end - heading.last - 1 for heading, end in zip(headings, ends, strict=True)]


def _in_sequence(batch: Batch, numerals: list[_Candidate]) -> list[_Candidate]:
    """Those that count on from one another. Numbers that often break into a sentence are those of pages."""
    kept: list[_Candidate] = []
    for at, numeral in enumerate(numerals):
        follows = bool(kept) and numeral.number == kept[-1].number + 1
        leads = at + 1 < len(numerals) and numerals[at + 1].number == numeral.number + 1
        if follows or leads:
            kept.append(numeral)
    after = [each.last + 1 for each in kept if each.last + 1 < len(batch)]
    breaking = sum(batch.form(row).islower() for row in after)
    return [] if 4 * breaking > len(kept) else kept


def _of_top_level(candidates: list[_Candidate]) -> list[_Candidate]:
    """The highest level of markup that is used twice: a heading that stands alone is the title."""
    for level in sorted({each.level for each in candidates} - {0}):
        headings = [each for each in candidates if each.level == level]
        if len(headings) > 1:
            return headings
    return []


def _far_apart(titles: list[_Candidate], stop: int) -> list[_Candidate]:
    """Lines in capitals are titles of chapters if long stretches of text follow most of them."""
    if len(titles) < _FEWEST_TITLES:
        return []
    # Of several in a row, the first is the title.
    titles = [titles[0], *(one for before, one in pairwise(titles) if one.first > before.last + 1)]
    lengths = _lengths(titles, stop)
    kept = [title for title, length in zip(titles, lengths, strict=True) if length >= _TITLED_WORDS]
    return kept if len(kept) >= max(_FEWEST_TITLES, len(titles) / 3) else []
