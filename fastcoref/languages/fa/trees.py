"""Brings the trees of Mehr, PerDT and Seraji to one shape, so that one model serves them all.

                    Mehr            PerDT           Seraji          here
علی احمدی           PROPN nmod      PROPN flat      NOUN flat       PROPN flat
کتاب او             nmod            nmod            nmod:poss       nmod:poss
کتاب علی            nmod            nmod            nmod:poss       nmod
relative clause     acl             acl             acl:relcl       acl
خودش                one word        خود + ش         either          خودش
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import TreeRules
from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import NOMINALS, NOUN_MODIFIERS, SUBJECTS, VERBS, bits
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.fa.clauses import read_clauses
from fastcoref.languages.fa.spans import trim_spans
from fastcoref.languages.language import PLURAL, POSSESSIVE, REFLEXIVE

_PLURAL_ENDINGS = keys_of(["ها", "های", "هایی"])
_THEY, _OBJECT_MARKER = np.uint64(key_of("آنها")), np.uint64(key_of("را"))
_ITSELF, _THEMSELVES, _MYSELF, _YOURSELF = keys_of(["خودش", "خودشان", "خودم", "خودت"])
_NOUNS = bits(pos.NOUN, pos.PROPN)
_TITLES = word_class.MALE | word_class.TITLE
_IN_NAME = NOUN_MODIFIERS | bits(rel.FLAT, rel.COMPOUND, rel.AMOD, rel.ADVMOD, rel.NMOD_DESC)
_WORD_PARTS = bits(rel.FLAT, rel.GOESWITH)
_TIMES = word_class.TIME | word_class.DATE
_DASH = np.uint64(key_of("-"))
_DEEPEST = 255  # where a word's `depth` stops counting

_RELATIONS = np.arange(256, dtype=np.uint8)
_RELATIONS[[rel.NSUBJ_PASS, rel.AUX_PASS, rel.ACL_RELCL]] = rel.NSUBJ, rel.AUX, rel.ACL
_RELATIONS[[rel.COMPOUND_PRT, rel.NMOD_POSS]] = rel.COMPOUND_LVC, rel.NMOD


class Columns(NamedTuple):
    key: NDArray[np.uint64]
    head: NDArray[np.int32]
    pos: NDArray[np.uint8]
    rel: NDArray[np.uint8]
    flags: NDArray[np.uint16]


def normalise(batch: Batch, words: np.ndarray) -> Batch:
    """A copy of the batch with the same rows. `words` describes it as it is."""
    tree = Columns(
        batch.key.copy(), batch.head.copy(), batch.pos.copy(), _RELATIONS[batch.rel], batch.flags.copy()
    )
    _normalise(words, tree)
    return replace(batch, **tree._asdict())


def revise(tree: Batch, words: np.ndarray, mentions: np.ndarray) -> None:
    read_clauses(tree, words)
    trim_spans(words, mentions)


RULES = TreeRules(normalise, revise)


@kernel
def _normalise(words: np.ndarray, tree: Columns) -> None:
    for row in range(len(tree.key)):
        _relabel(words, tree, row)
        if words[row].head >= 0 and words[row - 1].sentence == words[row].sentence:
            _join_ending(words, tree, row)
            _skip_dateline(words, tree, row)
            _demote_emphatic(words, tree, row)
    row = 0
    while row < len(tree.key):
        row = _gather_name(words, tree, row) if _is_name_word(words, tree, row) else row + 1
    for row in range(len(tree.key)):
        head = tree.head[row]
        if head >= 0 and among(tree.rel[head], _WORD_PARTS) and tree.head[head] >= 0:
            tree.head[row] = tree.head[head]


@part
def _relabel(words: np.ndarray, tree: Columns, row: int) -> None:
    word, head = words[row], words[words[row].head]
    has_preposition = among(rel.CASE, word.children) and words[word.left].pos == pos.ADP and word.left < row
    if word.key == _OBJECT_MARKER:
        tree.pos[row] = pos.ADP
    elif word.pos == pos.PRON:
        if word.rel == rel.FIXED or (word.rel == rel.DET and word.head > row):  # از این رو
            tree.pos[row] = pos.DET
        elif tree.rel[row] == rel.NMOD and not has_preposition:
            tree.rel[row] = rel.NMOD_POSS
    elif among(word.rel, SUBJECTS) and word.classes & _TIMES and words[row + 1].classes & word_class.DATE:
        tree.rel[row] = rel.OBL  # شامگاه جمعه
    elif word.rel == rel.COMPOUND and among(head.pos, VERBS):
        tree.rel[row] = rel.COMPOUND_LVC
    elif word.rel == rel.COMPOUND_LVC and (word.pos == pos.PROPN or word.flags & flag.PLURAL):
        tree.rel[row] = rel.OBL if has_preposition else rel.OBJ  # no light verb takes such a noun
    elif word.rel == rel.FLAT and word.pos == pos.NOUN and among(head.pos, _NOUNS):
        tree.pos[row] = tree.pos[word.head] = pos.PROPN


@part
def _join_ending(words: np.ndarray, tree: Columns, row: int) -> None:
    """Give a word the ending that stands apart from it: آن ها, کتاب ها, خود + ش."""
    word, host = words[row], words[row - 1]
    is_clitic = word.pos == pos.PRON and word.flags & flag.JOINED != 0
    if word.key == _PLURAL_ENDINGS[0] or word.key == _PLURAL_ENDINGS[1] or word.key == _PLURAL_ENDINGS[2]:
        if host.token == vocabulary.THING_TOKEN:
            tree.key[row - 1], tree.pos[row - 1] = _THEY, pos.PRON
        elif not among(host.pos, _NOUNS):
            return
        tree.flags[row - 1] = host.flags & ~flag.SINGULAR | flag.PLURAL
    elif host.case == REFLEXIVE and host.pos == pos.PRON and (is_clitic or word.case == POSSESSIVE):
        if word.case == POSSESSIVE:
            tree.key[row - 1] = _THEMSELVES if word.gender == PLURAL else _ITSELF
        else:
            tree.key[row - 1] = _MYSELF if word.token == vocabulary.FIRST_TOKEN else _YOURSELF
    else:
        return
    if host.head == row:
        tree.head[row - 1], tree.rel[row - 1] = tree.head[row], tree.rel[row]
    elif word.left < row:
        return  # the host may hang below it
    tree.head[row], tree.rel[row], tree.pos[row] = row - 1, rel.GOESWITH, pos.PART


@part
def _skip_dateline(words: np.ndarray, tree: Columns, row: int) -> None:
    """In شیراز - استاندار فارس گفت, parsers make the place the subject, and the subject its apposition."""
    place = row - 2
    if (
        words[row - 1].key != _DASH
        or tree.head[row] != place
        or words[place - 1].sentence == words[row].sentence
    ):
        return
    if among(tree.rel[place], SUBJECTS):
        tree.head[row], tree.rel[row], tree.rel[place] = tree.head[place], rel.NSUBJ, rel.DEP


@part
def _demote_emphatic(words: np.ndarray, tree: Columns, row: int) -> None:
    """In خود داریوش, "Darius himself", خود stands for nothing earlier, and the name takes its place."""
    stress = row - 1
    if words[stress].case != REFLEXIVE or tree.pos[stress] != pos.PRON or tree.rel[stress] == rel.NMOD_POSS:
        return
    if tree.head[row] == stress and among(tree.rel[row], NOUN_MODIFIERS) and among(tree.pos[row], NOMINALS):
        tree.head[row], tree.rel[row] = tree.head[stress], tree.rel[stress]
        tree.head[stress], tree.rel[stress], tree.pos[stress] = row, rel.DET, pos.DET


@part
def _is_name_word(words: np.ndarray, tree: Columns, row: int) -> bool:
    word = words[row]
    is_title = (
        word.classes & _TITLES != 0 and tree.pos[row + 1 if row + 1 < len(tree.pos) else row] == pos.PROPN
    )
    return (tree.pos[row] == pos.PROPN or is_title) and word.depth < _DEEPEST


@part
def _continues_name(words: np.ndarray, tree: Columns, first: int, row: int) -> bool:
    word, before = words[row], words[row - 1]
    if word.sentence != before.sentence or not _is_name_word(words, tree, row):
        return False
    if before.classes & _TITLES:
        return True
    if word.flags & flag.NAME_START or word.classes & word_class.MALE:
        return False
    if word.ner == ner.PERSON and before.ner == ner.PERSON:
        return True
    hangs_back = first <= word.head < row and among(word.rel, _IN_NAME)
    return hangs_back or (before.head == row and among(before.rel, _IN_NAME))


@part
def _gather_name(words: np.ndarray, tree: Columns, first: int) -> int:
    """Hang the words of the name that opens at `first` on the highest of them; return the row after it."""
    end, top = first + 1, first
    while end < len(tree.key) and _continues_name(words, tree, first, end):
        above = np.int64(words[top].depth) - np.int64(words[end].depth)
        if above > 0 or (above == 0 and not among(words[top].rel, SUBJECTS)):
            top = end
        end += 1
    for row in range(first, end):
        tree.pos[row] = pos.PROPN
        if row != top:
            tree.head[row], tree.rel[row] = top, rel.FLAT
    return end
