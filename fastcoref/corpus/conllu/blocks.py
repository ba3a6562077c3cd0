"""A stream of CoNLL-U to Blocks: the one serial step of a run."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place
from fastcoref.corpus.conllu.block import STANDARD, Block, Columns
from fastcoref.corpus.conllu.cutter import PADDING, Cutter
from fastcoref.errors import InputError

PIECE_WORDS = 32_000  # a document is cut at the first sentence boundary after this many words
LEAD_IN_WORDS = 1_000  # and the next piece repeats the sentences that hold at least this many
WHOLE_WORDS = (
    800_000  # in place of PIECE_WORDS, where documents are wanted whole; no novel in common use has more
)
BLOCK_SIZE = 2 << 20

MAX_SENTENCE_BYTES = 32 << 20
MAX_PIECE_BYTES = 128 << 20
MAX_WHOLE_PIECE_BYTES = 512 << 20
MAX_WHOLE_BYTES = 2 << 30  # offsets have 32 bits

_READ_SIZE = 256 << 10  # small, so that the cutter finds the bytes still in the cache
_SAMPLE_SIZE = 4096


def piece_words(whole: bool) -> int:
    return WHOLE_WORDS if whole else PIECE_WORDS


def blocks(
    stream: BinaryIO,
    source: str,
    *,
    first_document: int = 0,
    first_line: int = 1,
    lead_in: bool = True,
    whole: bool = False,
    size: int = BLOCK_SIZE,
    columns: Columns = STANDARD,
) -> Iterator[Block]:
    """Blocks of about `size` bytes, each of whole documents or pieces of a long one.

    For a stream that starts in the middle of a file, `first_line` and `columns` say what came before.
    """
    origin = Place(source, first_line, first_document)
    cutter = Cutter(origin, columns, size, piece_words(whole), LEAD_IN_WORDS if lead_in else 0)
    least_step = max(_READ_SIZE, size // 4)
    buffer = _buffer_with(np.empty(0, np.uint8), size + 3 * least_step)
    filled = _read(stream, buffer[:_READ_SIZE])
    is_all = filled < _READ_SIZE
    _check_encoding(buffer[: min(filled, _SAMPLE_SIZE)].tobytes(), origin)
    while filled:
        while (block := cutter.find_block(buffer, filled, is_all)) is None:
            _check_progress(cutter, filled, size, source, whole)
            # The cutter reads an unfinished sentence again from its start, so the steps must grow with it.
            step = max(least_step, filled - cutter.offset)
            if filled + step + PADDING > len(buffer):
                buffer = _buffer_with(buffer[:filled], 3 * (filled + step) // 2)
            count = _read(stream, buffer[filled : filled + step])
            filled, is_all = filled + count, count < step
        yield block
        rest = buffer[cutter.move_on() : filled]
        buffer, filled = _buffer_with(rest, len(buffer) - PADDING), len(rest)


def whole_block(data: bytes, source: str) -> Block:
    """All of a file as one block, with no document cut."""
    if len(data) > MAX_WHOLE_BYTES:
        raise InputError(source, f"too large to read at once (over {MAX_WHOLE_BYTES >> 30} GiB); split it")
    origin = Place(source)
    _check_encoding(data[:_SAMPLE_SIZE], origin)
    cutter = Cutter(origin, STANDARD, MAX_WHOLE_BYTES, MAX_WHOLE_BYTES, 0)
    block = cutter.find_block(_buffer_with(np.frombuffer(data, np.uint8), len(data)), len(data), True)
    if block is None or block.length < len(data):
        raise InputError(source, "the columns change here; give the two parts as two files", cutter.line)
    return block


def _buffer_with(data: NDArray[np.uint8], capacity: int) -> NDArray[np.uint8]:
    buffer = np.empty(capacity + PADDING, np.uint8)
    buffer[: len(data)] = data
    return buffer


def _read(stream: BinaryIO, target: NDArray[np.uint8]) -> int:
    """Fills `target`, short of the stream's end: pipes and decompressors may give less at a time."""
    view, filled = target.data, 0
    while filled < len(view) and (count := stream.readinto(view[filled:])):  # type: ignore[attr-defined]
        filled += count
    return filled


def _check_encoding(sample: bytes, origin: Place) -> None:
    """Refuses a file in which no sentence could be found, so that skipping bad ones would not help."""
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or bytes(4) in (
        sample[:8:2],
        sample[1:8:2],
    ):
        problem = "the file looks like UTF-16 or UTF-32, and CoNLL-U is UTF-8; convert it, or give --encoding"
    elif b"\0" in sample[:256]:
        problem = "this is binary data, not CoNLL-U"
    elif b"\r" in sample.rstrip() and b"\n" not in sample.rstrip():
        problem = "lines end with a carriage return alone; convert them to LF or CRLF"
    else:
        return
    raise InputError(origin.source, problem, origin.line)


def _check_progress(cutter: Cutter, filled: int, size: int, source: str, whole: bool) -> None:
    if filled - cutter.offset > MAX_SENTENCE_BYTES:
        problem = (
            f"no sentence ends in the {MAX_SENTENCE_BYTES >> 20} MiB from here, which is the limit: "
            "a line is too long, blank lines are missing, or this is not CoNLL-U"
        )
        raise InputError(source, problem, cutter.line)
    most = MAX_WHOLE_PIECE_BYTES if whole else MAX_PIECE_BYTES
    if cutter.offset > size + most:
        problem = f"the lines are too long: {piece_words(whole):,} words may take {most >> 20} MiB at most"
        raise InputError(source, problem, cutter.line)
