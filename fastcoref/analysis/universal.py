"""Brings the trees of a language with no package into the shape that the analysis expects."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among, has_any
from fastcoref.analysis.relations import INSIDE_PHRASE, SUBJECTS, VERBS, bits
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import feat, flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages.language import Language
from fastcoref.languages.respelling import Respelled, respell

FIRST_PERSON_VERB, SECOND_PERSON_VERB = 3, 4  # values of a word's `agrees`, after the two numbers

_NOUNS = bits(pos.NOUN, pos.PROPN)
_AGREEING = bits(rel.DET, rel.AMOD, rel.CASE)  # a preposition may be fused with an article
_NAME_PARTS = bits(rel.FLAT, rel.COMPOUND)
_AUXILIARIES = bits(rel.AUX, rel.AUX_PASS, rel.COP)
_STRAIGHT_QUOTE, _BRACKET, _COMMA = keys_of('"(,')
_NUMBER = flag.SINGULAR | flag.PLURAL


class _Tree(NamedTuple):
    head: NDArray[np.int32]
    pos: NDArray[np.uint8]
    rel: NDArray[np.uint8]
    ner: NDArray[np.uint8]
    flags: NDArray[np.uint16]
    feats: NDArray[np.uint32]
    agreement: NDArray[np.uint8]

    # Scratch, with one more place that absorbs the roots
    children: NDArray[np.int64]  # a bit for each relation among a word's dependents
    is_spoken: NDArray[np.bool_]  # a predicate of the first or second person
    heirs: NDArray[np.int32]  # the name that takes a noun's place, or 0


def normalise(batch: Batch, language: Language) -> Respelled:
    batch, agreement = respell(batch, language)
    _loosen_quotation_marks(batch)
    _part_names(batch)
    batch = replace(batch, head=batch.head.copy(), ner=batch.ner.copy())
    scratch = (
        np.zeros(len(batch) + 1, np.int64),
        np.zeros(len(batch) + 1, bool),
        np.zeros(len(batch) + 1, np.int32),
    )
    tree = _Tree(
        batch.head, batch.pos, batch.rel, batch.ner, batch.flags, feats_of(batch), agreement, *scratch
    )
    _normalise(tree, language.grammar is not None and language.grammar.names_join_nouns)
    return Respelled(batch, agreement)


def _loosen_quotation_marks(batch: Batch) -> None:
    """Some texts space their marks: `" Yes ", he said`. One that touches only a comma opens nothing."""
    marks = np.flatnonzero(batch.key[:-1] == _STRAIGHT_QUOTE)
    batch.flags[marks[batch.pos[marks + 1] == pos.PUNCT]] &= ~np.uint16(flag.NO_SPACE)


def _part_names(batch: Batch) -> None:
    """A name does not run on past a bracket or a comma: "(WHO)" after a name is an apposition to it."""
    parts = np.flatnonzero((batch.rel == rel.FLAT) & (batch.pos == pos.PROPN))
    is_apart = (batch.key[parts - 1] == _BRACKET) | (batch.key[parts - 1] == _COMMA)
    batch.rel[parts[is_apart & (batch.head[parts] < parts)]] = rel.APPOS


@kernel
def _normalise(tree: _Tree, names_join_nouns: bool) -> None:
    for row in range(len(tree.head)):
        is_article = tree.rel[row] == rel.CASE and tree.feats[row] & feat.DEFINITE != 0
        if among(tree.pos[row], VERBS) and tree.feats[row] & (feat.FIRST_PERSON | feat.SECOND_PERSON):
            tree.is_spoken[tree.head[row] if among(tree.rel[row], _AUXILIARIES) else row] = True
        tree.children[tree.head[row]] |= (1 << np.int64(tree.rel[row])) | (is_article << rel.DET)
    for row in range(len(tree.head)):
        if tree.head[row] >= 0:
            _share_agreement(tree, row, tree.head[row])
        if tree.pos[row] == pos.PROPN and tree.ner[row] == ner.NONE:
            _guess_name_class(tree, row)
    for row in range(len(tree.head)):
        _demote_false_subject(tree, row)
    if names_join_nouns:
        _hang_nouns_on_names(tree)


@part
def _narrow(tree: _Tree, row: int, other: int) -> None:
    shared = tree.agreement[row] & tree.agreement[other]
    if shared:
        tree.agreement[row] = shared


@part
def _share_agreement(tree: _Tree, row: int, head: int) -> None:
    """A noun whose FEATS lack a gender or a number has that of its article, adjective or predicate."""
    if among(tree.rel[row], _AGREEING) and among(tree.pos[head], _NOUNS):
        _narrow(tree, head, row)
    elif among(tree.rel[row], SUBJECTS) and tree.pos[row] == pos.PROPN and tree.pos[head] == pos.ADJ:
        _narrow(tree, row, head)


@part
def _demote_false_subject(tree: _Tree, row: int) -> None:
    """A noun is not the subject of "we won". It is an object that was put first: "this match, we won it"."""
    if among(tree.rel[row], SUBJECTS) and tree.pos[row] == pos.NOUN and tree.is_spoken[tree.head[row]]:
        tree.rel[row] = rel.DISLOCATED


@part
def _guess_name_class(tree: _Tree, row: int) -> None:
    """Where no tagger has classed a name, its syntax is the evidence. The name's other uses may outvote it.

    A name with an article is no person's. Any other is, but for one word after a preposition or a noun.
    """
    head, children = tree.head[row], tree.children[row]
    if among(tree.rel[row], _NAME_PARTS) and 0 <= head < row and tree.pos[head] == pos.PROPN:
        tree.ner[row] = tree.ner[head]
        return
    if tree.feats[row] & feat.HUMAN:
        tree.ner[row] = ner.PERSON
    elif among(rel.DET, children):
        tree.ner[row] = ner.OTHER
    elif has_any(children, _NAME_PARTS) or not (among(rel.CASE, children) or tree.rel[row] == rel.APPOS):
        tree.ner[row] = ner.PERSON
    tree.flags[row] |= flag.NAME_START * (tree.ner[row] != ner.NONE)


@part
def _hang_nouns_on_names(tree: _Tree) -> None:
    """Make one mention of a noun and the name in apposition to it. The name heads it.

    the president, Ann Lee, resigned        president: nsubj, Ann: appos  ->  Ann: nsubj, president: nmod:desc
    """
    for row in range(len(tree.head)):
        noun = tree.head[row]
        is_named = tree.rel[row] == rel.APPOS and tree.pos[row] == pos.PROPN
        if is_named and 0 <= noun < row and tree.pos[noun] == pos.NOUN and not tree.heirs[noun]:
            tree.heirs[noun] = row
    for row in range(len(tree.head)):
        name = tree.heirs[tree.head[row]]
        if name and row != name and (row > name or not among(tree.rel[row], INSIDE_PHRASE)):
            tree.head[row] = name
    for noun in range(len(tree.head)):
        name = tree.heirs[noun]
        if name:
            tree.head[name], tree.rel[name] = tree.head[noun], tree.rel[noun]
            tree.head[noun], tree.rel[noun] = name, rel.NMOD_DESC
            _narrow(tree, name, noun)


@kernel
def mark_agreeing_verbs(words: np.ndarray) -> None:
    """Give each predicate the person and number of its finite verb: all that a dropped subject leaves."""
    for row in range(len(words) - 1):
        verb = words[row]
        if among(verb.pos, VERBS) and verb.flags & flag.FINITE:
            agrees = int(np.int64(verb.flags & _NUMBER)) % _NUMBER  # both numbers say as little as neither
            if verb.flags & (flag.FIRST_PERSON | flag.SECOND_PERSON):
                agrees = FIRST_PERSON_VERB if verb.flags & flag.FIRST_PERSON else SECOND_PERSON_VERB
            verb.agrees = agrees
            if among(verb.rel, _AUXILIARIES) and verb.head >= 0:
                words[verb.head].agrees = agrees
