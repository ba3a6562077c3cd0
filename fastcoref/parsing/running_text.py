"""Runs the built-in tokeniser over the prose of some texts, and finds its words in the user's bytes."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import form_keys
from fastcoref.corpus.markup.mending import mend
from fastcoref.corpus.markup.prose import Offsets, Prose
from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.spelling import composed, plain
from fastcoref.languages.language import Language
from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.tokeniser import PADDING, Tokeniser
from fastcoref.parsing.builtin.tokens import Tokens
from fastcoref.parsing.parts import Part, one_line


class Cut(NamedTuple):
    """The words and sentences of some texts that stand end to end."""

    start: Offsets  # by word, bytes of the user's text
    end: Offsets
    flags: NDArray[np.uint16]
    sentence_starts: NDArray[np.int32]  # words
    speakers: list[str]  # by sentence
    text_starts: NDArray[np.int32]  # sentences
    spellings: dict[int, str]  # as in a TokenBlock


@functools.cache
def _tokeniser(language: Language) -> tuple[Tokeniser, TokenRules]:
    rules = language.rules("tokens", TokenRules())
    return Tokeniser(rules), rules


def cut_plain(text: bytes, bounds: Offsets, language: Language, *, has_labels: bool) -> Cut:
    """Plain texts. With `has_labels`, speakers' labels are looked for in them."""
    seen, found, cut = _cut(text, bounds, language, is_plain=True, has_labels=has_labels)
    return cut if seen is text else _respelled(cut, text, seen, found, is_plain=True)


def cut_parts(parts: Sequence[Part], text: bytes, bounds: Offsets, language: Language) -> Cut:
    """Running text that is read alike. `text` is the parts' data, which `bounds` divide."""
    if all(part.prose is None for part in parts):
        return cut_plain(text, bounds, language, has_labels=True)
    is_plain, has_labels = parts[0].is_plain, not parts[0].has_speeches
    texts = [part.data if part.prose is None else part.prose.text for part in parts]
    edges = np.cumsum([0, *map(len, texts)])
    seen, found, cut = _cut(b"".join(texts), edges, language, is_plain=is_plain, has_labels=has_labels)

    start, end = cut.start.astype(np.int64), cut.end.astype(np.int64)
    for at, part in enumerate(parts):
        sentences = slice(cut.text_starts[at], cut.text_starts[at + 1])
        firsts = cut.sentence_starts[sentences.start : sentences.stop + 1]
        rows = slice(firsts[0], firsts[-1])
        own_start, own_end = start[rows] - edges[at], end[rows] - edges[at]
        if part.prose is not None:
            if part.prose.speeches:
                opening, closing = own_start[firsts[:-1] - firsts[0]], own_end[firsts[1:] - firsts[0] - 1]
                cut.speakers[sentences] = _speakers(part.prose, opening, closing)
            own_start = part.prose.source_starts(own_start).clip(0, len(part.data))
            own_end = part.prose.source_ends(own_end).clip(0, len(part.data))
        start[rows], end[rows] = own_start + bounds[at], own_end + bounds[at]
    return _respelled(cut._replace(start=start, end=end), text, seen, found, is_plain=is_plain)


def _cut(
    text: bytes, bounds: Offsets, language: Language, *, is_plain: bool, has_labels: bool
) -> tuple[bytes, Tokens, Cut]:
    """The text that the tokeniser saw, its tokens there, and the same tokens in `text`."""
    tokeniser, rules = _tokeniser(language)
    mended = mend(text, bounds, rules, is_plain=is_plain)
    seen, bounds = (mended.prose.text, mended.bounds) if mended else (text, bounds)
    found = tokeniser.tokenise(_padded(seen), bounds.astype(np.uint32), not is_plain, has_labels)
    speakers = [
        one_line(seen[start:end].decode(errors="replace")) if start < end else ""
        for start, end in zip(found.speaker_start.tolist(), found.speaker_end.tolist(), strict=True)
    ]
    start = mended.prose.source_starts(found.form_start) if mended else found.form_start
    end = mended.prose.source_ends(found.form_end) if mended else found.form_end
    return seen, found, Cut(start, end, found.flags, found.sentence_starts, speakers, found.text_starts, {})


def _padded(text: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(text + bytes(PADDING), np.uint8)


def _speakers(prose: Prose, starts: Offsets, ends: Offsets) -> list[str]:
    """For each sentence, whose speech it overlaps."""
    speech_starts, speech_ends, names = zip(*prose.speeches, strict=True)
    latest = np.searchsorted(speech_starts, ends) - 1
    overlaps = (latest >= 0) & (np.array(speech_ends)[latest] > starts)
    return np.where(overlaps, np.array([one_line(name) for name in names], object)[latest], "").tolist()


def _respelled(cut: Cut, text: bytes, seen: bytes, found: Tokens, *, is_plain: bool) -> Cut:
    """Note the spelling of each word whose bytes in the user's text are not those that the tokeniser saw."""
    # Two words may come from one character, such as a ligature. The first of them takes it.
    end = np.maximum.accumulate(np.maximum(cut.start, cut.end)).astype(np.uint32)
    start = np.maximum(cut.start, np.append(0, end[:-1])[: len(end)]).astype(np.uint32)
    differs = end - start != found.form_end - found.form_start
    differs |= form_keys(_padded(text), start, end)[0] != found.key
    rows, spell = np.flatnonzero(differs), plain if is_plain else composed
    places = zip(rows.tolist(), found.form_start[rows].tolist(), found.form_end[rows].tolist(), strict=True)
    spellings = {row: spell(seen[first:last].decode(errors="replace")) for row, first, last in places}

    # A multiword token of CoNLL-U has no place for markup, so such a clitic is a word like any other.
    flags, clitics = cut.flags, np.flatnonzero(cut.flags & flag.JOINED)
    parted = clitics[differs[clitics] | differs[clitics - 1] | (start[clitics] != end[clitics - 1])]
    flags[parted] &= ~np.uint16(flag.JOINED)
    flags[parted - 1] |= flag.NO_SPACE
    return cut._replace(start=start, end=end, spellings=spellings)
