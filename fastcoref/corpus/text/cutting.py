"""Cuts long texts where csrc/conllu/cut.h cuts their saved parse, so that the two give the same links."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from fastcoref.corpus.conllu import blocks as conllu
from fastcoref.corpus.text.token_block import TokenBlock


def recut(
    stretches: Iterable[TokenBlock],
    *,
    first_document: int = 0,
    lead_in: bool = True,
    blanks: bool = False,
    whole: bool = False,
) -> Iterator[TokenBlock]:
    """Blocks of whole documents or of pieces of a long one, from stretches of text that end anywhere.

    A text with no words is a document only with `blanks`.
    """
    held, document = None, first_document
    for stretch in stretches:
        held = stretch if held is None else held.followed_by(stretch)
        while cut := _next_cut(held, conllu.piece_words(whole)):
            start, stop = cut
            if (block := _placed(held.before(stop), document, blanks)).texts:
                yield block
            document += block.documents
            held = held.starting_at(start, stop - start) if lead_in else held.starting_at(stop, 0)
        if not held.place.continues:
            if (block := _placed(held, document, blanks)).texts:
                yield block
            held, document = None, document + block.documents


def _placed(block: TokenBlock, documents_before: int, blanks: bool) -> TokenBlock:
    block = block if blanks else block.without_blanks()
    goes_on = len(block.texts) - block.documents
    if block.place.document == documents_before - goes_on:
        return block
    return replace(block, place=replace(block.place, document=documents_before - goes_on))


def _next_cut(block: TokenBlock, most: int) -> tuple[int, int] | None:
    """The sentences with which the next piece's lead-in and its own text start, if a document is too long."""
    if len(block.tokens) <= conllu.PIECE_WORDS:
        return None
    starts = block.sentence_starts
    opening = block.document_starts[:-1].copy()
    opening[0] = block.place.lead_in
    cuts = starts.searchsorted(starts[opening] + most)
    too_long = np.flatnonzero(cuts < block.document_starts[1:])
    if not len(too_long):
        return None
    last_start = starts[opening[too_long[0]]] + most - conllu.LEAD_IN_WORDS
    return int(starts.searchsorted(last_start, side="right")) - 1, int(cuts[too_long[0]])
