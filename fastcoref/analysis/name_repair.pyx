"""Mends the trees of names that a parser has torn apart, in a language whose capitals mark names.

    I think Miss Thorpe has left       Miss and Thorpe are two subjects of "left"
                                       Thorpe becomes part of Miss
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastcoref.corpus.tags.sets cimport among
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, as_vocabulary, entry_of

from dataclasses import replace

from fastcoref.analysis import relations
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages import language, vocabulary, word_class

cdef uint8_t PROPN = pos.PROPN, ADJ = pos.ADJ, FLAT = rel.FLAT, DEP = rel.DEP, NMOD_DESC = rel.NMOD_DESC
cdef uint8_t GROUP = ner.GROUP, TITLE = vocabulary.TITLE, ANY = language.ANY
cdef uint16_t CAPITAL = flag.CAPITAL
cdef uint32_t SEXES = word_class.MALE | word_class.FEMALE
cdef uint64_t NOUNS = relations.bits(pos.NOUN, pos.PROPN), SUBJECTS = relations.SUBJECTS
cdef uint64_t MAY_BE_NAME = relations.bits(pos.NOUN, pos.PROPN, pos.ADJ, pos.X, pos.VERB, pos.INTJ)
cdef uint64_t NAME_PARTS = relations.bits(rel.FLAT, rel.COMPOUND, rel.NMOD_DESC, rel.AMOD)
cdef uint64_t NAME_HOLDERS = relations.bits(pos.NOUN, pos.PROPN, pos.X, pos.NUM, pos.SYM)

cdef enum:
    MOST_STEPS = 12  # up a tree


cdef struct Tree:
    const uint64_t* key
    const uint16_t* flags
    const uint8_t* ner
    int32_t* head
    uint8_t* pos
    uint8_t* rel


cdef inline bint may_be_above(const Tree* tree, int32_t upper, int32_t row) noexcept nogil:
    for _ in range(MOST_STEPS):
        row = tree.head[row]
        if row < 0 or row == upper:
            return row == upper
    return True


cdef inline void join_pair(Tree* tree, Vocabulary listed, int32_t first) noexcept nogil:
    """Of two words with capitals, side by side."""
    cdef int32_t second = first + 1
    cdef const Entry* entry = entry_of(listed, tree.key[first])
    cdef bint is_title = (entry.kind == TITLE or entry.classes & SEXES) and among(tree.pos[first], NOUNS)
    cdef bint is_mister = entry.kind == TITLE and entry.gender != ANY and tree.pos[first] == PROPN
    if is_mister and among(tree.pos[second], MAY_BE_NAME):  # "Mr. Eager"
        tree.pos[second] = PROPN
    if tree.pos[second] != PROPN or among(tree.rel[first], NAME_PARTS) or tree.rel[second] == FLAT:
        return
    if is_title and tree.head[first] == second:
        tree.rel[first] = NMOD_DESC
        return
    cdef bint are_twins = tree.head[first] == tree.head[second] and tree.rel[first] == tree.rel[second]
    cdef bint is_one_class = tree.ner[first] == tree.ner[second] or not (tree.ner[first] and tree.ner[second])
    if is_title or (tree.pos[first] == PROPN and are_twins and is_one_class):
        if not may_be_above(tree, second, first):
            tree.head[second], tree.rel[second], tree.pos[first] = first, FLAT, PROPN


cdef inline void mend_word(Tree* tree, int32_t row, int32_t start) noexcept nogil:
    """Of one word with a capital, which does not open its sentence."""
    cdef int32_t head = tree.head[row]
    if tree.pos[row] == ADJ and among(tree.rel[row], SUBJECTS) and tree.ner[row] != GROUP:  # "the General"
        tree.pos[row] = PROPN
    elif tree.pos[row] == PROPN and tree.rel[row] == FLAT and head >= start:  # "and so will Freddy"
        if not among(tree.pos[head], NAME_HOLDERS) and not tree.flags[head] & CAPITAL:
            if tree.pos[row - 1] == PROPN and tree.head[row - 1] == head:
                tree.head[row] = row - 1
            else:
                tree.rel[row] = DEP


def with_mended_names(batch, table):
    """A copy of the batch. `table` is the language's `vocabulary`."""
    batch = replace(batch, head=batch.head.copy(), pos=batch.pos.copy(), rel=batch.rel.copy())
    if not len(batch):
        return batch
    cdef const uint64_t[::1] key = batch.key
    cdef const uint16_t[::1] flags = batch.flags
    cdef const uint8_t[::1] classes = batch.ner
    cdef const int32_t[::1] starts = batch.sentence_starts
    cdef int32_t[::1] heads = batch.head
    cdef uint8_t[::1] tags = batch.pos, labels = batch.rel
    cdef Tree tree = Tree(&key[0], &flags[0], &classes[0], &heads[0], &tags[0], &labels[0])
    cdef Vocabulary listed = as_vocabulary(table)
    cdef int32_t sentence, row
    with nogil:
        for sentence in range(starts.shape[0] - 1):
            for row in range(starts[sentence] + 1, starts[sentence + 1]):
                if flags[row] & CAPITAL:
                    if flags[row - 1] & CAPITAL:
                        join_pair(&tree, listed, row - 1)
                    mend_word(&tree, row, starts[sentence])
    return batch
