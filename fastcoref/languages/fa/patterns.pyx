"""The counting patterns for Persian.

Persian drops a pronoun that means the subject, or says خود, so Bergsma's first three would pair a noun
with the pronoun of something else. Other shapes fill their columns:

    reflexive    the book that I read *it*    the pronoun is an object or genitive in N's relative clause
    possessive   Iran and the allies of *it*  the pronoun is the genitive of a later conjunct of N
    nominative   The mayor spoke. *He* ...    N is the subject of one sentence and the pronoun of the next
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.counting.parsed.patterns cimport (
    HAS_COPULA, HAS_PREPOSITION, Cues, Match, Tree, match_cue, report
)
from fastcoref.languages.vocabulary cimport Entry, entry_of
from fastcoref.lexicon.words cimport Words

import numpy as np

from fastcoref.corpus.tags import pos, rel
from fastcoref.counting.parsed.rules import PatternRules
from fastcoref.languages import language as grammar
from fastcoref.languages import vocabulary
from fastcoref.lexicon import schema

cdef uint8_t REFLEXIVE = schema.REFLEXIVE, POSSESSIVE = schema.POSSESSIVE, NOMINATIVE = schema.NOMINATIVE
cdef uint8_t PREDICATE = schema.PREDICATE, NEUTRAL = grammar.NEUTRAL, TITLE = vocabulary.TITLE
cdef uint8_t CONJ = rel.CONJ
cdef uint64_t NOUNS = tag_set([pos.NOUN, pos.PROPN]), SUBJECTS = tag_set([rel.NSUBJ, rel.NSUBJ_PASS])
cdef uint64_t OBJECTS = tag_set([rel.OBJ, rel.IOBJ, rel.OBL, rel.OBL_AGENT, rel.OBL_UNMARKED])
cdef uint64_t GENITIVES = tag_set([rel.NMOD, rel.NMOD_POSS]), RELATIVES = tag_set([rel.ACL, rel.ACL_RELCL])


cdef Match *match_persian_cue(
    const Tree *tree, int row, const Entry *cue, int topic, Match *out
) noexcept nogil:
    """`topic` is the subject of the sentence before, or -1."""
    cdef const Words *words = &tree.words
    cdef int head = words.head[row], clause = head
    if cue.kind == TITLE:
        return match_cue(tree, row, cue, out)
    if head < 0:
        return out
    if among(words.rel[row], SUBJECTS):
        if words.head[head] < 0 and cue.gender != NEUTRAL:  # "this" and "that" take up the whole sentence
            out = report(tree, out, Match(topic, row, NOMINATIVE, cue.gender))
        if tree.facts[head] & (HAS_COPULA | HAS_PREPOSITION) == HAS_COPULA:
            out = report(tree, out, Match(head, row, PREDICATE, cue.gender))
        return out
    if among(words.rel[row], GENITIVES):
        clause = words.head[head]
        if clause >= 0 and words.rel[head] == CONJ and among(words.pos[clause], NOUNS):
            out[0] = Match(clause, row, POSSESSIVE, cue.gender)
            return out + 1
    elif not among(words.rel[row], OBJECTS):
        return out
    if clause >= 0 and among(words.rel[clause], RELATIVES):
        return report(tree, out, Match(words.head[clause], row, REFLEXIVE, cue.gender))
    return out


def find_topics(batch, rows):
    """For each row, the subject of the root of the sentence before it in its document, or -1."""
    subjects = np.flatnonzero(np.isin(batch.rel, [rel.NSUBJ, rel.NSUBJ_PASS]) & (batch.head >= 0))
    subjects = subjects[batch.head[batch.head[subjects]] < 0]
    topics = np.full(len(batch.sentence_starts), -1, np.int32)
    np.maximum.at(topics, np.searchsorted(batch.sentence_starts, subjects, "right"), subjects)
    topics[batch.document_starts] = -1
    return topics[np.searchsorted(batch.sentence_starts, rows, "right") - 1]


def find_matches(batch, language):
    cdef Cues cues = Cues(batch, language)
    cdef const int32_t[::1] topics = find_topics(batch, cues.row_array())
    cdef Match *out = cues.room
    cdef const Entry *cue
    cdef int i
    with nogil:
        for i in range(cues.count):
            cue = entry_of(cues.vocabulary, cues.tree.words.key[cues.rows[i]])
            out = match_persian_cue(&cues.tree, cues.rows[i], cue, topics[i], out)
    return cues.matches_before(out)


RULES = PatternRules(find_matches)
