"""Dependency paths that mark coreference or rule it out (Bergsma and Lin 2006).

Two pronouns that corefer must agree. So a path whose ends nearly always agree, where both are pronouns,
also joins a noun to its pronoun; and one whose ends seldom agree keeps them apart.

A path runs from the earlier word up the tree and down to the later one. Whole paths are rare, so each is
counted at four levels of detail. For "*She* shook *her* head":

    <nsubj shook >obj head >nmod:poss     every word
    <nsubj shook >obj _ >nmod:poss        the top word
    <nsubj _ >obj head >nmod:poss         the later end's governor
    <nsubj _ >obj _ >nmod:poss            none
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from fastcoref.counting.counts cimport CountTable
from fastcoref.counting.contexts.phrases cimport (
    RELATIONS, Phrase, Token, Wording, add_token, count_phrase, name_relations, token_of
)
from fastcoref.lexicon.words cimport Words, vocabulary_of
from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, entry_of

import numpy as np

from fastcoref.corpus.tags import flag, pos
from fastcoref.languages import language as grammar
from fastcoref.languages import vocabulary as kinds
from fastcoref.lexicon import schema
from fastcoref.lexicon.words import checked_rows

cdef enum:
    MAX_EDGES = 6
    WINDOW = 6  # earlier pronouns that each one is paired with

cdef enum:
    EVERY_WORD
    TOP_WORD
    GOVERNOR
    NO_WORD
    LEVELS

cdef Token[RELATIONS] UP, DOWN
name_relations(UP, "<")
name_relations(DOWN, ">")
cdef Token BLANK = token_of("_"), SELF = token_of("self")

cdef uint64_t NOUNS = tag_set([pos.NOUN, pos.PROPN])
cdef uint16_t NUMBER = flag.SINGULAR | flag.PLURAL
cdef uint8_t REFLEXIVE = grammar.REFLEXIVE, ANY = grammar.ANY
cdef uint8_t FIRST_PERSON = kinds.FIRST_PERSON, SECOND_PERSON = kinds.SECOND_PERSON
cdef uint8_t THIRD_PERSON = kinds.THIRD_PERSON
cdef int AGREE = schema.AGREE, DISAGREE = schema.DISAGREE


cdef struct Path:
    int[MAX_EDGES + 1] nodes
    int edges
    int top  # an index into `nodes`
    bint reflexive  # "he saw himself" is not "he saw him"


cdef int ancestors(const Words *words, int row, int *out) noexcept nogil:
    cdef int size = 0
    while row >= 0 and size <= MAX_EDGES:
        out[size] = row
        row = words.head[row]
        size += 1
    return size


cdef bint find_path(
    const Words *words, Vocabulary vocabulary, int earlier, int later, Path *path
) noexcept nogil:
    cdef int[MAX_EDGES + 1] above_later
    cdef int ups = ancestors(words, earlier, path.nodes), downs = ancestors(words, later, above_later)
    cdef int up, down, step
    for up in range(ups):
        for down in range(min(downs, MAX_EDGES + 1 - up)):
            if path.nodes[up] != above_later[down]:
                continue
            for step in range(1, down + 1):
                path.nodes[up + step] = above_later[down - step]
            path.top, path.edges = up, up + down
            path.reflexive = entry_of(vocabulary, words.key[earlier]).case == REFLEXIVE
            path.reflexive |= entry_of(vocabulary, words.key[later]).case == REFLEXIVE
            return path.edges > 0
    return False


cdef void word_path(Wording wording, const Path *path, int level, Phrase *phrase) noexcept nogil:
    cdef int shown = path.top if level == TOP_WORD else path.edges - 1 if level == GOVERNOR else -1
    cdef int i
    phrase.size = 0
    for i in range(path.edges):
        if i and (level == EVERY_WORD or i == shown):
            wording.add_word(phrase, path.nodes[i])
        elif i:
            add_token(phrase, BLANK)
        if i < path.top:
            wording.add_edge(phrase, path.nodes[i], UP)
        else:
            wording.add_edge(phrase, path.nodes[i + 1], DOWN)
    if path.reflexive:
        add_token(phrase, SELF)


def path_keys(batch, rows_a, rows_b, language):
    """For each pair of rows, in either order, its path's key at the four levels; 0 where there is no path."""
    cdef const int32_t[::1] a = checked_rows(batch, rows_a), b = checked_rows(batch, rows_b)
    if a.shape[0] != b.shape[0]:
        raise ValueError("the rows do not pair up")
    cdef Wording wording = Wording(batch)
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef Path path
    cdef Phrase phrase
    cdef Py_ssize_t i
    cdef int level
    keys = np.zeros((a.shape[0], LEVELS), np.uint64)
    cdef uint64_t[:, ::1] out = keys
    with nogil:
        for i in range(a.shape[0]):
            if find_path(&wording.words, vocabulary, min(a[i], b[i]), max(a[i], b[i]), &path):
                for level in range(LEVELS):
                    word_path(wording, &path, level, &phrase)
                    out[i, level] = phrase.key
    return keys


cdef inline bint is_personal(const Entry *entry) noexcept nogil:
    return entry.kind == THIRD_PERSON and entry.gender != ANY or entry.kind in (FIRST_PERSON, SECOND_PERSON)


cdef bint agree(const Words *words, Vocabulary vocabulary, int a, int b) noexcept nogil:
    cdef const Entry *first = entry_of(vocabulary, words.key[a])
    cdef const Entry *second = entry_of(vocabulary, words.key[b])
    if first.kind == FIRST_PERSON and (words.flags[a] | words.flags[b]) & NUMBER == NUMBER:  # "I" and "we"
        return False
    return first.kind == second.kind and first.gender == second.gender


cdef void count_path(Wording wording, const Path *path, int column, CountTable paths) noexcept nogil:
    cdef uint64_t[LEVELS] keys
    cdef Phrase phrase
    cdef int level, same
    for level in range(LEVELS):
        word_path(wording, path, level, &phrase)
        keys[level], same = phrase.key, 0
        while keys[same] != phrase.key:
            same += 1
        if same == level:  # a short path reads the same at several levels
            count_phrase(paths, &phrase, column)


def count_paths(batch, language, CountTable paths not None):
    """Count, for the paths between a sentence's pronouns, whether their ends agree."""
    cdef Wording wording = Wording(batch)
    cdef const Words *words = &wording.words
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef int[WINDOW] recent
    cdef Path path
    cdef int first = batch.first_own_row, seen = 0, row, i, column
    with nogil:
        for row in range(first, words.size):
            if not is_personal(entry_of(vocabulary, words.key[row])) or among(words.pos[row], NOUNS):
                continue
            for i in range(min(seen, WINDOW)):
                if find_path(words, vocabulary, recent[i], row, &path):
                    column = AGREE if agree(words, vocabulary, recent[i], row) else DISAGREE
                    count_path(wording, &path, column, paths)
            recent[seen % WINDOW] = row
            seen += 1
