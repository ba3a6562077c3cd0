"""A few megabytes of whole sentences as parallel columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.origin import Origin
from fastcoref.corpus.tags import flag, pos
from fastcoref.errors import InputError


@dataclass(frozen=True, slots=True)
class Place:
    """Where a batch stands in its input.

    A long document is cut into pieces. A batch that opens with a later piece starts with a lead-in: the
    last sentences of the batch before, there as context only.
    """

    source: str = "<text>"
    line: int = 1  # the line at which `data` starts
    document: int = 0  # documents before the batch's first
    sentence: int = 0  # sentences of that document before row 0
    word: int = 0  # words of that document before row 0
    lead_in: int = 0  # sentences that the batch before has already covered
    continues: bool = False  # the last document goes on in the next batch


@dataclass(frozen=True, slots=True)
class Batch:
    """Words in one UD shape, whatever their source. Every sentence is a tree, or several, with no cycle."""

    place: Place
    data: NDArray[np.uint8]  # the bytes that were read: CoNLL-U, or the UTF-8 of a raw text

    # A row per word. Multiword ranges and empty nodes have none.
    key: NDArray[np.uint64]  # `keys.key_of` the form
    head: NDArray[np.int32]  # a row, or -1 for a root
    pos: NDArray[np.uint8]
    rel: NDArray[np.uint8]
    ner: NDArray[np.uint8]
    flags: NDArray[np.uint16]
    form_start: NDArray[np.uint32]  # offsets into `data`
    form_end: NDArray[np.uint32]

    # An entry per sentence; the `_starts` have one more, for the end.
    sentence_starts: NDArray[np.int32]  # rows
    speaker: NDArray[np.uint64]  # the key of `# speaker`, or 0
    document_starts: NDArray[np.int32]  # sentences; an entry per document and one more

    skipped: tuple[InputError, ...] = ()  # broken sentences, which are in `data` and have no rows
    # A row per word, if FEATS cannot be read from the source later: see `feats.feats_of`.
    feats: NDArray[np.uint32] | None = None

    def __len__(self) -> int:
        return len(self.key)

    @property
    def first_own_row(self) -> int:
        """The first row after the lead-in."""
        return int(self.sentence_starts[self.place.lead_in])

    def form(self, row: int) -> str:
        return self.data[self.form_start[row] : self.form_end[row]].tobytes().decode(errors="surrogatepass")

    def sentence_of(self, row: int) -> int:
        return int(self.sentence_starts.searchsorted(np.int32(row), side="right")) - 1

    def document_of(self, sentence: int) -> int:
        return int(self.document_starts.searchsorted(np.int32(sentence), side="right")) - 1

    def opens_document(self, document: int) -> bool:
        """Whether a document starts in this batch, and is not the later piece of a long one."""
        return bool(document) or not self.place.word + self.place.sentence + self.place.lead_in

    def closes_document(self, document: int) -> bool:
        return document < len(self.document_starts) - 2 or not self.place.continues

    # What follows is for outputs and messages, not for hot paths. A reader's own class may know better.

    def phrase(self, first: int, last: int) -> str:
        """The forms of some rows on one line, spaced as they were and with no markup."""
        flags, text = self.flags.data, self.form(first)
        for row in range(first + 1, last + 1):
            touches = flags[row - 1] & flag.NO_SPACE or flags[row] & flag.JOINED
            text += self.form(row) if touches else f" {self.form(row)}"
        return text

    def sentence_text(self, sentence: int) -> str:
        first, stop = self.sentence_starts[sentence : sentence + 2].tolist()
        return self.phrase(first, stop - 1)

    def sentence_number(self, sentence: int) -> int:
        """In its document, from 1."""
        document = self.document_of(sentence)
        return sentence + 1 - int(self.document_starts[document]) + (0 if document else self.place.sentence)

    def sent_id(self, sentence: int) -> str | None:
        return None

    def sentence_ids(self, sentences: np.ndarray) -> dict[int, str]:
        """Each one's `sent_id`, or else its number."""
        return {at: self.sent_id(at) or str(self.sentence_number(at)) for at in sentences.tolist()}

    def speaker_name(self, sentence: int) -> str:
        return ""

    def document_id(self, document: int) -> str | None:
        return None

    def origin(self, document: int) -> Origin:
        return Origin()

    def line_of(self, row: int) -> int:
        """The number of a word's line in the user's file."""
        return self.place.line

    def tag(self, row: int) -> str:
        """The finest part of speech that a word was given."""
        return pos.SPELLINGS[self.pos[row]]
