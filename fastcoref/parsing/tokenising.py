"""Parts to blocks of tokens: by the built-in tokeniser, unless the user has cut them."""

import functools
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Place
from fastcoref.corpus.conllu.scanner import MAX_WORDS
from fastcoref.corpus.origin import CONLL2012, TURNS
from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.shapes import TOKEN_GAP, TURN_GAP, spans_of
from fastcoref.corpus.text.token_block import TOKEN, Text, TokenBlock
from fastcoref.errors import InputError
from fastcoref.languages.language import Language
from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.tokeniser import PADDING, Tokeniser
from fastcoref.parsing.builtin.tokens import Tokens
from fastcoref.parsing.parts import Part, one_line

_MOST_PARTS = 4096  # in a stretch, for the sake of empty ones


class _Cut(NamedTuple):
    start: NDArray[np.integer]
    end: NDArray[np.integer]
    flags: NDArray[np.uint16]
    sentence_starts: NDArray[np.int32]
    speakers: list[str]
    part_starts: NDArray[np.int32]  # sentences


def stretches(
    parts: Iterable[Part], language: Language, size: int, source: str, markup: str = "text"
) -> Iterator[TokenBlock]:
    """Blocks of about `size` bytes, which may end inside a document."""
    for _, alike in groupby(parts, lambda part: part.origin.shape):
        group, filled = [], 0
        for part in alike:
            group.append(part)
            filled += len(part.data)
            if filled >= size or len(group) == _MOST_PARTS:
                yield _stretch(group, language, source, markup)
                group, filled = [], 0
        if group:
            yield _stretch(group, language, source, markup)


def _stretch(parts: list[Part], language: Language, source: str, markup: str) -> TokenBlock:
    text, origin = b"".join(part.data for part in parts), parts[0].origin
    bounds = np.cumsum([0, *(len(part.data) for part in parts)])
    if origin.is_tokenised:
        cut = _as_given(parts, bounds, source)
    elif origin.shape == TURNS:
        cut = _by_turns(parts, text, bounds, language)
    else:
        cut = _running(text, bounds, language, markup)
    tokens = np.empty(len(cut.start), TOKEN)
    tokens["start"], tokens["end"], tokens["flags"] = (
        cut.start,
        cut.end,
        cut.flags & (flag.PARAGRAPH | flag.JOINED),
    )
    tokens["line"] = _lines(parts, text, bounds, cut)
    firsts = [0, *(at + 1 for at, part in enumerate(parts[:-1]) if not part.continues)]
    ends = bounds[[*firsts[1:], len(parts)]].tolist()
    gold = [label for part in parts for sentence in part.sentences for label in sentence.entities]
    return TokenBlock(
        Place(source, continues=parts[-1].continues),
        text,
        tokens,
        cut.sentence_starts,
        cut.speakers,
        cut.part_starts[[*firsts, len(parts)]],
        [
            Text(parts[at].id, parts[at].origin, int(bounds[at]), end)
            for at, end in zip(firsts, ends, strict=True)
        ],
        entities=gold if origin.shape == CONLL2012 else None,
    )


@functools.cache
def _tokeniser(language: Language) -> Tokeniser:
    return Tokeniser(language.rules("tokens", TokenRules()))


def _tokenise(text: bytes, bounds: np.ndarray, language: Language, markup: str, speakers: bool) -> Tokens:
    data = np.frombuffer(text + bytes(PADDING), np.uint8)
    return _tokeniser(language).tokenise(data, bounds.astype(np.uint32), markup, speakers)


def _running(text: bytes, bounds: np.ndarray, language: Language, markup: str) -> _Cut:
    found = _tokenise(text, bounds, language, markup, speakers=True)
    speakers = [
        one_line(text[start:end].decode(errors="replace")) if start < end else ""
        for start, end in zip(found.speaker_start.tolist(), found.speaker_end.tolist(), strict=True)
    ]
    return _Cut(
        found.form_start, found.form_end, found.flags, found.sentence_starts, speakers, found.text_starts
    )


def _by_turns(parts: list[Part], text: bytes, bounds: np.ndarray, language: Language) -> _Cut:
    starts = [
        offset + start
        for part, offset in zip(parts, bounds.tolist(), strict=False)
        for start, _ in spans_of((turn.text.encode() for turn in part.turns), TURN_GAP)
    ]
    found = _tokenise(text, np.array([*starts, len(text)]), language, "text", speakers=False)
    names = np.array([one_line(speaker) for part in parts for speaker, _ in part.turns], object)
    return _Cut(
        found.form_start,
        found.form_end,
        found.flags,
        found.sentence_starts,
        np.repeat(names, np.diff(found.text_starts)).tolist(),
        found.text_starts[np.cumsum([0, *(len(part.turns) for part in parts)])],
    )


def _as_given(parts: list[Part], bounds: np.ndarray, source: str) -> _Cut:
    spans = []
    for part, offset in zip(parts, bounds.tolist(), strict=False):
        if any(len(sentence.words) > MAX_WORDS for sentence in part.sentences):
            raise InputError(source, f"a sentence is over the limit of {MAX_WORDS:,} words", part.line)
        words = (word.encode() for sentence in part.sentences for word in sentence.words)
        spans += [(offset + start, offset + end) for start, end in spans_of(words, TOKEN_GAP)]
    sentences = [sentence for part in parts for sentence in part.sentences]
    start, end = np.array(spans, np.int64).reshape(-1, 2).T
    return _Cut(
        start,
        end,
        np.zeros(len(spans), np.uint16),
        np.cumsum([0, *(len(sentence.words) for sentence in sentences)], dtype=np.int32),
        [one_line(sentence.speaker) for sentence in sentences],
        np.cumsum([0, *(len(part.sentences) for part in parts)], dtype=np.int32),
    )


def _lines(parts: list[Part], text: bytes, bounds: np.ndarray, cut: _Cut) -> NDArray[np.int64]:
    first_rows = cut.sentence_starts[cut.part_starts]
    lines, sizes = np.array([part.line for part in parts]), np.diff(first_rows)
    if parts[0].origin.shape == CONLL2012:  # a word to a line
        return np.repeat(lines - first_rows[:-1], sizes) + np.arange(len(cut.start))
    if not parts[0].is_verbatim:
        return np.repeat(lines, sizes)
    breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    return np.repeat(lines - breaks.searchsorted(bounds[:-1]), sizes) + breaks.searchsorted(cut.start)
