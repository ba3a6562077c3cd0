"""The rows of `count --matches` for the surface patterns."""

import re
from collections.abc import Iterator

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.counting.matches import document_name, format_match
from fastcoref.counting.surface.blocks import TextBlock
from fastcoref.counting.surface.counter import Found
from fastcoref.lexicon.schema import SURFACE

_REACH = 300  # bytes shown on either side of a match, where no sentence ends sooner
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)[.!?][\"'”’)]*\s|\n\s*\n")


def format_found(found: Found) -> bytes:
    """A row for each match, although a page adds only one to a count. The line is that of the noun."""
    origin, text = found.origin, bytes(found.text)
    places = _in_block(found, origin) if isinstance(origin, TextBlock) else _in_batch(found, origin)
    rows = []
    for (noun_start, noun_end, start, end, cell), place in zip(found.matches.tolist(), places, strict=True):
        noun, cue = text[noun_start:noun_end].decode(), text[start:end].decode()
        rows.append(format_match(noun, SURFACE + cell // 4, cell % 4, cue, origin.place.source, *place))
    return b"".join(rows)


def _in_batch(found: Found, batch: Batch) -> Iterator[tuple[int, str, str]]:
    nouns, markers = (
        found.offsets.searchsorted(found.matches[at], "right") - 1 for at in ("noun_start", "marker_start")
    )
    for noun, marker in zip(nouns.tolist(), markers.tolist(), strict=True):
        sentences = sorted({batch.sentence_of(noun), batch.sentence_of(marker)})
        text = " ".join(batch.sentence_text(sentence) for sentence in sentences)
        yield batch.line_of(noun), text, document_name(batch, batch.document_of(sentences[0]))


def _lines(found: Found, block: TextBlock, offsets: np.ndarray) -> list[int]:
    """How many of the block's line ends stand before each of these places in the text that was scanned."""
    for layer in (found.mended, block.prose):
        offsets = offsets if layer is None else layer.source_starts(offsets)
    written = block.pages[0].data if block.prose else block.data
    return np.flatnonzero(np.frombuffer(written, np.uint8) == ord("\n")).searchsorted(offsets).tolist()


def _in_block(found: Found, block: TextBlock) -> Iterator[tuple[int, str, str]]:
    data = bytes(found.text)
    lines, page_lines = (_lines(found, block, at) for at in (found.matches["noun_start"], found.offsets))
    lead_in_lines = block.data.count(b"\n", 0, block.lead_in)
    for match, line in zip(found.matches.tolist(), lines, strict=True):
        noun_start, noun_end, marker_start, marker_end, _ = match
        start, end = min(noun_start, marker_start), max(noun_end, marker_end)
        if not block.pages:  # an n-gram
            yield block.place.line + line, data[start:end].decode(), ""
            continue
        page = int(found.offsets.searchsorted(start, "right")) - 1
        first, last = found.offsets[page : page + 2].tolist()
        line -= 0 if block.prose else page_lines[page] + lead_in_lines
        before = data[max(first, start - _REACH) : start].decode(errors="ignore")
        after = data[end : min(last, end + _REACH)].decode(errors="ignore")
        stop = _SENTENCE_END.search(after)
        sentence = (
            _SENTENCE_END.split(before)[-1] + data[start:end].decode() + after[: stop.end() if stop else None]
        )
        given = block.pages[page].fields.get("id")
        line = block.pages[page].line + (0 if block.escaped else line)
        yield line, " ".join(sentence.split()), "" if given is None else str(given)
