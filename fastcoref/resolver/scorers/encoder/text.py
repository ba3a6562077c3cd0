"""A batch as the encoder's tokens, with its paragraph breaks and speakers."""

from collections.abc import Mapping
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import flag

if TYPE_CHECKING:
    from tokenizers import Encoding, Tokenizer

START, END = 0, 2  # RoBERTa's <s> and </s>
LONGEST_WORD = 32  # characters; the rest of an address or a formula is left out
LONGEST_NAME = 4  # tokens of a speaker's name
LONGEST_LABEL = LONGEST_NAME + 2  # with the line break and the colon

# RoBERTa learned from text as it is written, and some corpora have a space after every token.
_ALWAYS_ATTACHED = frozenset(",.;:!?)") | {
    clitic.replace("'", apostrophe)
    for clitic in ("'s", "n't", "'ll", "'re", "'ve", "'d", "'m")
    for apostrophe in "'’"
}


class Text:
    """`names`, by the speakers' keys, replace the batch's own. Those with none are called A, B and so on."""

    def __init__(self, batch: Batch, tokenizer: "Tokenizer", names: Mapping[int, str] | None = None) -> None:
        self._batch, self._tokenizer, self._names = batch, tokenizer, names
        self._tokens, self._edges, self._starts = _tokenize(batch, tokenizer)
        self.speakers = np.repeat(batch.speaker, np.diff(batch.sentence_starts))
        self._turns = np.diff(self.speakers, prepend=self.speakers[:1]) != 0
        openings = batch.sentence_starts[batch.document_starts]
        self._turns[openings[openings < len(batch)]] = False  # whoever spoke last in the document before
        self._breaks = self._turns | (batch.flags & flag.PARAGRAPH != 0)
        added = np.where(self._turns, LONGEST_LABEL, self._breaks)
        # For each row and for the end, at most how many tokens come before it.
        self.offsets = self._edges + np.cumulative_sum(added, include_initial=True)

    def tokens(self, rows: range) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The encoder's input for these words, and the position in it of each word's first token."""
        breaks = rows.start + 1 + np.flatnonzero(self._breaks[rows.start + 1 : rows.stop])
        tokens, positions = [START], []
        letters: dict[int, str] = {}
        for first, stop in pairwise([rows.start, *breaks.tolist(), rows.stop]):
            if first > rows.start:
                tokens += self._encode("\n")
            if (speaker := int(self.speakers[first])) and (first == rows.start or self._turns[first]):
                letter = letters.setdefault(speaker, ascii_uppercase[len(letters) % len(ascii_uppercase)])
                tokens += self._encode(f" {self._name(first) or letter}")[:LONGEST_NAME]
                tokens += self._encode(":")
            starts = self._starts[first:stop]
            positions.append(starts - self._edges[first] + len(tokens))
            # Two words can share a token: "can" and "not".
            tokens += self._tokens[self._edges[first] : max(self._edges[stop], starts[-1] + 1)].tolist()
        return np.array([*tokens, END], np.int64), np.concatenate(positions)

    def _name(self, row: int) -> str | None:
        if self._names is None:
            return self._batch.speaker_name(self._batch.sentence_of(row))
        return self._names.get(int(self.speakers[row]))

    def _encode(self, text: str) -> list[int]:
        return _encode(self._tokenizer, text).ids


def _encode(tokenizer: "Tokenizer", text: str) -> "Encoding":
    """A lone surrogate, which JSON and Python allow, is read as a question mark."""
    return tokenizer.encode(text.encode(errors="replace").decode(), add_special_tokens=False)


def _tokenize(batch: Batch, tokenizer: "Tokenizer") -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All tokens, and for each word and for the end, its first token with and without the space before it."""
    attached = batch.flags & flag.JOINED != 0
    attached[1:] |= batch.flags[:-1] & flag.NO_SPACE != 0
    tokens: list[int] = []
    starts = np.empty((len(batch) + 1, 2), np.int64)
    for first, stop in pairwise(batch.sentence_starts.tolist()):
        sentence, characters = "", []
        for row in range(first, stop):
            form = batch.form(row)[:LONGEST_WORD]
            space = "" if row > first and (attached[row] or form in _ALWAYS_ATTACHED) else " "
            characters.append((len(sentence), len(sentence) + len(space)))
            sentence += space + form
        encoded = _encode(tokenizer, sentence)
        ends = [end for _, end in encoded.offsets[:-1]]
        starts[first:stop] = len(tokens) + np.searchsorted(ends, characters, "right")
        tokens += encoded.ids
    starts[-1] = len(tokens)
    return np.array(tokens, np.int32), starts[:, 0], starts[:, 1]
