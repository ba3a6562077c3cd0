"""The loop that prints raw text's words as CoNLL-U, without the GIL. `printer.py` says what goes where."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcmp, memcpy, strlen

import numpy as np

from fastcoref.corpus.conllu.spacing import escape
from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.spelling import on_one_line


cdef extern from "words/key.h" nogil:
    size_t fc_decode(const uint8_t *data, size_t size, uint32_t *code)

cdef extern from "Python.h" nogil:
    bint is_space "Py_UNICODE_ISSPACE" (Py_UCS4 code)


cdef uint16_t NO_SPACE = flag.NO_SPACE, PARAGRAPH = flag.PARAGRAPH, JOINED = flag.JOINED

# What `escape` makes of each ASCII character: a length, and then so many bytes.
cdef char ESCAPED[128][8]


cdef tabulate_escapes():
    cdef bytes escaped
    for code in range(128):
        escaped = escape(chr(code)).encode()
        ESCAPED[code][0] = len(escaped)
        memcpy(&ESCAPED[code][1], <const char *>escaped, len(escaped))


tabulate_escapes()


@cython.final
cdef class Strings:
    """A list of strings that can be read without the GIL."""

    cdef bytes joined
    cdef const char *data
    cdef const int64_t[::1] bounds

    def __init__(self, strings):
        encoded = [string.encode() for string in strings]
        self.joined = b"".join(encoded)
        self.data = self.joined
        self.bounds = np.cumsum([0, *map(len, encoded)], dtype=np.int64)

    def __len__(self):
        return len(self.bounds) - 1


@cython.final
cdef class Column:
    """A string for each row, sentence or document: `strings[choices[at]]`, or with no choices `strings[at]`."""

    cdef Strings strings
    cdef const int64_t[::1] choices

    def __init__(self, Strings strings not None, choices=None):
        chosen = np.arange(len(strings)) if choices is None else np.asarray(choices)
        if len(chosen) and not 0 <= chosen.min() <= chosen.max() < len(strings):
            raise ValueError("a choice is not among the strings")
        self.strings, self.choices = strings, chosen.astype(np.int64)

    cdef inline size_t length(self, Py_ssize_t at) noexcept nogil:
        return self.strings.bounds[self.choices[at] + 1] - self.strings.bounds[self.choices[at]]


@cython.final
cdef class Printer:
    """Prints one batch, and notes where each sentence and each word's form come to stand."""

    cdef uint8_t *out
    cdef size_t size, capacity
    cdef size_t misc_start  # of the line that is being printed

    cdef const uint8_t[::1] data  # the text, and after it the forms that are spelled otherwise
    cdef const uint32_t[::1] start, end, form_start, form_end
    cdef const uint16_t[::1] flags
    cdef const int32_t[::1] heads, sentence_starts, document_starts
    cdef const int64_t[:, ::1] texts
    cdef Py_ssize_t rows, sentences_before
    cdef bint continues
    cdef Column tags, relations, labels, speakers, openings, prefixes, placeholders

    # Of the document that is being printed.
    cdef Py_ssize_t first_row, last_row
    cdef size_t text_start, text_end

    cdef uint32_t[::1] printed_form_ends
    cdef uint32_t[:, ::1] places
    cdef Py_ssize_t printed_sentences

    def __init__(self, batch, words, comments):
        """`words` and `comments` are the `printer.Words` and `printer.Comments` of the batch."""
        block = batch.block
        self.data, self.form_start, self.form_end = batch.data, batch.form_start, batch.form_end
        self.start, self.end = block.tokens["start"].copy(), block.tokens["end"].copy()
        self.flags, self.rows = batch.flags, len(batch)
        self.sentence_starts = batch.sentence_starts.astype(np.int32)
        self.document_starts = batch.document_starts.astype(np.int32)
        self.texts = np.array([(text.start, text.end) for text in block.texts], np.int64)
        self.sentences_before, self.continues = batch.place.sentence, batch.place.continues
        self.tags, self.heads, self.relations, self.labels = words
        self.openings, self.prefixes, self.placeholders, self.speakers = comments

    def __dealloc__(self):
        free(self.out)

    def run(self):
        """The bytes; the end of each word's form in them; and each sentence's start, first token line and end.

        A document with no words has one sentence there.
        """
        form_ends = np.empty(self.rows, np.uint32)
        places = np.empty((len(self.sentence_starts) + len(self.texts), 3), np.uint32)
        self.printed_form_ends, self.places = form_ends, places
        cdef Py_ssize_t document
        with nogil:
            for document in range(self.texts.shape[0]):
                self.put_document(document)
        return PyBytes_FromStringAndSize(<char *>self.out, self.size), form_ends, places[: self.printed_sentences]

    cdef int put_document(self, Py_ssize_t document) except -1 nogil:
        cdef Py_ssize_t first = self.document_starts[document], stop = self.document_starts[document + 1]
        cdef Py_ssize_t sentence, number = 1 if document else self.sentences_before + 1
        cdef size_t start = self.size, body
        if number == 1:
            self.put_cell(self.openings, document)
        if first == stop:
            body = self.size
            self.put_cell(self.placeholders, document)
            return self.end_sentence(start, body)
        self.first_row, self.last_row = self.sentence_starts[first], self.sentence_starts[stop] - 1
        self.text_start, self.text_end = self.texts[document, 0], self.texts[document, 1]
        for sentence in range(first, stop):
            self.put_comments(document, sentence, number + sentence - first)
            body = self.size
            self.put_words(self.sentence_starts[sentence], self.sentence_starts[sentence + 1])
            self.end_sentence(start, body)
            start = self.size
        return 0

    cdef int end_sentence(self, size_t start, size_t body) except -1 nogil:
        self.put("\n")
        self.places[self.printed_sentences, 0] = start
        self.places[self.printed_sentences, 1] = body
        self.places[self.printed_sentences, 2] = self.size
        self.printed_sentences += 1
        return 0

    cdef int put_comments(self, Py_ssize_t document, Py_ssize_t sentence, size_t number) except -1 nogil:
        cdef Py_ssize_t row = self.sentence_starts[sentence], stop = self.sentence_starts[sentence + 1], last
        if self.flags[row] & PARAGRAPH:
            self.put("# newpar\n")
        self.put("# sent_id = ")
        self.put_cell(self.prefixes, document)
        self.put_number(number)
        self.put("\n")
        self.put_cell(self.speakers, sentence)
        self.put("# text = ")
        while row < stop:
            last = self.token_end(row, stop)
            if last > row:
                self.put_on_one_line(self.start[row], self.end[last])
            else:
                self.put_data(self.form_start[row], self.form_end[row])
            row = last + 1
            if row < stop and not self.flags[last] & NO_SPACE:
                self.put(" ")
        return self.put("\n")

    cdef inline Py_ssize_t token_end(self, Py_ssize_t row, Py_ssize_t stop) noexcept nogil:
        """The last word of the token that a word opens."""
        while row + 1 < stop and self.flags[row + 1] & JOINED:
            row += 1
        return row

    cdef int put_words(self, Py_ssize_t first, Py_ssize_t stop) except -1 nogil:
        cdef Py_ssize_t row, last = first - 1
        cdef bint is_whole_token = True
        for row in range(first, stop):
            if row > last:
                last = self.token_end(row, stop)
                is_whole_token = last == row
                if not is_whole_token:
                    self.put_multiword_token(row, last, first)
            self.put_word(row, row - first + 1, is_whole_token)
        return 0

    cdef int put_multiword_token(self, Py_ssize_t row, Py_ssize_t last, Py_ssize_t first) except -1 nogil:
        cdef Py_ssize_t word
        self.put_number(row - first + 1)
        self.put("-")
        self.put_number(last - first + 1)
        self.put("\t")
        self.put_on_one_line(self.start[row], self.end[last])
        self.put("\t_\t_\t_\t_\t_\t_\t_\t")
        self.misc_start = self.size
        for word in range(row, last + 1):
            self.put_spacing(word)
        return self.end_misc()

    cdef int put_word(self, Py_ssize_t row, size_t number, bint is_whole_token) except -1 nogil:
        self.put_number(number)
        self.put("\t")
        self.put_data(self.form_start[row], self.form_end[row])
        self.printed_form_ends[row] = self.size
        self.put_cell(self.tags, row)
        self.put_number(self.heads[row])
        self.put_cell(self.relations, row)
        self.misc_start = self.size
        self.put_cell(self.labels, row)
        if is_whole_token:
            self.put_spacing(row)
            if self.is_respelled(row):
                self.put_item("SpacesInToken=")
                self.put_escaped(self.start[row], self.end[row])
        return self.end_misc()

    cdef inline bint is_respelled(self, Py_ssize_t row) noexcept nogil:
        cdef size_t length = self.end[row] - self.start[row]
        if self.form_end[row] - self.form_start[row] != length:
            return True
        if self.form_start[row] == self.start[row]:
            return False
        return memcmp(&self.data[self.form_start[row]], &self.data[self.start[row]], length) != 0

    cdef int put_spacing(self, Py_ssize_t row) except -1 nogil:
        """What MISC must say of the gaps around a word."""
        if self.flags[row] & NO_SPACE:
            self.put_item("SpaceAfter=No")
        if row == self.first_row and self.start[row] > self.text_start:
            self.put_item("SpacesBefore=")
            self.put_escaped(self.text_start, self.start[row])
        if self.has_unusual_gap(row):
            self.put_item("SpacesAfter=")
            self.put_escaped(self.end[row], self.text_end if row == self.last_row else self.start[row + 1])
        return 0

    cdef inline bint has_unusual_gap(self, Py_ssize_t row) noexcept nogil:
        """Whether a reader would put something else after the word, unless it is told."""
        cdef size_t end = self.end[row]
        if row == self.last_row:
            return self.text_end > end or (self.continues and row + 1 == self.rows)
        cdef size_t following = self.start[row + 1]
        if self.flags[row + 1] & JOINED or (self.flags[row] & NO_SPACE and following == end):
            return False
        return following != end + 1 or self.data[end] != c" " or self.flags[row + 1] & PARAGRAPH

    cdef inline int put_item(self, const char *text) except -1 nogil:
        if self.size > self.misc_start:
            self.put("|")
        return self.put(text)

    cdef inline int end_misc(self) except -1 nogil:
        if self.size == self.misc_start:
            self.put("_")
        return self.put("\n")

    cdef int put_escaped(self, size_t start, size_t end) except -1 nogil:
        """`escape` of some text. What is not ASCII is rare, and left to Python's tables of Unicode."""
        cdef size_t at, before = self.size
        for at in range(start, end):
            if self.data[at] >= 128:
                self.size = before
                with gil:
                    return self.put_changed(escape, start, end)
            self.put_bytes(&ESCAPED[self.data[at]][1], ESCAPED[self.data[at]][0])
        return 0

    cdef int put_on_one_line(self, size_t start, size_t end) except -1 nogil:
        """`on_one_line` of some text, which nearly always is that text."""
        cdef size_t at = start, width
        cdef uint32_t code = 0
        while at < end:
            width = fc_decode(&self.data[at], end - at, &code)
            if not width or code < 0x20 or 0x7F <= code <= 0x9F or is_space(code):
                with gil:
                    return self.put_changed(on_one_line, start, end)
            at += width
        return self.put_data(start, end)

    cdef int put_changed(self, change, size_t start, size_t end) except -1:
        text = PyBytes_FromStringAndSize(<const char *>&self.data[start], end - start)
        cdef bytes changed = change(text.decode(errors="surrogatepass")).encode()
        return self.put_bytes(<const char *>changed, len(changed))

    cdef inline int put_number(self, size_t number) except -1 nogil:
        cdef char digits[20]
        cdef size_t first = sizeof(digits)
        while number or first == sizeof(digits):
            first -= 1
            digits[first] = c"0" + number % 10
            number //= 10
        return self.put_bytes(&digits[first], sizeof(digits) - first)

    cdef inline int put_cell(self, Column column, Py_ssize_t at) except -1 nogil:
        return self.put_bytes(column.strings.data + column.strings.bounds[column.choices[at]], column.length(at))

    cdef inline int put_data(self, size_t start, size_t end) except -1 nogil:
        return self.put_bytes(&self.data[start], end - start)

    cdef inline int put(self, const char *text) except -1 nogil:
        return self.put_bytes(text, strlen(text))

    cdef inline int put_bytes(self, const void *source, size_t length) except -1 nogil:
        if self.size + length >= self.capacity:
            self.grow(2 * (self.size + length) + 32 * self.rows + 1)
        memcpy(self.out + self.size, source, length)
        self.size += length
        return 0

    cdef int grow(self, size_t capacity) except -1 nogil:
        cdef uint8_t *larger = <uint8_t *>realloc(self.out, capacity)
        if larger == NULL:
            raise MemoryError()
        self.out, self.capacity = larger, capacity
        return 0
