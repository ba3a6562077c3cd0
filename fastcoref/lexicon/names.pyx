"""The text under which a noun is counted and looked up.

A common noun is its form. A name is its words without its titles, whichever word the tree makes its head:

    Mr. <-nmod:desc- John -flat-> Smith         UD
    Mr. -flat-> John, Smith                     older UD
    Mr., John <-compound- Smith                 spaCy

are all "john smith", which backs off to the given name "john" and the last word "smith".
"""

from libc.stdint cimport int32_t, uint16_t, uint64_t
from libc.string cimport memchr, memcpy

from fastcoref.corpus.keys cimport fc_join, fc_key
from fastcoref.lexicon.records cimport FC_MAX_TEXT
from fastcoref.lexicon.words cimport form_of, vocabulary_of, words_of
from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, entry_of

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages import language as grammar
from fastcoref.languages import vocabulary as kinds
from fastcoref.lexicon.words import checked_rows

cdef enum:
    REACH = 8  # words of a name on either side of its head

cdef uint8_t PROPN = pos.PROPN, PUNCT = pos.PUNCT, ORG = ner.ORG, ANY = grammar.ANY
cdef uint8_t TITLE = kinds.TITLE, COLLECTIVE = kinds.COLLECTIVE
cdef uint16_t PLURAL = flag.PLURAL
cdef uint8_t FLAT = rel.FLAT, COMPOUND = rel.COMPOUND
cdef uint64_t JOINING = tag_set([rel.FLAT, rel.COMPOUND, rel.NMOD_DESC])
# UD hangs "Jr." and "Inc." on a name as it does titles; some Persian trees make a surname a genitive.
cdef uint64_t TRAILING = tag_set([rel.NMOD_DESC, rel.NMOD])
cdef uint64_t HYPHEN = key_of("-"), NO_TEXT = key_of("")


cdef int name_head(const Words *words, int row) noexcept nogil:
    """The head of the name that `row` is a word of."""
    for _ in range(REACH):
        if not among(words.rel[row], JOINING) or words.head[row] < 0 or words.pos[words.head[row]] != PROPN:
            break
        row = words.head[row]
    return row


cdef bint in_name(const Words *words, int row, int head) noexcept nogil:
    if not 0 <= row < words.size or words.pos[row] == PUNCT:
        return False
    for _ in range(REACH):
        if not (words.rel[row] == FLAT or words.pos[row] == PROPN and in_compound(words, row)):
            break
        row = words.head[row]
        if row == head or row < 0:
            return row == head
    return False


cdef inline bint in_compound(const Words *words, int row) noexcept nogil:
    return words.rel[row] == COMPOUND or among(words.rel[row], TRAILING) and row > words.head[row]


cdef int name_edge(const Words *words, int head, int step) noexcept nogil:
    cdef int edge = head, row
    for _ in range(REACH):
        row = edge + step
        if 0 <= row < words.size and words.key[row] == HYPHEN:
            row += step
        if not in_name(words, row, head):
            break
        edge = row
    return edge


cdef int after_titles(const Words *words, Vocabulary vocabulary, int first, int last) noexcept nogil:
    """What stands before a title is a title too: "Prime Minister Blair"."""
    cdef const Entry *entry
    cdef int row
    cdef bint organisation = (  # "General Motors", "Justice Department"
        words.ner[last] == ORG or words.flags[last] & PLURAL
        or entry_of(vocabulary, words.key[last]).kind == COLLECTIVE
    )
    for row in range(last - 1, first - 1, -1):
        entry = entry_of(vocabulary, words.key[row])
        if entry.kind == TITLE and words.key[row + 1] != HYPHEN and (entry.gender != ANY or not organisation):
            return row + 1
    return first


cdef inline (int, int) noun_span(const Words *words, Vocabulary vocabulary, int head) noexcept nogil:
    """The first and last rows of the noun or name that `head` heads."""
    cdef int first = head, last = head
    if words.pos[head] == PROPN or entry_of(vocabulary, words.key[head]).kind == TITLE:
        first, last = name_edge(words, head, -1), name_edge(words, head, 1)
        first = after_titles(words, vocabulary, first, last)
    return first, last


cdef Text noun_text(const Words *words, Vocabulary vocabulary, int head, uint8_t *buffer) noexcept nogil:
    """The text of the noun or name that `head` heads. It may lie in `buffer`, of FC_MAX_TEXT bytes."""
    cdef int first, last, row
    first, last = noun_span(words, vocabulary, head)
    if first == last:
        return form_of(words, last)
    cdef Text form
    cdef size_t length = 0
    for row in range(first, last + 1):
        form = form_of(words, row)
        if length + 1 + form.length > FC_MAX_TEXT:
            return form_of(words, head)
        if row > first and words.key[row] != HYPHEN and words.key[row - 1] != HYPHEN:
            buffer[length] = c" "
            length += 1
        memcpy(buffer + length, form.start, form.length)
        length += form.length
    return Text(buffer, length)


cdef Text trimmed(Text text) noexcept nogil:
    while text.length and text.start[0] == c" ":
        text = Text(text.start + 1, text.length - 1)
    while text.length and text.start[text.length - 1] == c" ":
        text.length -= 1
    return text


cdef Text given_name(Text name) noexcept nogil:
    """The first of several words; empty where there is only one."""
    cdef size_t length
    name = trimmed(name)
    for length in range(name.length):
        if name.start[length] == c" ":
            return Text(name.start, length)
    return Text(name.start, 0)


cdef Text last_word(Text name) noexcept nogil:
    name = trimmed(name)
    cdef size_t start = name.length
    while start and name.start[start - 1] != c" ":
        start -= 1
    return Text(name.start + start, name.length - start)


cdef void put_keys(Text name, uint64_t *out) noexcept nogil:
    cdef Text given = given_name(name), last
    out[0] = fc_key(name.start, name.length)
    if given.length:
        last = last_word(name)
        out[1], out[2] = fc_key(given.start, given.length), fc_key(last.start, last.length)


cdef bint join_word_keys(const Words *words, int first, int last, uint64_t *out) noexcept nogil:
    """`put_keys` with no hashing. False where the words' own keys would not give the same."""
    cdef uint64_t whole = 0
    cdef size_t length = 0
    cdef Text form
    cdef int row
    for row in range(first, last + 1):
        form = form_of(words, row)
        length += form.length + 1
        if words.key[row] == HYPHEN or words.key[row] == NO_TEXT or memchr(form.start, c" ", form.length):
            return False
        whole = fc_join(whole, words.key[row]) if whole else words.key[row]
    if length > FC_MAX_TEXT:
        return False
    out[0] = whole
    if first < last:
        out[1], out[2] = words.key[first], words.key[last]
    return True


def name_keys(batch, rows, language):
    """For each head row, the keys of the whole noun, its given name and its last word (0 for one word)."""
    cdef const int32_t[::1] heads = checked_rows(batch, rows)
    cdef Words words = words_of(batch)
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef uint8_t[FC_MAX_TEXT] buffer
    cdef int first, last
    cdef Py_ssize_t i
    keys = np.zeros((heads.shape[0], 3), np.uint64)
    cdef uint64_t[:, ::1] out = keys
    with nogil:
        for i in range(heads.shape[0]):
            first, last = noun_span(&words, vocabulary, heads[i])
            if not join_word_keys(&words, first, last, &out[i, 0]):
                put_keys(noun_text(&words, vocabulary, heads[i], buffer), &out[i, 0])
    return keys


def text_keys(nouns):
    """`name_keys` for strings."""
    cdef bytes text
    cdef Py_ssize_t i
    keys = np.zeros((len(nouns), 3), np.uint64)
    cdef uint64_t[:, ::1] out = keys
    for i, noun in enumerate(nouns):
        text = noun.encode(errors="surrogatepass")
        put_keys(Text(text, len(text)), &out[i, 0])
    return keys


def noun_texts(batch, rows, language):
    """For each head row, the noun as it is written."""
    cdef Words words = words_of(batch)
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef uint8_t[FC_MAX_TEXT] buffer
    cdef Text text
    texts = []
    for head in checked_rows(batch, rows).tolist():
        text = noun_text(&words, vocabulary, head, buffer)
        texts.append((<const char *> text.start)[: text.length].decode("utf-8", "replace"))
    return texts
