"""Bergsma's five web patterns (section 3.2), counted by page in raw text and in CoNLL-U."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import join_keys
from fastcoref.corpus.markup.mending import mend
from fastcoref.corpus.markup.prose import Prose
from fastcoref.corpus.tags import flag
from fastcoref.counting.counter import Counter
from fastcoref.counting.surface import scanner
from fastcoref.counting.surface.blocks import TextBlock
from fastcoref.counting.surface.cut_pages import SIGHTING, Ends, distinct
from fastcoref.errors import UsageError
from fastcoref.languages.language import Language
from fastcoref.languages.token_rules import TokenRules


@dataclass(frozen=True, slots=True)
class Found:
    """Each match in a block, however often its page repeats it."""

    origin: TextBlock | Batch
    text: bytes | NDArray[np.uint8]
    matches: NDArray[np.void]
    offsets: NDArray[np.int64]  # where in `text` a batch's rows start, or a block's pages
    mended: Prose | None = None  # what `text` is of a block's data, if some of its words were split

    def __len__(self) -> int:
        return len(self.matches)


def count_text(counter: Counter, block: TextBlock, ends: Ends) -> Found:
    sizes = [len(block.data)] if block.prose else [len(page.data) for page in block.pages]
    page_starts = np.cumsum([block.lead_in, *sizes], dtype=np.int64)
    page_starts[0] = 0
    rules = counter.language.rules("tokens", TokenRules())
    mended = mend(block.data, page_starts, rules, is_plain=block.prose is None or block.prose.is_plain)
    if mended is None:
        return Found(
            block, block.data, _count(counter, block.data, page_starts, block.lead_in, ends), page_starts
        )
    prose, page_starts = mended.prose, mended.bounds.astype(np.int64)
    matches = _count(counter, prose.text, page_starts, prose.offset_of(block.lead_in), ends)
    return Found(block, prose.text, matches, page_starts, prose)


def count_batch(counter: Counter, batch: Batch, ends: Ends) -> Found:
    """Count in the text that a batch's words spell. A document is a page."""
    spaced = batch.flags & flag.NO_SPACE == 0
    spaced[:-1] &= batch.flags[1:] & flag.JOINED == 0
    text, offsets = scanner.join_forms(batch.data, batch.form_start, batch.form_end, spaced.view(np.uint8))
    page_starts = offsets[batch.sentence_starts[batch.document_starts]]
    return Found(batch, text, _count(counter, text, page_starts, offsets[batch.first_own_row], ends), offsets)


def surface_patterns(language: Language) -> scanner.SurfacePatterns:
    patterns: scanner.SurfacePatterns | None = language.rules("surface", None)
    if patterns is None:
        raise UsageError(f"{language.name} has no surface patterns")
    return patterns


def _count(
    counter: Counter,
    text: bytes | NDArray[np.uint8],
    page_starts: NDArray[np.int64],
    lead_in: int,
    ends: Ends,
) -> NDArray[np.void]:
    patterns = surface_patterns(counter.language)
    matches = scanner.scan(patterns, text, page_starts)
    keys, spellings = scanner.nouns_of(text, matches)
    kept = patterns.are_nouns(keys) & (np.maximum(matches["noun_end"], matches["marker_end"]) > lead_in)
    matches = matches.compress(kept)
    sightings = np.empty(len(matches), SIGHTING)
    sightings["key"] = join_keys(keys[kept], matches["cell"])
    sightings["cell"] = matches["cell"]
    sightings["noun"] = spellings.compress(kept, axis=0)

    pages = np.searchsorted(page_starts, matches["marker_start"], side="right") - 1
    whole = np.ones(len(matches), bool)
    for cut_page, page in ((ends.first, 0), (ends.last, len(page_starts) - 2)):
        if cut_page is not None:
            whole &= pages != page
            for part in cut_page.add_piece(sightings.compress(pages == page)):
                _add_once(counter, part)
    sightings = sightings.compress(whole)
    _add_once(counter, distinct(sightings, join_keys(sightings["key"], pages[whole])))
    return matches


def _add_once(counter: Counter, sightings: NDArray[np.void]) -> None:
    scanner.add_nouns(counter.nouns, sightings["noun"], sightings["cell"], np.ones(len(sightings), np.uint64))
    counter.spill_if_full()
