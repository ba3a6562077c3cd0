# distutils: sources = csrc/words/schemes.c csrc/words/tags.c
"""The parser's reading of tags and labels (csrc/words/tags.h, csrc/words/schemes.h), for words that come from no file."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

import threading

from fastcoref.errors import InputError


cdef extern from "words/schemes.h" nogil:
    enum: FC_MAX_WORDS, OLD_NEG
    ctypedef struct fc_text:
        const uint8_t *start
        const uint8_t *end
    ctypedef struct fc_tags:
        uint16_t flags
        uint8_t pos
    ctypedef struct fc_tree:
        int32_t count
        uint16_t signs
        int32_t *head
        uint64_t *key
        uint16_t *flags
        uint8_t *rel
        uint8_t *pos
        uint8_t *ner
    fc_tags fc_read_tags(fc_text upos, fc_text xpos, fc_text feats)
    uint16_t fc_read_label(fc_text deprel)
    uint8_t fc_read_name_class(fc_text label)
    void fc_init_tree(fc_tree *tree)
    int32_t fc_find_cycle(fc_tree *tree)
    void fc_to_ud(fc_tree *tree)
    void fc_store_arcs(const fc_tree *tree, int32_t row, int32_t *head, uint8_t *rel)


cdef fc_text text_of(bytes data):
    cdef const uint8_t *start = data
    return fc_text(start, start + len(data))


def read_tags(str upos, str xpos, str feats):
    """A word's `pos`, and the `flags` that its tags give."""
    texts = upos.encode(), xpos.encode(), feats.encode()
    cdef fc_tags tags = fc_read_tags(text_of(texts[0]), text_of(texts[1]), text_of(texts[2]))
    return tags.pos, tags.flags


def label_of(str deprel):
    """A 16-bit code for `to_ud`. It is not yet a `rel`: it also says which schemes have the label."""
    data = deprel.encode()
    return fc_read_label(text_of(data))


def name_class(str label):
    """The `ner` of a label such as "GPE"."""
    data = label.encode()
    return fc_read_name_class(text_of(data))


cdef class SentenceTree:
    cdef fc_tree *tree

    def __cinit__(self):
        self.tree = <fc_tree *>calloc(1, sizeof(fc_tree))
        if not self.tree:
            raise MemoryError
        fc_init_tree(self.tree)

    def __dealloc__(self):
        free(self.tree)


cdef object per_thread = threading.local()


def to_ud(batch, const uint16_t[::1] labels):
    """Fill `batch.rel` from each word's `label_of`, and rewrite `batch.head`, as the CoNLL-U parser would."""
    if not hasattr(per_thread, "sentence"):
        per_thread.sentence = SentenceTree()
    cdef fc_tree *tree = (<SentenceTree>per_thread.sentence).tree
    cdef const int32_t[::1] starts = batch.sentence_starts
    cdef const uint64_t[::1] key = batch.key
    cdef const uint16_t[::1] flags = batch.flags
    cdef const uint8_t[::1] pos = batch.pos, ner = batch.ner
    cdef int32_t[::1] head = batch.head
    cdef uint8_t[::1] rel = batch.rel
    cdef int32_t sentence, first, row, word
    if len(labels) != len(batch):
        raise ValueError("there must be a label for each word")
    for sentence in range(len(starts) - 1):
        first = starts[sentence]
        tree.count = starts[sentence + 1] - first
        tree.signs = 0
        if tree.count > FC_MAX_WORDS:
            raise InputError(batch.place.source, f"a sentence is over the limit of {FC_MAX_WORDS:,} words")
        for word in range(1, tree.count + 1):
            row = first + word - 1
            if head[row] != -1 and not first <= head[row] < first + tree.count:
                raise InputError(batch.place.source, f"the head of word {row + 1} is outside its sentence")
            tree.head[word] = 0 if head[row] < 0 else head[row] - first + 1
            tree.rel[word] = min(labels[row] & 0xFF, OLD_NEG)
            tree.signs |= labels[row]
            tree.key[word], tree.flags[word] = key[row], flags[row]
            tree.pos[word], tree.ner[word] = pos[row], ner[row]
        if fc_find_cycle(tree):
            raise InputError(batch.place.source, f"the heads of sentence {sentence + 1} form a cycle")
        fc_to_ud(tree)
        fc_store_arcs(tree, first, &head[first], &rel[first])
