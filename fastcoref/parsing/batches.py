"""A block of tokens to a Batch, with exactly the columns that its saved parse would give."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus import schemes
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.choosing import ChooseSentences
from fastcoref.corpus.keys import form_keys, key_of
from fastcoref.corpus.tags import flag, rel
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.corpus.text.morphology import AS_READ, MORPHOLOGY
from fastcoref.corpus.text.spelling import on_one_line, plain, plain_spellings, written
from fastcoref.corpus.text.token_block import Annotation, TokenBlock

_PADDING = 64  # bytes past the forms that native code may read
_LABELS = np.array([schemes.label_of(label) for label in rel.SPELLINGS], np.uint16)

_read_tags = functools.lru_cache(maxsize=4096)(schemes.read_tags)
_label_of = functools.lru_cache(maxsize=1024)(schemes.label_of)


def annotated_by(
    annotate: Callable[[Batch, NDArray[np.bool_] | None], None],
    block: TokenBlock,
    choose: ChooseSentences | None = None,
) -> TextBatch:
    """The batch with the tags, trees and names that the built-in network fills in.

    With `choose`, only the sentences that it marks are parsed, and the others get flat trees.
    """
    spellings, given = plain_spellings(block), _given_forms(block)
    batch = _unparsed(block, spellings | {row: plain(form) for row, form in given.items()})
    kept = _unparsed(block, spellings | given) if given else batch
    annotate(batch, choose(kept) if choose else None)
    if given:
        flags = batch.flags & ~np.uint16(flag.CAPITAL) | kept.flags
        batch = replace(kept, head=batch.head, pos=batch.pos, rel=batch.rel, ner=batch.ner, flags=flags)
    batch.flags[:] = batch.flags & ~np.uint16(MORPHOLOGY) | AS_READ[batch.flags & MORPHOLOGY]
    return _converted(batch, _LABELS[batch.rel])


def from_annotations(block: TokenBlock, words: list[Annotation]) -> TextBatch:
    """The batch that an external parser's labels make."""
    batch = _unparsed(block, {row: word.form for row, word in enumerate(words)})
    tags = np.array([_read_tags(word.upos, word.xpos, word.feats) for word in words], np.uint16).reshape(
        -1, 2
    )
    heads = np.array([word.head for word in words], np.int32)
    firsts = np.repeat(block.sentence_starts[:-1], np.diff(block.sentence_starts))
    batch.head[:] = np.where(heads > 0, firsts + heads - 1, -1)
    batch.pos[:] = tags[:, 0]
    batch.ner[:] = [schemes.name_class(word.name[2:]) for word in words]
    opens_name = np.array([word.name.startswith("B") for word in words], np.uint16)
    batch.flags[:] |= tags[:, 1] | opens_name * flag.NAME_START
    return _converted(batch, np.array([_label_of(word.deprel) for word in words], np.uint16))


def _given_forms(block: TokenBlock) -> dict[int, str]:
    """The tokens that a user cut, which keep their spelling."""
    rows = block.sentence_starts[block.document_starts].tolist()
    return {
        row: on_one_line(written(block, row))
        for document, text in enumerate(block.texts)
        if text.origin.is_tokenised
        for row in range(rows[document], rows[document + 1])
    }


def _unparsed(block: TokenBlock, forms: Mapping[int, str]) -> TextBatch:
    """`forms` are those that are not the text's own bytes."""
    start, end = block.tokens["start"].copy(), block.tokens["end"].copy()
    encoded = [form.encode() for form in forms.values()]
    offsets = np.cumsum([len(block.text), *map(len, encoded)])
    rows = np.fromiter(forms, np.intp, len(forms))
    start[rows], end[rows] = offsets[:-1], offsets[1:]
    data = np.frombuffer(bytearray().join([block.text, *encoded, bytes(_PADDING)]), np.uint8)[:-_PADDING]
    key, capitals = form_keys(data, start, end)
    voices = {name: key_of(name) if name else 0 for name in set(block.speakers)}
    head, relation = np.zeros(len(key), np.int32), np.zeros(len(key), np.uint8)
    return TextBatch(
        place=block.place,
        data=data,
        key=key,
        head=head,
        pos=np.zeros_like(relation),
        rel=relation,
        ner=np.zeros_like(relation),
        flags=block.tokens["flags"] | capitals | _touches_next(block) * np.uint16(flag.NO_SPACE),
        form_start=start,
        form_end=end,
        sentence_starts=block.sentence_starts,
        speaker=np.array([voices[name] for name in block.speakers], np.uint64),
        document_starts=block.document_starts,
        block=block,
        parsed_head=head,
        parsed_rel=relation,
    )


def _touches_next(block: TokenBlock) -> NDArray[np.bool_]:
    """Whether no gap parts each token from the next one of its paragraph."""
    tokens = block.tokens
    touches = np.zeros(len(tokens), np.bool_)
    touches[:-1] = tokens["end"][:-1] == tokens["start"][1:]
    touches[:-1] &= tokens["flags"][1:] & (flag.PARAGRAPH | flag.JOINED) == 0
    return touches


def _converted(batch: TextBatch, labels: NDArray[np.uint16]) -> TextBatch:
    opens_name = batch.flags & flag.NAME_START != 0
    opens_name[1:] |= batch.ner[1:] != batch.ner[:-1]
    opens_name[batch.sentence_starts[:-1]] = True
    opens_name &= batch.ner != 0
    batch.flags[:] = batch.flags & ~np.uint16(flag.NAME_START) | opens_name * np.uint16(flag.NAME_START)
    batch = replace(batch, parsed_head=batch.head.copy(), parsed_rel=batch.rel.copy())
    schemes.to_ud(batch, labels)
    return batch
