"""Parts to blocks of tokens: by the built-in tokeniser, unless the user has cut them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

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
from fastcoref.parsing.parts import Part, one_line
from fastcoref.parsing.running_text import Cut, cut_parts, cut_plain

_MOST_PARTS = 4096  # in a stretch, for the sake of empty ones
_MOST_RECORD_BYTES = 4 << 20  # for the sake of rows that carry pictures


def stretches(parts: Iterable[Part], language: Language, size: int, source: str) -> Iterator[TokenBlock]:
    """Blocks of about `size` bytes, which may end inside a document."""
    for _, alike in groupby(parts, _treatment):
        group, filled, carried = [], 0, 0
        for part in alike:
            group.append(part)
            filled, carried = filled + len(part.data), carried + part.size
            if filled >= size or carried >= _MOST_RECORD_BYTES or len(group) == _MOST_PARTS:
                yield _stretch(group, language, source)
                group, filled, carried = [], 0, 0
        if group:
            yield _stretch(group, language, source)


def _treatment(part: Part) -> tuple[object, ...]:
    """What the parts of one stretch must have in common."""
    return part.origin.shape, part.is_verbatim, part.is_plain, part.has_speeches


def _stretch(parts: list[Part], language: Language, source: str) -> TokenBlock:
    text, origin = b"".join(part.data for part in parts), parts[0].origin
    bounds = np.cumsum([0, *(len(part.data) for part in parts)])
    if origin.is_tokenised:
        cut = _as_given(parts, bounds, source)
    elif origin.shape == TURNS:
        cut = _by_turns(parts, text, bounds, language)
    else:
        cut = cut_parts(parts, text, bounds, language)
    tokens = np.empty(len(cut.start), TOKEN)
    tokens["start"], tokens["end"], tokens["flags"] = (
        cut.start,
        cut.end,
        cut.flags & (flag.PARAGRAPH | flag.JOINED | flag.NO_SPACE),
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
        cut.text_starts[[*firsts, len(parts)]],
        [
            Text(parts[at].id, parts[at].origin, int(bounds[at]), end)
            for at, end in zip(firsts, ends, strict=True)
        ],
        entities=gold if origin.shape == CONLL2012 else None,
        spellings=cut.spellings,
    )


def _by_turns(parts: list[Part], text: bytes, bounds: np.ndarray, language: Language) -> Cut:
    starts = [
        offset + start
        for part, offset in zip(parts, bounds.tolist(), strict=False)
        for start, _ in spans_of((turn.text.encode() for turn in part.turns), TURN_GAP)
    ]
    found = cut_plain(text, np.array([*starts, len(text)]), language, has_labels=False)
    names = np.array([one_line(speaker) for part in parts for speaker, _ in part.turns], object)
    return found._replace(
        speakers=np.repeat(names, np.diff(found.text_starts)).tolist(),
        text_starts=found.text_starts[np.cumsum([0, *(len(part.turns) for part in parts)])],
    )


def _as_given(parts: list[Part], bounds: np.ndarray, source: str) -> Cut:
    spans = []
    for part, offset in zip(parts, bounds.tolist(), strict=False):
        if any(len(sentence.words) > MAX_WORDS for sentence in part.sentences):
            raise InputError(source, f"a sentence is over the limit of {MAX_WORDS:,} words", part.line)
        words = (word.encode() for sentence in part.sentences for word in sentence.words)
        spans += [(offset + start, offset + end) for start, end in spans_of(words, TOKEN_GAP)]
    sentences = [sentence for part in parts for sentence in part.sentences]
    start, end = np.array(spans, np.int64).reshape(-1, 2).T
    return Cut(
        start,
        end,
        np.zeros(len(spans), np.uint16),
        np.cumsum([0, *(len(sentence.words) for sentence in sentences)], dtype=np.int32),
        [one_line(sentence.speaker) for sentence in sentences],
        np.cumsum([0, *(len(part.sentences) for part in parts)], dtype=np.int32),
        {},
    )


def _lines(parts: list[Part], text: bytes, bounds: np.ndarray, cut: Cut) -> NDArray[np.int64]:
    first_rows = cut.sentence_starts[cut.text_starts]
    lines, sizes = np.array([part.line for part in parts]), np.diff(first_rows)
    if parts[0].origin.shape == CONLL2012:  # a word to a line
        return np.repeat(lines - first_rows[:-1], sizes) + np.arange(len(cut.start))
    if not parts[0].is_verbatim:
        return np.repeat(lines, sizes)
    breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n"))
    return np.repeat(lines - breaks.searchsorted(bounds[:-1]), sizes) + breaks.searchsorted(cut.start)
