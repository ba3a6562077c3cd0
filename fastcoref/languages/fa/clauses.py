"""Finds the subject that a clause leaves unsaid, and speech that only a colon marks."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import MOST_STEPS, among
from fastcoref.analysis.relations import NOMINALS, SUBJECTS, VERBS, bits
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.fa import verbs

_COLON = np.uint64(key_of(":"))
_AUXILIARIES = bits(rel.AUX, rel.COP)
_PREDICATE_CLASSES = word_class.SPEECH | word_class.THOUGHT
_MAY_BE_PLURAL = word_class.PLURAL_WORD | word_class.COLLECTIVE | word_class.PARTITIVE | word_class.QUANTIFIER
_MAKE_PLURAL = bits(rel.CONJ, rel.NUMMOD)
_LOOK_BACK = 80  # words within which an unsaid subject is sought


def read_clauses(batch: Batch, words: np.ndarray) -> None:
    """Revise `subject`, `agrees`, `quoted` and the classes of predicates."""
    endings = np.zeros(len(words), np.uint8)
    _read_verbs(batch.data, batch.form_start, batch.form_end, words, endings)
    _find_subjects(words, endings, batch.sentence_starts[batch.document_starts])


@kernel
def _read_verbs(
    data: NDArray[np.uint8],
    starts: NDArray[np.uint32],
    ends: NDArray[np.uint32],
    words: np.ndarray,
    endings: NDArray[np.uint8],
) -> None:
    speech = -1  # the sentence in which "X said:" has been read
    for row in range(len(starts)):
        word, before = words[row], words[row - 1]
        word.quoted = word.sentence == speech
        if word.key == _COLON and among(before.pos, VERBS) and before.sentence == word.sentence:
            speech = word.sentence
            words[before.head if among(before.rel, _AUXILIARIES) else row - 1].classes |= word_class.SPEECH
        if word.head >= 0 and word.rel == rel.COMPOUND_LVC:
            words[word.head].classes |= word.classes & _PREDICATE_CLASSES
        if among(word.pos, VERBS) and not word.classes & word_class.RAISING:
            predicate = word.head if among(word.rel, _AUXILIARIES) and word.head >= 0 else row
            ending = verbs.ending_of(data, starts[row], ends[row])
            if word.flags & (flag.FIRST_PERSON | flag.SECOND_PERSON):
                ending = verbs.FIRST_PERSON if word.flags & flag.FIRST_PERSON else verbs.SECOND_PERSON
            elif word.flags & flag.PLURAL:
                ending = verbs.PLURAL
            if ending > endings[predicate]:  # خواهند کرد
                endings[predicate] = ending


@part
def _agrees(words: np.ndarray, subject: int, ending: int) -> bool:
    word = words[subject]
    if ending == verbs.UNKNOWN:
        return True
    if word.token == vocabulary.FIRST_TOKEN:
        return ending == verbs.FIRST_PERSON
    if word.token == vocabulary.SECOND_TOKEN:
        return ending == verbs.SECOND_PERSON
    is_plural = word.flags & flag.PLURAL != 0 or word.token == vocabulary.PLURAL_TOKEN
    if ending == verbs.SINGULAR:
        return not (is_plural or word.classes & word_class.PLURAL_WORD)
    may_be_plural = is_plural or word.classes & _MAY_BE_PLURAL or np.int64(word.children) & _MAKE_PLURAL
    return ending == verbs.PLURAL and may_be_plural != 0


@part
def _unsaid_subject(words: np.ndarray, row: int, ending: int, floor: int) -> int:
    """The subject of a higher clause, the noun of a relative clause, else the nearest subject that agrees."""
    clause = row
    for _ in range(MOST_STEPS):
        relation, clause = words[clause].rel, words[clause].head
        if clause < 0 or words[clause].quoted != words[row].quoted:
            break
        is_relative = relation == rel.ACL and among(words[clause].pos, NOMINALS)
        subject = clause if is_relative else words[clause].subject
        if 0 <= subject < row and _agrees(words, subject, ending):
            return subject
    for other in range(row - 1, max(floor, row - _LOOK_BACK) - 1, -1):
        word = words[other]
        if among(word.rel, SUBJECTS) and word.quoted == words[row].quoted and _agrees(words, other, ending):
            return other
    return -1


@kernel
def _find_subjects(words: np.ndarray, endings: NDArray[np.uint8], documents: NDArray[np.int32]) -> None:
    for row in range(len(words) - 1):
        if not np.int64(words[row].children) & SUBJECTS:
            words[row].subject = -1
    for document in range(len(documents) - 1):
        for row in range(documents[document], documents[document + 1]):
            word, ending = words[row], endings[row]
            if word.pos != pos.VERB and not among(rel.COP, word.children):
                continue
            word.agrees = ending
            if ending >= verbs.FIRST_PERSON:
                if word.subject < 0 or not _agrees(words, word.subject, ending):
                    word.subject = _unsaid_subject(words, row, ending, max(documents[document], row - 20))
                if word.subject < 0:  # the ending is the subject
                    word.subject = row
                    word.token = vocabulary.FIRST_TOKEN + ending - verbs.FIRST_PERSON
            elif word.subject < 0:
                word.subject = _unsaid_subject(words, row, ending, documents[document])
