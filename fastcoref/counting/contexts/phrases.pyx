"""A piece of a tree as a phrase, such as "went obl to". Its key is `key_of` that text, so it can be read."""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from fastcoref.corpus.keys cimport fc_join, fc_key
from fastcoref.lexicon.records cimport FC_MAX_TEXT
from fastcoref.lexicon.words cimport form_of, words_of
from fastcoref.corpus.tags.sets cimport among, tag_set

import numpy as np

from fastcoref.corpus.tags import rel

# Distinctions that only some parsers make.
_MERGED = {
    rel.EXPL: "nsubj",
    rel.NSUBJ_OUTER: "nsubj",
    rel.OBL_AGENT: "obl",
    rel.OBL_UNMARKED: "obl",
    rel.NMOD_UNMARKED: "nmod",
}
_texts = []  # keeps the bytes that tokens point to

cdef uint64_t MARKERS = tag_set([rel.CASE, rel.MARK])
cdef uint64_t MARKED = tag_set([rel.OBL, rel.OBL_AGENT, rel.NMOD, rel.ADVCL])
cdef uint8_t LIGHT_VERB_NOUN = rel.COMPOUND_LVC


cdef Token token_of(str text) except *:
    cdef bytes data = text.encode()
    _texts.append(data)
    return Token(fc_key(data, len(data)), Text(data, len(data)))


cdef int name_relations(Token *names, str prefix) except -1:
    """Fill an array of RELATIONS tokens."""
    for code, spelling in enumerate(rel.SPELLINGS):
        names[code] = token_of(prefix + _MERGED.get(code, spelling))
    return 0


cdef void add_token(Phrase *phrase, Token token) noexcept nogil:
    phrase.key = fc_join(phrase.key, token.key) if phrase.size else token.key
    phrase.texts[phrase.size] = token.text
    phrase.size += 1


cdef void count_phrase(CountTable table, const Phrase *phrase, int column) noexcept nogil:
    cdef uint8_t[FC_MAX_TEXT] buffer
    cdef size_t length = 0
    cdef int i
    for i in range(phrase.size):
        if length + phrase.texts[i].length >= FC_MAX_TEXT:
            return
        memcpy(&buffer[length], phrase.texts[i].start, phrase.texts[i].length)
        length += phrase.texts[i].length + 1
        buffer[length - 1] = c" "
    table.add(phrase.key, column, 1, buffer, length)


cdef class Wording:
    """The words that stand for a batch's nodes and edges."""

    def __cinit__(self, batch):
        self.batch = batch
        self.words = words_of(batch)
        self.marker = np.full(len(batch) + 1, -1, np.int32)  # the first preposition or subordinator
        self.content = np.arange(len(batch), dtype=np.int32)  # itself, or for a light verb its noun
        cdef int row, head, marks, spare = self.words.size
        with nogil:
            for row in range(self.words.size - 1, -1, -1):
                head = self.words.head[row]
                marks = (head >= 0) & among(self.words.rel[row], MARKERS)
                self.marker[spare + (head - spare) * marks] = row  # a branch would often be mispredicted
                if self.words.rel[row] == LIGHT_VERB_NOUN and head >= 0:
                    self.content[head] = row

    cdef void add_word(self, Phrase *phrase, int row) noexcept nogil:
        row = self.content[row]
        add_token(phrase, Token(self.words.key[row], form_of(&self.words, row)))

    cdef void add_edge(self, Phrase *phrase, int row, const Token *names) noexcept nogil:
        """The relation that `row` hangs by, with its preposition."""
        add_token(phrase, names[self.words.rel[row]])
        if self.marker[row] >= 0 and among(self.words.rel[row], MARKED):
            self.add_word(phrase, self.marker[row])
