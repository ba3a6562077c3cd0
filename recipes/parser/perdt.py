"""Brings Mehr's and Seraji's trees close to PerDT's convention. The network is told of what remains."""

import numpy as np

from fastcoref.corpus.tags import pos, rel
from recipes.parser.names import spans
from recipes.parser.spelling import plain
from recipes.parser.treebanks import HEAD, NAME, POS, REL, Sentence

_FUTURE = {prefix + "خواه" + ending for prefix in ("", "ن") for ending in ("م", "ی", "د", "یم", "ید", "ند")}
_MODALS = {"باید", "نباید", "بایستی", "میبایست", "میتوان", "نمیتوان", "بتوان"}
_BECOME = ("شد", "شو", "میشو", "میشد", "نشد", "نشو", "نمیشو")
_MAIN_VERBS = {rel.COP: ("هست", "نیست"), rel.AUX: _BECOME, rel.AUX_PASS: _BECOME}  # by their beginnings
_OF_CLAUSE = (
    rel.NSUBJ, rel.NSUBJ_PASS, rel.CSUBJ, rel.OBJ, rel.XCOMP, rel.OBL, rel.MARK, rel.CC, rel.ADVCL,
    rel.ADVMOD, rel.PUNCT,
)  # fmt: skip
_RELATIONS = np.arange(rel.PUNCT + 1)
_RELATIONS[[rel.NMOD_POSS, rel.ACL_RELCL, rel.COMPOUND_PRT]] = rel.NMOD, rel.ACL, rel.COMPOUND_LVC


def to_perdt(sentence: Sentence) -> None:
    labels, words = sentence.labels, [plain(form) for form in sentence.forms]
    heads, relations, tags = labels[:, HEAD], labels[:, REL], labels[:, POS]
    relations[:] = _RELATIONS[relations]
    for row, word in enumerate(words):
        head = heads[row]
        if word == "را":
            tags[row] = pos.ADP
        elif word in ("هم", "نیز") and tags[row] == pos.SCONJ:
            tags[row], relations[row] = pos.ADV, rel.DEP if head < row else rel.ADVMOD
        elif tags[row] == pos.CCONJ and relations[row] == rel.OBL:
            relations[row] = rel.CC
        elif relations[row] == rel.FIXED and tags[row] == pos.ADP and relations[head] == rel.CASE:  # پس از
            heads[row], relations[row] = heads[head], rel.CASE
        elif head < row and tags[row] in (pos.VERB, pos.AUX):
            if words[head] in _FUTURE | _MODALS and relations[row] in (rel.AUX, rel.CCOMP, rel.XCOMP):
                _promote(labels, row, rel.AUX)  # خواهد رفت
                tags[head] = pos.AUX
            elif word.startswith(_MAIN_VERBS.get(relations[row], ())):  # خوب نیست, داده شد
                _promote(labels, row, rel.XCOMP)
            elif relations[row] == rel.COMPOUND and tags[head] != pos.VERB:  # دفن شد
                _promote(labels, row, rel.XCOMP if tags[head] == pos.ADJ else rel.COMPOUND_LVC)
    for start, end, _ in spans(labels[:, NAME]):
        _flatten(labels, start, end)


def _promote(labels: np.ndarray, verb: int, relation: int) -> None:
    """The verb takes its head's place, and of a predicate's dependents those that belong to the clause."""
    heads, old = labels[:, HEAD], labels[verb, HEAD]
    moves = np.isin(labels[:, REL], _OF_CLAUSE) | (np.arange(len(labels)) > verb) | (relation == rel.AUX)
    above = verb if heads[old] == old else heads[old]
    heads[(heads == old) & moves] = verb
    labels[verb, [HEAD, REL, POS]] = above, labels[old, REL], pos.VERB
    labels[old, [HEAD, REL]] = verb, relation


def _flatten(labels: np.ndarray, start: int, end: int) -> None:
    """A run of proper nouns hangs on its first word."""
    heads, rows = labels[:, HEAD], np.arange(start, end)
    tops = rows[(heads[rows] < start) | (heads[rows] >= end) | (heads[rows] == rows)]
    if end - start < 2 or len(tops) != 1 or (labels[rows, POS] != pos.PROPN).any():
        return
    labels[start, [HEAD, REL]] = labels[tops[0], [HEAD, REL]]
    heads[(start <= heads) & (heads < end)] = start
    labels[start + 1 : end, REL] = rel.FLAT
