"""CoNLL-U to Batches."""

import os
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.block import ID, MISC, STANDARD, Block, Columns
from fastcoref.corpus.conllu.blocks import blocks, whole_block
from fastcoref.corpus.conllu.faults import describe
from fastcoref.corpus.conllu.scanner import Parser
from fastcoref.corpus.origin import Origin, read_origin
from fastcoref.corpus.tags import flag

_SENT_ID = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*sent_id[ \t]*=(.*)", re.MULTILINE)


class Lines(NamedTuple):
    """CoNLL-U, with where its documents, sentences and words are: all that is needed to annotate it."""

    padded: NDArray[np.uint8]  # as in a Block
    length: int
    own_start: int
    token_lines: int
    form_end: NDArray[np.uint32]  # as in a ConlluBatch
    sentences: NDArray[np.void]
    sentence_starts: NDArray[np.int32]
    document_starts: NDArray[np.int32]
    document_offsets: NDArray[np.uint32]
    columns: Columns = STANDARD


@dataclass(frozen=True, slots=True, kw_only=True)
class ConlluBatch(Batch):
    """A Batch that can find its way back to the lines. The methods are not for hot paths."""

    block: Block
    sentences: NDArray[np.void]  # of `parser.SENTENCE`; see `fc_sentence` in csrc/conllu/conllu.h
    document_offsets: NDArray[np.uint32]  # where each document's first comments start

    def lines(self) -> Lines:
        block = self.block
        return Lines(
            block.padded,
            block.length,
            block.own_start,
            block.token_lines,
            self.form_end,
            self.sentences,
            self.sentence_starts,
            self.document_starts,
            self.document_offsets,
            block.columns,
        )

    def line_of(self, row: int) -> int:
        sentence = self.sentences[self.sentence_of(row)]
        before = np.count_nonzero(self.data[sentence["body"] : self.form_start[row]] == ord("\n"))
        return self.place.line + int(sentence["line"]) + int(before)

    def fields(self, row: int) -> list[str]:
        """A word's ten fields as the file has them, in CoNLL-U's order."""
        return self.block.columns.split(self.block.line_at(int(self.form_start[row])).decode())

    def token_fields(self, row: int) -> list[str] | None:
        """The fields of the multiword token that a word opens, if it opens one."""
        if self.flags[row] & flag.JOINED or row + 1 == len(self) or not self.flags[row + 1] & flag.JOINED:
            return None
        sentence = self.sentence_of(row)
        start = (
            self.form_end[row - 1]
            if row > self.sentence_starts[sentence]
            else self.sentences[sentence]["body"]
        )
        lines = self.data[start : self.form_start[row]].tobytes().decode().split("\n")[:-1]
        return next(fields for fields in map(self.block.columns.split, reversed(lines)) if "-" in fields[ID])

    def comments(self, sentence: int) -> dict[str, str]:
        """`# name = value` comments by name; a comment with no value has an empty one."""
        return self._comments_at(int(self.sentences[sentence]["start"]))

    def sent_id(self, sentence: int) -> str | None:
        return self.comments(sentence).get("sent_id")

    def sentence_ids(self, sentences: np.ndarray) -> dict[int, str]:
        own, data = self.sentences[sentences], self.data.data
        numbers = own["number"] + 1 + np.where(sentences < self.document_starts[1], self.place.sentence, 0)
        columns = (column.tolist() for column in (sentences, numbers, own["start"], own["body"]))
        ids = {}
        for at, number, start, body in zip(*columns, strict=True):
            found = _SENT_ID.search(data, start, body)
            ids[at] = (found and found[1].decode(errors="replace").strip(" \t\r\f\v")) or str(number)
        return ids

    def sentence_text(self, sentence: int) -> str:
        return self.comments(sentence).get("text") or Batch.sentence_text(self, sentence)

    def sentence_number(self, sentence: int) -> int:
        """Broken sentences count too."""
        before = self.place.sentence if sentence < self.document_starts[1] else 0
        return before + int(self.sentences["number"][sentence]) + 1

    def speaker_name(self, sentence: int) -> str:
        return self.comments(sentence).get("speaker", "")

    def tag(self, row: int) -> str:
        _, _, _, upos, xpos, *_ = self.fields(row)
        return upos if xpos == "_" else xpos

    def origin(self, document: int) -> Origin:
        first, stop = self.document_starts[document : document + 2].tolist()
        return read_origin(self.comments(first)) if first < stop else Origin()

    def is_placeholder(self, document: int) -> bool:
        """Whether a document's one token only stands for a text with no words: see corpus/text/printer.py."""
        first, stop = self.sentence_starts[self.document_starts[document : document + 2]].tolist()
        return stop == first + 1 and self.form(first) == "_" and "SpacesInToken=" in self.fields(first)[MISC]

    def document_id(self, document: int) -> str | None:
        """The value of `# newdoc id` or `# doc_id`. Only the batch in which the document begins knows it."""
        comments = self._comments_at(int(self.document_offsets[document]))
        return next(filter(None, map(comments.get, ("newdoc id", "newdoc_id", "newdoc", "doc_id"))), None)

    def _comments_at(self, offset: int) -> dict[str, str]:
        comments = {}
        while offset < len(self.data):
            line = self.block.line_at(offset)
            offset += len(line) + 1
            text = line.decode(errors="replace").removeprefix("\ufeff").strip(" \t\r\f\v")
            if text.startswith("#"):
                name, _, value = text[1:].partition("=")
                comments[" ".join(name.split())] = value.strip(" \t")
            elif text:
                break
        return comments


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.parser = Parser()


_per_thread = _PerThread()


def parse(
    block: Block, *, skip_bad: bool = False, triggers: NDArray[np.void] | None = None, convert: bool = True
) -> ConlluBatch:
    """Parse a block, with the GIL released.

    With `triggers` (see `triggers_of`), only the sentences that hold one have their tree checked, and only
    those in which it may play its role get rows. Without `convert`, `head` is the file's own tree and `rel`
    is of no use.
    """
    arrays, problems = _per_thread.parser.parse(block, skip_bad, triggers, convert)
    skipped = tuple(describe(block, *problem) for problem in problems.tolist())
    if skipped and not skip_bad:
        raise skipped[0]
    place = block.place
    if place.lead_in:
        place = replace(place, lead_in=int(arrays["sentences"]["start"].searchsorted(block.own_start)))
    return ConlluBatch(place=place, data=block.data, skipped=skipped, block=block, **arrays)


def parse_whole(data: bytes, source: str = "<text>", *, skip_bad: bool = False) -> ConlluBatch:
    """A whole file as one batch, however long its documents are."""
    return parse(whole_block(data, source), skip_bad=skip_bad)


def read_conllu(
    source: str | os.PathLike[str] | BinaryIO, *, skip_bad: bool = False
) -> Iterator[ConlluBatch]:
    """The batches of an uncompressed file, or of a binary stream."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as stream:
            yield from read_conllu(stream, skip_bad=skip_bad)
    else:
        for block in blocks(source, str(getattr(source, "name", "<stream>"))):
            yield parse(block, skip_bad=skip_bad)
