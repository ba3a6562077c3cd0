"""Trees for the sentences that are only skimmed: flat, but for the names that a parsed sentence also has.

Such a name gets a copy of its tags and arcs from there. Each word of a person's name counts by itself too.

    parsed     Ada Byron was born in London.
    skimmed    Later, [Miss Byron] left [London] for the London Library.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from fastcoref.languages.vocabulary cimport Vocabulary, as_vocabulary, entry_of

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages import vocabulary, word_class

cdef uint8_t UNTAGGED = pos.X, PROPN = pos.PROPN, PUNCT = pos.PUNCT
cdef uint8_t ROOT = rel.ROOT, DEP = rel.DEP, FLAT = rel.FLAT, TITLE_OF = rel.NMOD_DESC, PERSON = ner.PERSON
cdef uint8_t TITLE = vocabulary.TITLE, CONTENT_TOKEN = vocabulary.CONTENT_TOKEN
cdef uint16_t CAPITAL = flag.CAPITAL, NAME_START = flag.NAME_START
cdef uint16_t FROM_TOKENISER = flag.CAPITAL | flag.NO_SPACE | flag.JOINED | flag.PARAGRAPH
cdef uint8_t DETERMINER = rel.DET
cdef uint64_t OF = key_of("of")
cdef uint64_t MARKS = (
    word_class.OPEN_QUOTE | word_class.CLOSE_QUOTE | word_class.OPEN_BRACKET | word_class.CLOSE_BRACKET
    | word_class.COMMA
)

cdef enum:
    LONGEST_NAME = 6  # words
    NOWHERE = -1


cdef struct Columns:
    const uint64_t* key
    int32_t* head
    uint8_t* pos
    uint8_t* rel
    uint8_t* ner
    uint16_t* flags


cdef struct Name:
    uint64_t key  # of all its words
    int32_t first, head  # rows


cdef struct Names:  # a hash table, in which a slot that an earlier document filled counts as empty
    Name* slots
    uint64_t mask
    int32_t document_start  # a row


cdef inline uint64_t extended(uint64_t key, uint64_t word) noexcept nogil:
    return (key ^ (key >> 29)) * 0x9E3779B97F4A7C15ULL + word


cdef inline bint is_known(const Names* names, const Name* name) noexcept nogil:
    return name.first >= names.document_start


cdef inline Name* slot_of(const Names* names, uint64_t key) noexcept nogil:
    cdef uint64_t at = key & names.mask
    while is_known(names, &names.slots[at]) and names.slots[at].key != key:
        at = (at + 1) & names.mask
    return &names.slots[at]


cdef void learn_name(const Columns* words, Names* names, int32_t first, int32_t stop) noexcept nogil:
    """Unless the words are several phrases, or are known already."""
    cdef int32_t row, head = NOWHERE
    cdef uint64_t key = 0
    for row in range(first, stop):
        key = extended(key, words.key[row])
        if not first <= words.head[row] < stop:
            if head != NOWHERE:
                return
            head = row
    cdef Name* slot = slot_of(names, key)
    if head != NOWHERE and words.pos[head] == PROPN and not is_known(names, slot):
        slot[0] = Name(key, first, head)


cdef inline bint goes_on_with_name(const Columns* words, int32_t row) noexcept nogil:
    if words.ner[row] and words.ner[row - 1]:
        return not words.flags[row] & NAME_START
    return words.pos[row] == PROPN and words.pos[row - 1] == PROPN


cdef void learn_names(
    const Columns* words, Vocabulary listed, Names* names, int32_t start, int32_t end
) noexcept nogil:
    cdef int32_t stop, first = start
    while first < end:
        stop = first + 1
        if words.flags[first] & CAPITAL and (words.pos[first] == PROPN or words.ner[first]):
            while stop < end and goes_on_with_name(words, stop):
                stop += 1
            while not words.flags[stop - 1] & CAPITAL:  # as "'s"
                stop -= 1
            while first + 1 < stop and is_title(words, listed, first):
                first += 1
            if stop - first <= LONGEST_NAME:
                learn_name(words, names, first, stop)
            if stop - first > 1 and (words.ner[first] == PERSON or words.rel[stop - 1] == FLAT):
                learn_name(words, names, first, first + 1)
                learn_name(words, names, stop - 1, stop)
        first = stop


cdef inline bint is_title(const Columns* words, Vocabulary listed, int32_t row) noexcept nogil:
    return words.flags[row] & CAPITAL and entry_of(listed, words.key[row]).kind == TITLE


cdef void flatten(Columns* words, Vocabulary listed, int32_t start, int32_t end) noexcept nogil:
    """Quotation marks keep their tag, since a quotation may go on in a sentence that is read."""
    cdef int32_t row
    for row in range(start, end):
        words.head[row], words.rel[row], words.ner[row] = NOWHERE, ROOT, 0
        words.pos[row] = PUNCT if entry_of(listed, words.key[row]).classes & MARKS else UNTAGGED
        words.flags[row] &= FROM_TOKENISER


cdef void copy_name(
    Columns* words, const Name* name, int32_t start, int32_t first, int32_t stop
) noexcept nogil:
    """With its article, if it has the same one in both places: "the Earth"."""
    cdef int32_t row, source, shift = first - name.first
    for row in range(first, stop):
        source = row - shift
        words.pos[row], words.ner[row] = words.pos[source], words.ner[source]
        words.flags[row] |= words.flags[source] & ~(FROM_TOKENISER | NAME_START)
        if source != name.head:
            words.head[row], words.rel[row] = words.head[source] + shift, words.rel[source]
    if words.ner[first]:
        words.flags[first] |= NAME_START
    row, source = first - 1, name.first - 1
    if row >= start and source >= 0 and words.key[row] == words.key[source]:
        if words.head[source] == name.head and words.rel[source] == DETERMINER:
            words.head[row], words.rel[row], words.pos[row] = name.head + shift, DETERMINER, words.pos[source]


cdef inline bint may_end_name(const Columns* words, int32_t row, int32_t end) noexcept nogil:
    """Not the "Bank" of "Bank Street" or "Bank of England"."""
    cdef int32_t after = row + 1
    after += after < end and words.key[after] == OF
    return words.flags[row] & CAPITAL and not (after < end and words.flags[after] & CAPITAL)


cdef int32_t repeat_name(
    Columns* words, const Names* names, int32_t start, int32_t first, int32_t end
) noexcept nogil:
    """Copies the longest known name that starts at `first`, and returns its end."""
    cdef int32_t stop, found_stop = first
    cdef uint64_t key = 0
    cdef const Name* name
    cdef const Name* found = NULL
    for stop in range(first + 1, min(first + LONGEST_NAME, end) + 1):
        key = extended(key, words.key[stop - 1])
        if may_end_name(words, stop - 1, end):
            name = slot_of(names, key)
            if is_known(names, name):
                found, found_stop = name, stop
    if found != NULL:
        copy_name(words, found, start, first, found_stop)
    return found_stop


cdef void give_titles(Columns* words, int32_t first_title, int32_t first) noexcept nogil:
    cdef int32_t row, head = first
    while words.head[head] != NOWHERE:
        head = words.head[head]
    for row in range(first_title, first):
        words.head[row], words.rel[row], words.pos[row] = head, TITLE_OF, PROPN


cdef void repeat_names(
    Columns* words, Vocabulary listed, const Names* names, int32_t start, int32_t end
) noexcept nogil:
    cdef int32_t first, stop, row = start
    while row < end:
        # The capital of an opening "In" or "When" is no part of a name.
        if not words.flags[row] & CAPITAL or (
            row == start and entry_of(listed, words.key[row]).token != CONTENT_TOKEN
        ):
            row += 1
            continue
        first = row
        while first + 1 < end and is_title(words, listed, first) and words.flags[first + 1] & CAPITAL:
            first += 1
        stop = repeat_name(words, names, start, first, end)
        if stop > first:
            give_titles(words, row, first)
        row = stop
        while row < end and words.flags[row] & CAPITAL:  # the rest of a name that is not known
            row += 1


cdef void join_roots(Columns* words, int32_t start, int32_t end) noexcept nogil:
    """They hang on the last, which is a name only in a heading or the like."""
    cdef int32_t row, root = NOWHERE
    for row in range(end - 1, start - 1, -1):
        if words.head[row] != NOWHERE:
            continue
        if root == NOWHERE:
            root = row
        else:
            words.head[row], words.rel[row] = root, DEP


def sketch_sentences(batch, const uint8_t[::1] is_read, entries):
    """Overwrites the tags, names and trees of the sentences that are not read.

    `entries` is the language's `vocabulary`.
    """
    cdef const uint64_t[::1] key = batch.key
    cdef int32_t[::1] head = batch.head
    cdef uint8_t[::1] tags = batch.pos, labels = batch.rel, classes = batch.ner
    cdef uint16_t[::1] flags = batch.flags
    cdef const int32_t[::1] starts = batch.sentence_starts, documents = batch.document_starts
    cdef Columns words = Columns(&key[0], &head[0], &tags[0], &labels[0], &classes[0], &flags[0])
    cdef Vocabulary listed = as_vocabulary(entries)

    # A name of two words or more makes three entries at most, so a quarter of the slots stay empty.
    longest_document = int(np.diff(batch.sentence_starts[batch.document_starts]).max())
    size = 1 << (2 * longest_document).bit_length()
    cdef int32_t[::1] memory = np.full(size * sizeof(Name) // sizeof(int32_t), NOWHERE, np.int32)
    cdef Names names = Names(<Name*>&memory[0], size - 1, 0)

    cdef int32_t document, sentence
    with nogil:
        for document in range(documents.shape[0] - 1):
            names.document_start = starts[documents[document]]
            for sentence in range(documents[document], documents[document + 1]):
                if is_read[sentence]:
                    learn_names(&words, listed, &names, starts[sentence], starts[sentence + 1])
            for sentence in range(documents[document], documents[document + 1]):
                if not is_read[sentence]:
                    flatten(&words, listed, starts[sentence], starts[sentence + 1])
                    repeat_names(&words, listed, &names, starts[sentence], starts[sentence + 1])
                    join_roots(&words, starts[sentence], starts[sentence + 1])
