"""Finds the pronouns of a language that is read from UD, and spells each as its reading (see `universal`).

    Elle    Gender=Fem|Number=Sing|Person=3    nsubj    third person, feminine, nominative
    sus     Number=Plur|Person=3|Poss=Yes      det      third person, any gender and number, possessive

A possessive's Gender and Number are mostly those of its noun. Its owner's come from Gender[psor] and
Number[psor], or from what was learnt of the form.
"""

import functools
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.keys import join_keys, key_of, keys_of
from fastcoref.corpus.tags import feat, flag, pos, rel
from fastcoref.languages import agreement
from fastcoref.languages.grammar import ANY_FEATS, EMPTY, FIRST, OTHER, RELATIVE, SECOND, THIRD, Reading
from fastcoref.languages.language import NOMINATIVE, OBJECTIVE, POSSESSIVE, REFLEXIVE, Language
from fastcoref.languages.universal import CASES, GENDERS, placeholder

_PERSONS = (THIRD, FIRST, SECOND)
_PLACEHOLDERS = keys_of(placeholder(*reading) for reading in product(_PERSONS, GENDERS, CASES)).reshape(
    len(_PERSONS), len(GENDERS), len(CASES)
)
_STATED = np.array([agreement.stated_by(feats) for feats in range(feat.AGREEMENT + 1)], np.uint8)
_AS_GENDER = np.array([agreement.as_gender(classes) for classes in range(agreement.OPEN + 1)], np.uint8)
_NOT_PERSONAL = feat.RELATIVE | feat.DEMONSTRATIVE | feat.QUANTIFYING | feat.OTHER_TYPE
_CASE_BY_RELATION = np.full(256, OBJECTIVE, np.uint8)
_CASE_BY_RELATION[[rel.NSUBJ, rel.NSUBJ_PASS, rel.NSUBJ_OUTER, rel.EXPL]] = NOMINATIVE
_CASE_BY_RELATION[rel.NMOD_POSS] = POSSESSIVE


class Respelled(NamedTuple):
    batch: Batch  # in which every personal pronoun is a PRON, and a possessive one an nmod:poss
    agreement: NDArray[np.uint8]  # by word; for a pronoun, the classes of what it stands for


def possible_pronouns(batch: Batch, feats: NDArray[np.uint32]) -> NDArray[np.intp]:
    is_possessive_adjective = (
        (batch.pos == pos.ADJ) & (feats & feat.POSSESSIVE != 0) & (feats & feat.PERSONAL != 0)
    )
    return np.flatnonzero((batch.pos == pos.PRON) | (batch.pos == pos.DET) | is_possessive_adjective)


def stated_agreement(feats: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return _STATED[feats & feat.AGREEMENT]


def read_by_feats(feats: int, is_determiner: bool) -> tuple[int, int]:
    """A word's use and agreement, as far as its FEATS tell them."""
    is_possessive = feats & feat.POSSESSIVE != 0
    classes = agreement.stated_by(feats >> feat.OWNER_SHIFT if is_possessive else feats)
    if is_determiner and not is_possessive:
        return OTHER, classes
    if feats & _NOT_PERSONAL and not feats & feat.PERSONAL:
        return RELATIVE if feats & feat.RELATIVE else OTHER, classes
    if feats & (feat.FIRST_PERSON | feat.SECOND_PERSON):
        return FIRST if feats & feat.FIRST_PERSON else SECOND, classes
    # Some treebanks give no Person. A pronoun that is only masculine, or only feminine, is of the third.
    shows_gender = not classes & ~agreement.MASCULINE or not classes & ~agreement.FEMININE
    is_third = feats & (feat.THIRD_PERSON | feat.REFLEXIVE) or (feats & feat.PERSONAL and shows_gender)
    return THIRD if is_third else OTHER, classes


@functools.cache
def _learnt(language: Language) -> dict[tuple[int, bool, int], Reading]:
    readings = language.grammar.readings if language.grammar else ()
    return {(key_of(each.form), each.is_determiner, each.feats): each for each in readings}


@functools.lru_cache(maxsize=1 << 14)
def _read(language: Language, key: int, is_determiner: bool, feats: int) -> tuple[int, int]:
    """What was learnt of a form decides its use, and narrows the agreement that its FEATS state."""
    use, classes = read_by_feats(feats, is_determiner)
    learnt = _learnt(language)
    reading = learnt.get((key, is_determiner, feats)) or learnt.get((key, is_determiner, ANY_FEATS))
    if reading is None:
        return use, classes
    return reading.use, classes & reading.agreement or reading.agreement


def respell(batch: Batch, language: Language) -> Respelled:
    feats = feats_of(batch)
    rows = possible_pronouns(batch, feats)
    is_determiner = batch.pos[rows] != pos.PRON
    sorts = join_keys(batch.key[rows], 2 * feats[rows] + is_determiner)
    _, examples, sort_of = np.unique(sorts, return_index=True, return_inverse=True)
    columns = batch.key[rows[examples]], is_determiner[examples], feats[rows[examples]]
    readings = [_read(language, *word) for word in zip(*(each.tolist() for each in columns), strict=True)]
    uses, classes = np.array(readings, np.uint8).reshape(-1, 2)[sort_of].T

    tree = replace(
        batch,
        key=batch.key.copy(),
        pos=batch.pos.copy(),
        rel=batch.rel.copy(),
        flags=batch.flags.copy(),
        feats=feats,
    )
    tree.pos[rows[uses == EMPTY]] = pos.PART
    is_personal = uses <= SECOND
    rows, uses, classes = rows[is_personal], uses[is_personal], classes[is_personal]
    _spell(tree, rows, uses, classes, feats[rows])
    agreements = stated_agreement(feats)
    agreements[rows] = classes
    return Respelled(tree, agreements)


def _spell(tree: Batch, rows: np.ndarray, uses: np.ndarray, classes: np.ndarray, feats: np.ndarray) -> None:
    cases = _CASE_BY_RELATION[tree.rel[rows]]
    cases[feats & feat.REFLEXIVE != 0] = REFLEXIVE
    cases[(feats & feat.POSSESSIVE != 0) | (tree.pos[rows] != pos.PRON)] = POSSESSIVE
    tree.key[rows] = _PLACEHOLDERS[uses, _AS_GENDER[classes], cases]
    tree.pos[rows] = pos.PRON
    modifies_noun = np.isin(tree.rel[rows], (rel.DET, rel.AMOD, rel.NMOD))
    tree.rel[rows[modifies_noun & (cases == POSSESSIVE)]] = rel.NMOD_POSS

    number = flag.SINGULAR * (classes & agreement.PLURAL == 0) | flag.PLURAL * (
        classes & agreement.SINGULAR == 0
    )
    tree.flags[rows] = tree.flags[rows] & ~np.uint16(flag.SINGULAR | flag.PLURAL) | number
