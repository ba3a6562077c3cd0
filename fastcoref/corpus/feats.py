"""Each word's FEATS as the bits of `tags.feat`.

English and Persian do without them, so no reader spends time on them: they are read when they are asked for.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.block import FEATS, FORM
from fastcoref.corpus.conllu.distinct import distinct_values
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.tags import feat
from fastcoref.corpus.text.batch import TextBatch

_GENDERS = {
    "Masc": feat.MASCULINE,
    "Fem": feat.FEMININE,
    "Neut": feat.NEUTER,
    "Com": feat.MASCULINE | feat.FEMININE,
}
_NUMBERS = {"Sing": feat.SINGULAR} | dict.fromkeys(("Plur", "Dual", "Tri", "Pauc", "Ptan"), feat.PLURAL)
_PERSONS = {"1": feat.FIRST_PERSON, "2": feat.SECOND_PERSON, "3": feat.THIRD_PERSON}
_BITS = {
    "Gender": _GENDERS,
    "Number": _NUMBERS,
    "Gender[psor]": {value: bits << feat.OWNER_SHIFT for value, bits in _GENDERS.items()},
    "Number[psor]": {value: bits << feat.OWNER_SHIFT for value, bits in _NUMBERS.items()},
    "Person": _PERSONS,
    "Person[psor]": _PERSONS,
    "PronType": {"Prs": feat.PERSONAL, "Rel": feat.RELATIVE, "Dem": feat.DEMONSTRATIVE}
    | dict.fromkeys(("Tot", "Neg", "Ind"), feat.QUANTIFYING)
    | dict.fromkeys(("Art", "Int", "Rcp", "Exc", "Emp"), feat.OTHER_TYPE),
    "Poss": {"Yes": feat.POSSESSIVE},
    "Reflex": {"Yes": feat.REFLEXIVE},
    "Definite": {"Def": feat.DEFINITE, "Ind": feat.INDEFINITE},
    "Polarity": {"Neg": feat.NEGATIVE},
    "Animacy": {"Hum": feat.HUMAN, "Anim": feat.HUMAN},
}


@functools.lru_cache(maxsize=1 << 14)
def read_feats(feats: str) -> int:
    """A feature with several values, as in `Gender=Masc,Neut`, has the bits of each."""
    bits = 0
    for item in feats.strip().split("|"):
        name, _, values = item.partition("=")
        for value in values.split(","):
            bits |= _BITS.get(name, {}).get(value, 0)
    return bits


def feats_of(batch: Batch) -> NDArray[np.uint32]:
    """By word. They are 0 where the source has no FEATS."""
    if batch.feats is not None:
        return batch.feats
    if isinstance(batch, TextBatch) and batch.block.annotations is not None:
        return np.array([read_feats(word.feats) for word in batch.block.annotations], np.uint32)
    if isinstance(batch, ConlluBatch) and len(batch):
        form, feats = (batch.block.columns.positions[field] for field in (FORM, FEATS))
        if feats >= 0:
            values, indices = distinct_values(batch.data, batch.form_start, feats - form)
            return np.array([read_feats(value.decode()) for value in values], np.uint32)[indices]
    return np.zeros(len(batch), np.uint32)
