"""Which sentences matter to the pronouns. The others are only skimmed, for names that they repeat.

    Ada Byron was born in London.        read: it opens the document
    ...
    In 1833 Ada Byron met Babbage.       skimmed: "Ada Byron" is a mention, and nothing else is
    ...
    The engine was never built.          read: it is shortly before a pronoun
    It had been too costly.              read

The choice rests on the words alone, so raw text need not be parsed where it is skimmed. Trees that the input
has there are set aside, so a saved parse gives the same links as its text.
"""

import functools
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.sketches import sketch_sentences
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.choosing import KeySet
from fastcoref.corpus.keys import keys_of
from fastcoref.languages.language import Language
from fastcoref.languages.vocabulary import vocabulary

REACH = 40  # words before a pronoun's sentence; each sentence that has one of them is read
OPENING = 2  # sentences: a document's title and its first, which name its topic

_B = TypeVar("_B", bound=Batch)


def sentences_to_read(batch: Batch, language: Language) -> NDArray[np.bool_]:
    """It looks at no tag and no tree."""
    starts, count = batch.sentence_starts, len(batch.sentence_starts) - 1
    if count <= OPENING:
        return np.ones(count, np.bool_)
    sentences, sizes = np.arange(count), np.diff(batch.document_starts)
    has_pronoun = _pronouns(language).sentences_in(batch)
    if batch.place.continues:
        has_pronoun[-1] = True  # for all that is known, the next sentence has one
    # For each sentence, the first from there on that has a pronoun, or `count`.
    ahead = np.minimum.accumulate(np.where(has_pronoun, sentences, count)[::-1])[::-1]
    is_near = starts[ahead] - starts[1:] < REACH
    is_in_document = ahead < batch.document_starts[1:].repeat(sizes)
    is_opening = sentences - batch.document_starts[:-1].repeat(sizes) < OPENING
    return is_near & is_in_document | is_opening


def skimmed(batch: _B, language: Language) -> _B:
    """A copy in which the sentences that are not to be read have only sketches for trees."""
    is_read = sentences_to_read(batch, language)
    if is_read.all():
        return batch
    columns = {name: getattr(batch, name).copy() for name in ("head", "pos", "rel", "ner", "flags")}
    batch = replace(batch, **columns)
    sketch_sentences(batch, is_read.view(np.uint8), vocabulary(language))
    return batch


@functools.cache
def _pronouns(language: Language) -> KeySet:
    return KeySet(keys_of(list(language.pronouns)))
