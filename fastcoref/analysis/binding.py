"""Binding principles A, B and C, read off the dependency tree."""

import numpy as np

from fastcoref.analysis.relations import ANY_SUBJECT, OBJECTS, SUBJECTS
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages.language import OBJECTIVE, POSSESSIVE, REFLEXIVE

# No walk up a tree is longer, so that a sentence that is one long chain costs no more than another.
MOST_STEPS = 12


@part
def among(member: int, members: int) -> bool:
    return bool((np.int64(members) >> member) & 1)


@part
def has_any(members: int, wanted: int) -> bool:
    return bool(np.int64(members) & wanted)


@part
def governing_clause(words: np.ndarray, row: int) -> int:
    """The nearest predicate above a word that has a subject, spoken or understood; -1 for none.

    A word that is itself a predicate ("that was him") is in its own clause.
    """
    if among(rel.COP, words[row].children):
        return row
    for _ in range(MOST_STEPS):
        row = words[row].head
        if row < 0 or words[row].subject >= 0 or has_any(words[row].children, ANY_SUBJECT):
            return row
    return -1


@part
def outer_clause(words: np.ndarray, clause: int) -> int:
    """The next predicate up that has another subject; -1 for none."""
    outer = clause
    for _ in range(MOST_STEPS):
        outer = words[outer].head
        if outer < 0 or (words[outer].subject >= 0 and words[outer].subject != words[clause].subject):
            return outer
    return -1


@part
def case_of(words: np.ndarray, pronoun: int) -> int:
    """A pronoun's case, with "her" settled by the tree."""
    word = words[pronoun]
    if word.case == POSSESSIVE and word.rel != rel.NMOD_POSS and word.rel != rel.DET:
        return OBJECTIVE
    return word.case


@part
def principle_a(words: np.ndarray, pronoun: int, candidate: int) -> bool:
    """The candidate can bind a reflexive: as its clause's subject or object, or the noun it stresses."""
    clause = words[governing_clause(words, pronoun)]
    return (candidate == clause.subject) | (candidate == clause.object) | (candidate == words[pronoun].head)


@part
def violates_b(words: np.ndarray, pronoun: int, candidate: int) -> bool:
    """A plain pronoun is not a fellow argument of its antecedent: "John saw him" is someone else."""
    word = words[pronoun]
    if word.case == REFLEXIVE or word.head < 0:
        return False
    governor = words[word.head]
    if among(word.rel, OBJECTS):
        return (candidate == governor.subject) | (candidate == governor.object)
    return among(word.rel, SUBJECTS) & (candidate == governor.object)


@part
def fellow_argument(words: np.ndarray, pronoun: int) -> int:
    """The word that a plain pronoun surely is not: its verb's spoken subject, or its object; -1 for none."""
    word = words[pronoun]
    governor = words[word.head]
    if word.case == REFLEXIVE or word.head < 0 or not has_any(governor.children, SUBJECTS):
        return -1
    if among(word.rel, OBJECTS):
        return governor.subject
    return governor.object if among(word.rel, SUBJECTS) else -1


@part
def violates_c(words: np.ndarray, pronoun: int, candidate: int) -> bool:
    """A subject pronoun does not command its own noun: "Near John, he saw a snake" is someone else.

    An adverbial clause hangs higher than the subject: "When John left, he sang".
    """
    word = words[pronoun]
    if not among(word.rel, SUBJECTS) or words[candidate].sentence != word.sentence:
        return False
    for _ in range(MOST_STEPS):
        relation, candidate = words[candidate].rel, words[candidate].head
        if candidate < 0 or relation == rel.ADVCL or relation == rel.PARATAXIS or relation == rel.CONJ:
            return False
        if candidate == word.head:
            return relation != rel.DISLOCATED and relation != rel.VOCATIVE and relation != rel.REPARANDUM
    return False
