"""Has an external parser cut and annotate the paragraphs that the built-in tokeniser found.

It gets the words with one plain space for each gap, so that line ends and markup cannot change a parse.
"""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.spelling import on_one_line, plain, written
from fastcoref.corpus.text.token_block import TOKEN, TokenBlock
from fastcoref.parsing.external.parser import ExternalParser

LONGEST = 2_000  # words after which a passage ends with its sentence: spaCy's memory grows with its input


class Passage(NamedTuple):
    sentence: int  # the block's with which it opens
    text: str
    spans: list[tuple[int, int]]  # by character, the bytes of the block's text that it stands for


def annotate(parser: ExternalParser, block: TokenBlock) -> TokenBlock:
    if block.texts[0].origin.is_tokenised:
        return _annotate_words(parser, block)
    passages = [_passage(block, *sentences) for sentences in _cuts(block)]
    tokens: list[tuple[int, int, int, int]] = []
    annotations, sentence_starts, owners, touching = [], [], [], []
    for passage, sentences in zip(passages, parser.parse([each.text for each in passages]), strict=True):
        opening = block.tokens["flags"][block.sentence_starts[passage.sentence]] & flag.PARAGRAPH
        last_end = -1
        for sentence in sentences:
            sentence_starts.append(len(tokens))
            owners.append(passage.sentence)
            for start, end, is_joined, annotation in sentence:
                if start == last_end and not is_joined:  # though markup may stand between the two
                    touching.append(len(tokens) - 1)
                tokens.append(
                    (passage.spans[start][0], passage.spans[end - 1][1], 0, opening | is_joined * flag.JOINED)
                )
                annotations.append(annotation)
                opening, last_end = 0, end
    found = np.array(tokens, TOKEN)
    found["flags"][touching] |= flag.NO_SPACE
    found["line"] = block.tokens["line"][block.tokens["start"].searchsorted(found["start"], side="right") - 1]
    return replace(
        block,
        tokens=found,
        sentence_starts=np.array([*sentence_starts, len(tokens)], np.int32),
        speakers=[block.speakers[sentence] for sentence in owners],
        document_starts=np.searchsorted(owners, block.document_starts).astype(np.int32),
        annotations=annotations,
        spellings={},
    )


def _annotate_words(parser: ExternalParser, block: TokenBlock) -> TokenBlock:
    forms = [written(block, row) for row in range(len(block.tokens))]
    sentences = [list(map(plain, forms[a:b])) for a, b in pairwise(block.sentence_starts.tolist())]
    words = (word for sentence in parser.parse_words(sentences) for word in sentence)
    kept = [word.annotation._replace(form=on_one_line(form)) for word, form in zip(words, forms, strict=True)]
    return replace(block, annotations=kept)


def _cuts(block: TokenBlock) -> Iterator[tuple[int, int]]:
    """The first sentence of each passage, and the one after its last."""
    starts, first = block.sentence_starts.tolist(), 0
    for sentence in range(1, len(starts)):
        is_last = sentence == len(starts) - 1 or block.tokens["flags"][starts[sentence]] & flag.PARAGRAPH
        if is_last or starts[sentence] - starts[first] >= LONGEST:
            yield first, sentence
            first = sentence


def _passage(block: TokenBlock, first: int, stop: int) -> Passage:
    rows = range(block.sentence_starts[first], block.sentence_starts[stop])
    pieces: list[str] = []
    spans: list[tuple[int, int]] = []
    touches = False
    for row, (start, end, _, flags) in zip(rows, block.tokens[rows.start : rows.stop].tolist(), strict=True):
        if spans and spans[-1][1] < start and not touches:
            pieces.append(" ")
            spans.append((spans[-1][1], start))
        own, touches = written(block, row), bool(flags & flag.NO_SPACE)
        pieces.append(form := block.spellings.get(row) or plain(own))
        edges = list(accumulate((len(letter.encode()) for letter in own), initial=start))
        if form != own:
            edges = [start, *(edges[at] for at in _aligned(form, own)[1:]), end]
        spans += pairwise(edges)
    return Passage(first, "".join(pieces), spans)


def _aligned(form: str, written: str) -> list[int]:
    """Where in the written word each character of its spelling starts, should the parser cut it there."""
    starts: list[int] = []
    for kind, first, stop, source, source_stop in SequenceMatcher(None, form, written).get_opcodes():
        if kind == "equal":
            starts += range(source, source_stop)
        elif first < stop:
            starts += [source] + [source_stop] * (stop - first - 1)
    return starts
