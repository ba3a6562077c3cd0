"""Shows the built-in network a familiar word in place of one that it would misread.

Its treebanks have no guillemets, so it takes "»" for a name, and no "Dr. He", so it takes that for a pronoun.
"""

import functools
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag
from fastcoref.languages.language import Language
from fastcoref.languages.token_rules import TokenRules

_QUOTATION_MARK, _SURNAME = '"', "Li"  # neither is longer than a word that it stands for
_FEW_WORDS = 500  # for which a set is quicker than a pass over the batch for each key
_PADDING = 64  # bytes past the forms that native code may read


class _Keys(NamedTuple):
    quotation_marks: list[np.uint64]
    surnames: list[np.uint64]
    titles: NDArray[np.uint64]
    misread: frozenset[int]  # the marks and the surnames


@functools.cache
def _keys(language: Language) -> _Keys:
    rules = language.rules("tokens", TokenRules())
    titles = keys_of(title + stop for title in rules.titles for stop in ("", "."))
    marks, surnames = keys_of(rules.foreign_quotation_marks), keys_of(rules.surnames)
    return _Keys(list(marks), list(surnames), titles, frozenset(marks.tolist() + surnames.tolist()))


def _rows_with(batch: Batch, keys: list[np.uint64]) -> NDArray[np.intp]:
    return np.concatenate([np.empty(0, np.intp), *(np.flatnonzero(batch.key == key) for key in keys)])


def with_stand_ins(batch: Batch, language: Language) -> Batch:
    """The batch for the network to see. It shares the columns that the network fills in."""
    keys = _keys(language)
    if len(batch) < _FEW_WORDS and keys.misread.isdisjoint(batch.key.tolist()):
        return batch
    marks, names = _rows_with(batch, keys.quotation_marks), _rows_with(batch, keys.surnames)
    names = names[batch.flags[names] & batch.flags[names - 1] & flag.CAPITAL != 0]
    if len(names):
        names = names[np.isin(batch.key[names - 1], keys.titles) & ~np.isin(names, batch.sentence_starts)]
    if not len(marks) and not len(names):
        return batch
    data = np.append(batch.data, np.zeros(_PADDING, np.uint8))[:-_PADDING]
    key, form_end = batch.key.copy(), batch.form_end.copy()
    for rows, word in ((marks, _QUOTATION_MARK), (names, _SURNAME)):
        for offset, byte in enumerate(word.encode()):
            data[batch.form_start[rows] + offset] = byte
        key[rows], form_end[rows] = key_of(word), batch.form_start[rows] + len(word)
    return replace(batch, data=data, key=key, form_end=form_end)
