"""What the native passes over a Batch share: its columns, and the closed classes of its language."""

from libc.stdlib cimport calloc, free

import functools

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, REFLEXIVE

_SELF = ("self", "selves")


cdef Words words_of(batch) except *:
    """The pointers are good for as long as the batch lives."""
    cdef const uint8_t[::1] data = batch.data, pos = batch.pos, rel = batch.rel, ner = batch.ner
    cdef const uint64_t[::1] key = batch.key
    cdef const int32_t[::1] head = batch.head
    cdef const uint16_t[::1] flags = batch.flags
    cdef const uint32_t[::1] start = batch.form_start, end = batch.form_end
    return Words(
        len(batch), &data[0], &key[0], &head[0], &pos[0], &rel[0], &ner[0], &flags[0], &start[0], &end[0]
    )


cdef uint64_t tag_set(tags) except? 0:
    """Parts of speech or relations as the bits of a word, for `among`."""
    return sum([1 << tag for tag in tags])


def checked_rows(batch, rows):
    """`rows` as an array that native code may index the batch with."""
    rows = np.ascontiguousarray(rows, np.int32)
    if rows.size and not 0 <= rows.min() <= rows.max() < len(batch):
        raise IndexError("a row is not in the batch")
    return rows


cdef class Vocabulary:
    """A language's pronouns and titles, by key."""

    def __cinit__(self, language):
        classes = language.classes
        entries = {form: (COLLECTIVE, ANY, 0) for form in classes.get(word_class.COLLECTIVE, ())}
        entries |= {form: (TITLE, ANY, 0) for form in classes.get(word_class.TITLE, ())}
        entries |= {form: (TITLE, gender, 0) for form, gender in language.titles.items()}
        entries |= {form: (DEMONSTRATIVE, ANY, 0) for form in classes.get(word_class.DEMONSTRATIVE, ())}
        for kind, forms in (FIRST_PERSON, language.first_person), (SECOND_PERSON, language.second_person):
            entries |= {form: (kind, ANY, REFLEXIVE if form.endswith(_SELF) else 0) for form in forms}
        entries |= {form: (PRONOUN, word.gender, word.case) for form, word in language.pronouns.items()}
        # Nearly every word that is looked up is absent, and in a table this empty one probe says so.
        self.mask = (16 << len(entries).bit_length()) - 1
        self.entries = <Entry *> calloc(self.mask + 1, sizeof(Entry))
        if self.entries == NULL:
            raise MemoryError
        for form, (kind, gender, case) in entries.items():
            key = key_of(form)
            (<Entry *> entry_of(self, key))[0] = Entry(key, kind, gender, case)

    def __dealloc__(self):
        free(self.entries)


@functools.cache
def vocabulary_of(language):
    return Vocabulary(language)
