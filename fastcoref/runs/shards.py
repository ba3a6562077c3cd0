"""The input as shards: files, packs of small files, and ranges of big plain ones."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from fastcoref.errors import InputError
from fastcoref.io.formats import EXTRACTED, WHOLE_FILES, split_compression
from fastcoref.io.sources import Source
from fastcoref.io.storage import has_ranges
from fastcoref.runs.summary import Summary

# Raw text takes a hundred times longer to parse than CoNLL-U to read, so its shards are smaller.
SHARD_SIZES = {"conllu": 16 << 20, "jsonl": 4 << 20}
MAX_SHARDS_IN_FILE = 1024
PACK_SIZE, PACK_FILES = 1 << 20, 2048  # at the most
_WINDOWS = (1 << 17, 1 << 21)  # bytes in which to look for a cut, one after the other

_NEWDOC = re.compile(rb"\n# newdoc\s")
# How a plain file opens. Anything else may be compressed, and CoNLL-U Plus needs its first line.
_OPENINGS = re.compile(rb"(\xef\xbb\xbf)?\s*(?!#\s*global\.columns)[#1{]")


@dataclass(frozen=True, slots=True)
class Shard:
    source: Source
    first_line: int = 1  # 1 also where the lines before have not been counted: see `in_order`
    first_document: int = 0  # documents before it in its output
    followers: tuple[Source, ...] = ()  # more small files, which share batches with `source`

    @property
    def size(self) -> int | None:
        if self.source.end is not None:
            return self.source.end - self.source.start
        if self.source.size is None:
            return None
        return self.source.size + sum(each.size or 0 for each in self.followers)


def packed(shards: Iterable[Shard]) -> list[Shard]:
    """The shards, with each run of small documents as one. A batch costs far more than a paragraph does."""
    packs: list[list[Shard]] = []
    room = 0
    for shard in shards:
        source = shard.source
        fits = source.is_small and source.format in (*WHOLE_FILES, *EXTRACTED)
        if fits and room > 0 and len(packs[-1]) < PACK_FILES:
            packs[-1].append(shard)
        else:
            packs.append([shard])
            room = PACK_SIZE if fits else 0
        room -= source.size or 0
    return [replace(first, followers=tuple(each.source for each in rest)) for first, *rest in packs]


def cut(source: Source) -> list[Shard]:
    """The shards of a source, which start where a document does. They depend on nothing but the file."""
    if source.size is None or source.format not in SHARD_SIZES or split_compression(source.name)[1]:
        return [Shard(source)]
    size = max(SHARD_SIZES[source.format], source.size // MAX_SHARDS_IN_FILE)
    if source.size < 2 * size or not _can_be_cut(source):
        return [Shard(source)]
    found = (_next_cut(source, offset) for offset in range(size, source.size - size // 2, size))
    cuts = sorted({0, *found, source.size})
    return [Shard(replace(source, start=start, end=end)) for start, end in pairwise(cuts)]


def _can_be_cut(source: Source) -> bool:
    try:
        is_plain = not source.encoding and has_ranges(source.location or source.name)
        return is_plain and _OPENINGS.match(_read(source, 0, 1024)) is not None
    except InputError:
        return False  # its reader will meet the error again, and may skip the file


def _next_cut(source: Source, offset: int) -> int:
    """The first cut after `offset`, or 0 if there is none near."""
    find = _document_start if source.format == "conllu" else _line_start
    for window in _WINDOWS:
        if found := find(_read(source, offset, window)):
            return offset + found
    return 0


def _line_start(data: bytes) -> int:
    return data.find(b"\n{") + 1


def _document_start(data: bytes) -> int:
    """The end of the blank line that closes the last sentence before a `# newdoc`, or 0."""
    mark = _NEWDOC.search(data)
    if mark is None:
        return 0
    cut = 0
    end = mark.start()
    while (start := data.rfind(b"\n", 0, end)) >= 0:
        line = data[start + 1 : end]
        if line.strip(b" \t\r") and not line.startswith(b"#"):
            break
        cut = 0 if line.startswith(b"#") else end + 1
        end = start
    return cut if data[start + 1 : start + 2].isdigit() and start >= 0 else 0


def _read(source: Source, offset: int, size: int) -> bytes:
    with replace(source, start=offset, end=offset + size).open() as stream:
        return stream.read(size)


def in_order(shards: Sequence[Shard], summaries: Iterable[Summary]) -> Iterator[Summary]:
    """The summaries of consecutive shards, with the true line in every error, raised or skipped.

    A range starts at once, without waiting for the lines before it to be counted. They are known by the
    time its turn comes here.
    """
    results = iter(summaries)
    line = 1
    for shard in shards:
        if shard.source.start == 0 or shard.first_line > 1:
            line = shard.first_line
        try:
            summary = next(results)
        except InputError as error:
            if error.source != shard.source.name:
                raise
            raise _shifted(error, line - shard.first_line) from error
        yield replace(summary, errors=[_shifted(error, line - shard.first_line) for error in summary.errors])
        line += summary.lines


def _shifted(error: InputError, lines: int) -> InputError:
    return InputError(error.source, error.problem, None if error.line is None else error.line + lines)
