"""Raw text that is cut into words and sentences, on its way to becoming a Batch."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place
from fastcoref.corpus.conllu.block import Size
from fastcoref.corpus.origin import Origin

# A word's bytes in the text, its line in the user's file, and its flags PARAGRAPH, JOINED and NO_SPACE.
TOKEN = np.dtype(
    [("start", np.uint32), ("end", np.uint32), ("line", np.int64), ("flags", np.uint16)], align=True
)


class Text(NamedTuple):
    """A document, or the part of one that a block holds."""

    id: str
    origin: Origin
    start: int  # bytes of the block's text
    end: int

    def moved(self, by: int) -> "Text":
        return Text(self.id, self.origin, self.start + by, self.end + by)


class Annotation(NamedTuple):
    """What spaCy or UDPipe says of a word, in its own labels."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int  # a word of the sentence, from 1; 0 for the root
    deprel: str
    name: str  # a label such as "B-GPE", or ""


@dataclass(frozen=True, slots=True)
class TokenBlock:
    """Whatever is no word, such as white space and markup, lies in the gaps between the tokens."""

    place: Place
    text: bytes  # the user's own, in UTF-8
    tokens: NDArray[np.void]  # of TOKEN
    sentence_starts: NDArray[np.int32]  # tokens; one more for the end
    speakers: list[str]  # by sentence; "" for none
    document_starts: NDArray[np.int32]  # sentences; one more for the end
    texts: list[Text]  # by document
    annotations: list[Annotation] | None = None  # by token, once an external parser has seen them
    entities: list[str] | None = None  # by token, the CorefUD brackets of a gold file
    # By token, the words that are not spelled as their bytes are, such as "The" for `<b>T</b>he`.
    spellings: dict[int, str] = field(default_factory=dict)

    @property
    def documents(self) -> int:
        """Those that begin here."""
        return len(self.texts) - (self.place.sentence + self.place.lead_in > 0)

    @property
    def own(self) -> Size:
        """What the block adds to the ones before."""
        lead_in = self.place.lead_in
        words = len(self.tokens) - int(self.sentence_starts[lead_in])
        return Size(self.documents, len(self.speakers) - lead_in, words, lines=0)

    def followed_by(self, other: Self) -> Self:
        """The two as one block. The other's first text goes on with this one's last."""
        tokens = other.tokens.copy()
        tokens["start"] += len(self.text)
        tokens["end"] += len(self.text)
        rest, *later = (text.moved(len(self.text)) for text in other.texts)
        return replace(
            self,
            place=replace(self.place, continues=other.place.continues),
            text=self.text + other.text,
            tokens=np.concatenate([self.tokens, tokens]),
            sentence_starts=np.append(self.sentence_starts[:-1], other.sentence_starts + len(self.tokens)),
            speakers=self.speakers + other.speakers,
            document_starts=np.append(
                self.document_starts[:-1], other.document_starts[1:] + len(self.speakers)
            ),
            texts=[*self.texts[:-1], self.texts[-1]._replace(end=rest.end), *later],
            annotations=None if self.annotations is None else self.annotations + (other.annotations or []),
            entities=None if self.entities is None else self.entities + (other.entities or []),
            spellings=self.spellings | {len(self.tokens) + at: word for at, word in other.spellings.items()},
        )

    def before(self, sentence: int) -> Self:
        """The block up to a sentence inside a document, with the gap that precedes that sentence."""
        row = int(self.sentence_starts[sentence])
        end, last = int(self.tokens["start"][row]), self.document_of(sentence)
        return replace(
            self,
            place=replace(self.place, continues=True),
            text=self.text[:end],
            tokens=self.tokens[:row],
            sentence_starts=self.sentence_starts[: sentence + 1],
            speakers=self.speakers[:sentence],
            document_starts=np.append(self.document_starts[: last + 1], np.int32(sentence)),
            texts=[*self.texts[:last], self.texts[last]._replace(end=end)],
            annotations=self.annotations and self.annotations[:row],
            entities=self.entities and self.entities[:row],
            spellings={at: word for at, word in self.spellings.items() if at < row},
        )

    def starting_at(self, sentence: int, lead_in: int) -> Self:
        """The block from a sentence on, of which so many sentences are a lead-in."""
        row, first = int(self.sentence_starts[sentence]), self.document_of(sentence)
        start, opening = int(self.tokens["start"][row]), int(self.document_starts[first])
        tokens = self.tokens[row:].copy()
        tokens["start"] -= start
        tokens["end"] -= start
        earlier = self.place if first == 0 else Place()
        place = replace(
            self.place,
            document=self.place.document + first,
            sentence=earlier.sentence + sentence - opening,
            word=earlier.word + row - int(self.sentence_starts[opening]),
            lead_in=lead_in,
        )
        cut, *later = (text.moved(-start) for text in self.texts[first:])
        return replace(
            self,
            place=place,
            text=self.text[start:],
            tokens=tokens,
            sentence_starts=self.sentence_starts[sentence:] - row,
            speakers=self.speakers[sentence:],
            document_starts=np.maximum(self.document_starts[first:] - sentence, 0),
            texts=[cut._replace(start=0), *later],
            annotations=self.annotations and self.annotations[row:],
            entities=self.entities and self.entities[row:],
            spellings={at - row: word for at, word in self.spellings.items() if at >= row},
        )

    def without_blanks(self) -> Self:
        """Without the documents that have no words, which CoNLL-U cannot hold."""
        kept = np.append(np.diff(self.document_starts) > 0, True)
        texts = [text for text, has_words in zip(self.texts, kept.tolist(), strict=False) if has_words]
        return replace(self, document_starts=self.document_starts[kept], texts=texts)

    def document_of(self, sentence: int) -> int:
        return int(self.document_starts.searchsorted(np.int32(sentence), side="right")) - 1
