"""What the rules of rewriting work with: a batch's words, lists of words, and room for new strings."""

from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, strlen

from fastcoref.corpus.tags cimport flag
from fastcoref.writers.buffers cimport address
from fastcoref.writers.rewriting.records cimport Label, Resolved, Summary, exchanged
from fastcoref.writers.rewriting.text cimport (
    character_at, count_of, is_alphanumeric, no_text, to_capital, to_small,
)

import numpy as np

from fastcoref.analysis.records import WORD
from fastcoref.corpus.keys import key_of
from fastcoref.resolver.entities.cast import SUMMARY
from fastcoref.resolver.entities.written import RESOLVED
from fastcoref.resolver.mentions.labels import LABEL


cdef extern from "Python.h":
    Py_UCS4 *PyUnicode_AsUCS4(object text, Py_UCS4 *out, Py_ssize_t room, int with_null) except NULL
    object PyUnicode_FromKindAndData(int kind, const void *data, Py_ssize_t size)
    int PyUnicode_4BYTE_KIND

cdef extern from "words/key.h" nogil:
    size_t fc_decode(const uint8_t *text, size_t length, uint32_t *code)

cdef enum:
    LONGEST_TEXT = 256  # characters; a new string is cut there, by when it is too long for a name anyway
    CHUNK = 8192  # characters that are allocated at once
    LATELY = 4000  # characters that are searched for marks; a lead-in holds about as many
    TELLING_MARKS = 3

cdef object INT32 = np.dtype(np.int32), INT64 = np.dtype(np.int64)
cdef object UINT8 = np.dtype(np.uint8), UINT32 = np.dtype(np.uint32)

# These fail if records.pxd no longer mirrors the resolver's records.
cdef const Resolved[::1] _resolved = np.zeros(1, RESOLVED)
cdef const Label[::1] _label = np.zeros(1, LABEL)
cdef const Summary[::1] _summary = np.zeros(1, SUMMARY)


cdef str as_str(Text text):
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, text.characters, text.size) if text.size else ""


cdef void *zeros_in(list buffers, size_t size) except NULL:
    """Memory that lasts as long as the list."""
    buffers.append(bytearray(size + 1))
    return PyByteArray_AS_STRING(buffers[len(buffers) - 1])


cdef Text stored_in(list buffers, str text) except *:
    cdef Py_UCS4 *characters = <Py_UCS4 *>zeros_in(buffers, len(text) * sizeof(Py_UCS4))
    return Text(PyUnicode_AsUCS4(text, characters, len(text), False), len(text))


cdef class WordList:
    """A set of forms, or a mapping from forms to strings, as a hash table of their keys."""

    def __init__(self, forms):
        cdef size_t slot, slots = 4 << len(forms).bit_length()
        self.buffers, self.mask = [], slots - 1
        self.keys = <uint64_t *>zeros_in(self.buffers, slots * sizeof(uint64_t))
        self.values = <Text *>zeros_in(self.buffers, slots * sizeof(Text))
        for form in forms:
            slot = self.slot_of(key_of(form))
            self.keys[slot] = key_of(form)
            if isinstance(forms, dict):
                self.values[slot] = stored_in(self.buffers, forms[form])

    cdef size_t slot_of(self, uint64_t key) noexcept nogil:
        """The key's own, or else an empty one."""
        cdef size_t slot = key & self.mask
        while self.keys[slot] and self.keys[slot] != key:
            slot = (slot + 1) & self.mask
        return slot

    cdef bint has(self, const Word *word) noexcept nogil:
        return self.keys[self.slot_of(word.key)] != 0

    cdef Text value_of(self, const Word *word) noexcept nogil:
        """Empty for a word that is not listed."""
        return self.values[self.slot_of(word.key)]


cdef bint is_clean(Text text) noexcept nogil:
    """False for what markup, a line break or a ligature would leave in a phrase, and for no text."""
    cdef Py_ssize_t at
    cdef Py_UCS4 character
    for at in range(text.size):
        character = text.characters[at]
        if character == " ":
            if character_at(text, at + 1) == " ":
                return False
        elif character not in ".'’-" and (not is_alphanumeric(character) or character in "ﬀﬁﬂﬃﬄﬅﬆ"):
            return False
    return text.size > 0


cdef class Words:
    """A batch's WORD records and its running text. Row -1 is no word, and has blank fields.

    The strings that its methods make last as long as it does. If memory runs out they are empty, and
    `is_out_of_memory` says so.
    """

    def __init__(self, analysis, layout):
        batch = analysis.batch
        self.analysis, self.layout, self.buffers = analysis, layout, []
        self.count, self.documents = len(batch), len(batch.document_starts) - 1
        self.text, self.has_curly_marks = self.stored(layout.text), "’" in layout.text or "”" in layout.text
        self.records = <Word *>address(analysis.words, WORD)
        self.start, self.end = <int64_t *>address(layout.start, INT64), <int64_t *>address(layout.end, INT64)
        self.data = <uint8_t *>address(batch.data, UINT8)
        self.form_start = <uint32_t *>address(batch.form_start, UINT32)
        self.form_end = <uint32_t *>address(batch.form_end, UINT32)
        self.sentence_starts = <int32_t *>address(batch.sentence_starts, INT32)
        self.document_starts = <int32_t *>address(batch.document_starts, INT32)

    def __dealloc__(self):
        cdef void **earlier
        while self.chunk:
            earlier = <void **>self.chunk[0]
            free(self.chunk)
            self.chunk = earlier

    def clean_phrase(self, int first, int last):
        """`phrase`, for Python."""
        if not 0 <= first <= last < self.count:
            raise IndexError(f"the batch has no rows {first} to {last}")
        return as_str(self.phrase(first, last, NULL))

    # Memory

    cdef void *zeros(self, size_t size) except NULL:
        return zeros_in(self.buffers, size)

    cdef Text stored(self, str text) except *:
        return stored_in(self.buffers, text)

    cdef Py_UCS4 *room(self, Py_ssize_t size) noexcept nogil:
        """For a new string; NULL if there is none. Each chunk opens with a pointer to the one before."""
        cdef void **chunk
        if size >= self.free_size:
            chunk = <void **>malloc(sizeof(void *) + CHUNK * sizeof(Py_UCS4))
            if not chunk:
                self.is_out_of_memory = True
                return NULL
            chunk[0] = self.chunk
            self.chunk, self.free_start, self.free_size = chunk, <Py_UCS4 *>(chunk + 1), CHUNK
        self.free_start += size
        self.free_size -= size
        return self.free_start - size

    # The tree

    cdef const Word *at(self, int row) noexcept nogil:
        return &self.records[row if 0 <= row < self.count else self.count]

    cdef int beside(self, int row, int offset) noexcept nogil:
        """The row that is so far from another in its sentence, or -1."""
        if row < 0 or not 0 <= row + offset < self.count:
            return -1
        return row + offset if self.at(row + offset).sentence == self.at(row).sentence else -1

    cdef const Word *near(self, int row, int offset) noexcept nogil:
        return self.at(self.beside(row, offset))

    cdef int next_child(self, int row, int after, int reach) noexcept nogil:
        """A word's first dependent that comes after the row `after` and is within reach of it; else -1."""
        cdef int other
        for other in range(max(after + 1, row - reach, 0), min(row + reach + 1, self.count)):
            if self.records[other].head == row:
                return other
        return -1

    cdef int number(self, int row) noexcept nogil:
        return self.at(row).flags & (flag.SINGULAR | flag.PLURAL)

    cdef int document_of(self, int row) noexcept nogil:
        cdef int middle, low = 0, high = self.documents
        while high - low > 1:
            middle = (low + high) // 2
            if self.document_starts[middle] <= self.at(row).sentence:
                low = middle
            else:
                high = middle
        return low

    cdef bint touches_next(self, int row) noexcept nogil:
        if self.beside(row, 1) < 0:
            return False
        return self.end[row] >= self.start[row + 1] or self.at(row).flags & flag.NO_SPACE != 0

    cdef bint is_bound(self, int first, int last) noexcept nogil:
        """Whether these words open with a clitic, or are followed by one."""
        return (self.at(first).flags | self.at(last + 1).flags) & flag.JOINED != 0

    cdef bint is_half(self, int first, int last) noexcept nogil:
        """Whether a mark joins these words to another name, as in "Hale–Bopp" and "Minneapolis/St. Paul"."""
        return joins_name(self, self.beside(first, -1), -1) or joins_name(self, self.beside(last, 1), 1)

    # The text

    cdef Text written(self, int first, int last) noexcept nogil:
        return Text(self.text.characters + self.start[first], max(self.end[last] - self.start[first], 0))

    cdef Text form(self, int row) noexcept nogil:
        """The word's clean spelling: "The" for `<b>T</b>he`, and "AT&T" for `AT&amp;T`."""
        if not 0 <= row < self.count:
            return no_text()
        if self.is_bound(row, row) or is_clean(self.written(row, row)):
            return self.written(row, row)
        return self.decoded(self.data + self.form_start[row], self.form_end[row] - self.form_start[row])

    cdef Text phrase(self, int first, int last, const Exchanges *instead) noexcept nogil:
        """The words on one line, without the markup between them and with those in `instead` exchanged."""
        cdef Text word, text = no_text()
        cdef int row
        if not (instead and instead.count) and is_clean(self.written(first, last)):
            return self.written(first, last)
        for row in range(first, last + 1):
            if row > first and self.end[row - 1] < self.start[row]:
                if count_of(text, "`") % 2:  # code keeps its own spacing
                    word = Text(self.text.characters + self.end[row - 1], self.start[row] - self.end[row - 1])
                    text = self.joined(text, word)
                elif not self.at(row - 1).flags & flag.NO_SPACE:
                    text = self.suffixed(text, " ")
            word = exchanged(instead, row)
            text = self.joined(text, word if word.size else self.form(row))
        return text

    cdef Py_UCS4 apostrophe(self, int row) noexcept nogil:
        """The curly one if the last few closing marks, up to the end of this sentence, are mostly curly."""
        if not self.has_curly_marks:
            return "'"
        cdef int opening = self.sentence_starts[self.document_starts[self.document_of(row)]]
        cdef int closing = min(self.sentence_starts[self.at(row).sentence + 1] - 1, row + 4 * REACH)
        cdef int64_t at, start = max(self.start[row] - LATELY, self.start[opening])
        cdef int curly = 0, straight = 0
        for at in reversed(range(start, self.end[closing])):
            if self.text.characters[at] in "’”":
                curly += 1
            elif self.text.characters[at] == "'":
                straight += 1
            if curly + straight == TELLING_MARKS:
                break
        if curly > straight:
            return "’"
        return "'"

    # New strings

    cdef Text decoded(self, const uint8_t *data, Py_ssize_t size) noexcept nogil:
        """From UTF-8, with U+FFFD for a stray byte."""
        cdef Py_UCS4 *out = self.room(min(size, LONGEST_TEXT))
        cdef Py_ssize_t step, at = 0, count = 0
        cdef uint32_t code = 0
        while out and at < size and count < LONGEST_TEXT:
            step = fc_decode(data + at, size - at, &code)
            out[count] = code if step else 0xFFFD
            at, count = at + max(step, 1), count + 1
        return Text(out, count)

    cdef Text ascii(self, const char *text) noexcept nogil:
        return self.decoded(<const uint8_t *>text, strlen(text))

    cdef Text joined(self, Text one, Text other) noexcept nogil:
        if not one.size or not other.size:
            return one if one.size else other
        one.size = min(one.size, LONGEST_TEXT)
        other.size = min(other.size, LONGEST_TEXT - one.size)
        cdef Py_UCS4 *out = self.room(one.size + other.size)
        if not out:
            return no_text()
        memcpy(out, one.characters, one.size * sizeof(Py_UCS4))
        memcpy(out + one.size, other.characters, other.size * sizeof(Py_UCS4))
        return Text(out, one.size + other.size)

    cdef Text prefixed(self, const char *prefix, Text text) noexcept nogil:
        return self.joined(self.ascii(prefix), text)

    cdef Text suffixed(self, Text text, const char *suffix) noexcept nogil:
        return self.joined(text, self.ascii(suffix))

    cdef Text with_first(self, Py_UCS4 character, Text rest) noexcept nogil:
        cdef Py_UCS4 *out = self.room(1)
        if not out:
            return no_text()
        out[0] = character
        return self.joined(Text(out, 1), rest)

    cdef Text lower_case(self, Text text) noexcept nogil:
        cdef Py_ssize_t at, size = min(text.size, LONGEST_TEXT)
        cdef Py_UCS4 *out = self.room(size)
        if not out:
            return no_text()
        for at in range(size):
            out[at] = to_small(text.characters[at])
        return Text(out, size)

    cdef Text upper_case(self, Text text) noexcept nogil:
        cdef Py_ssize_t at, count = 0, size = min(text.size, LONGEST_TEXT)
        cdef Py_UCS4 *out = self.room(2 * size)
        if not out:
            return no_text()
        for at in range(size):
            out[count] = to_capital(text.characters[at])
            count += 1
            if text.characters[at] == "ß":  # its capital is two letters
                out[count - 1] = out[count] = "S"
                count += 1
        return Text(out, count)


cdef bint joins_name(Words words, int mark, int side) noexcept nogil:
    if mark <= 0 or not (words.touches_next(mark - 1) and words.touches_next(mark)):
        return False
    cdef Text form = words.form(mark)
    return form.size == 1 and form.characters[0] in "-–/" and words.at(mark + side).flags & flag.CAPITAL != 0
