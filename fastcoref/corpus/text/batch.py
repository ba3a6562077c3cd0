"""A Batch of raw text, which keeps the user's own bytes beside its words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.token_block import TokenBlock


@dataclass(frozen=True, slots=True, kw_only=True)
class TextBatch(Batch):
    """A form is the text's own bytes, but for an escape such as `&amp;` or a decomposed accent."""

    block: TokenBlock
    # The tree as the parser gave it. A saved parse holds this one, since the reader converts it again.
    parsed_head: NDArray[np.int32]
    parsed_rel: NDArray[np.uint8]

    def line_of(self, row: int) -> int:
        return int(self.block.tokens["line"][row])

    def document_id(self, document: int) -> str | None:
        return self.block.texts[document].id or None

    def origin(self, document: int) -> Origin:
        return self.block.texts[document].origin

    def sent_id(self, sentence: int) -> str:
        document = self.block.texts[self.document_of(sentence)]
        return f"{sentence_prefix(document.id)}{self.sentence_number(sentence)}"

    def speaker_name(self, sentence: int) -> str:
        return self.block.speakers[sentence]

    def tag(self, row: int) -> str:
        annotations = self.block.annotations
        if annotations is None:
            return Batch.tag(self, row)
        return annotations[row].upos if annotations[row].xpos == "_" else annotations[row].xpos

    def layout(self) -> Layout:
        block = self.block
        text = block.text.decode(errors="surrogatepass")
        start, end = (block.tokens[edge].astype(np.int64) for edge in ("start", "end"))
        bounds = np.array([*(each.start for each in block.texts), block.texts[-1].end])
        # The gap at a cut goes with the later piece, as it does in CoNLL-U.
        if self.first_own_row:
            bounds[0] = end[self.first_own_row - 1]
        if self.place.continues:
            bounds[-1] = end[-1]
        if len(text) < len(block.text):
            trailing = np.flatnonzero(np.frombuffer(block.text, np.uint8) & 0xC0 == 0x80)
            start, end, bounds = (
                offsets - trailing.searchsorted(offsets) for offsets in (start, end, bounds)
            )
        ids = [each.id or None for each in block.texts]
        return Layout(text, start, end, bounds.tolist(), ids, [each.origin for each in block.texts])


def sentence_prefix(document: str) -> str:
    """What the ids of a document's sentences open with. UD allows them no space and no slash."""
    return "_".join(document.replace("/", " ").split(" ")) + "-"
