"""The native steps of surface counting. The patterns themselves are a language's own."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy

from fastcoref.corpus.keys cimport fc_key
from fastcoref.counting.counts cimport NounCounts

import numpy as np

from fastcoref.corpus.keys import keys_of
from fastcoref.lexicon.schema import SURFACE

MATCH = np.dtype([(name, "u4") for name in ("noun_start", "noun_end", "marker_start", "marker_end", "cell")])


cdef class SurfacePatterns:
    """The `RULES` of a language's `surface` module, which sets `scan_page`.

    The paper asks the web about nouns alone. With no tagger, we count every word but `not_nouns`.
    """

    def __init__(self, not_nouns):
        self.not_nouns = np.sort(keys_of(not_nouns))

    def are_nouns(self, keys):
        return self.not_nouns[np.searchsorted(self.not_nouns[: len(self.not_nouns) - 1], keys)] != keys


def scan(SurfacePatterns patterns not None, const uint8_t[::1] text, const int64_t[::1] page_starts):
    """Every match in text order. `page_starts` has an entry for each page and one for the end."""
    cdef fc_surface_match[::1] out
    cdef size_t found = 0, position = 0, room
    cdef Py_ssize_t page = 0, pages = page_starts.shape[0] - 1
    matches = np.empty(0, MATCH)
    while page < pages:
        room = 2 * found + text.shape[0] // 64 + 2
        out = matches = np.concatenate([matches[:found], np.empty(room - found, MATCH)])
        with nogil:
            while page < pages and room - found >= 2:
                position = max(position, <size_t>page_starts[page])
                found += patterns.scan_page(
                    &text[0], page_starts[page], page_starts[page + 1], &position, &out[found], room - found
                )
                page += position == <size_t>page_starts[page + 1]
    return matches[:found]


def last_words(const uint8_t[::1] text, size_t count):
    """The offset of the last `count` words."""
    return fc_surface_last_words(&text[0], text.shape[0], count)


def nouns_of(const uint8_t[::1] text, const fc_surface_match[::1] matches):
    """The key and the bytes of each match's noun."""
    keys = np.empty(matches.shape[0], np.uint64)
    spellings = np.zeros((matches.shape[0], FC_MAX_NOUN_BYTES), np.uint8)
    cdef uint64_t[::1] key = keys
    cdef uint8_t[:, ::1] spelling = spellings
    cdef Py_ssize_t i
    cdef size_t length
    with nogil:
        for i in range(matches.shape[0]):
            length = matches[i].noun_end - matches[i].noun_start
            memcpy(&spelling[i, 0], &text[matches[i].noun_start], length)
            key[i] = fc_key(&spelling[i, 0], length)
    return keys, spellings


def add_nouns(
    NounCounts nouns, const uint8_t[:, :] spellings, const uint32_t[:] cells, const uint64_t[:] counts
):
    """Add to the surface columns of nouns that are spelled as `nouns_of` gives them."""
    cdef int first_column = 4 * SURFACE
    cdef Py_ssize_t i
    cdef const uint8_t *noun
    cdef const uint8_t *end
    with nogil:
        for i in range(cells.shape[0]):
            noun = &spellings[i, 0]
            end = <const uint8_t *>memchr(noun, 0, FC_MAX_NOUN_BYTES)
            if end == NULL:
                end = noun + FC_MAX_NOUN_BYTES
            nouns.add(noun, end - noun, first_column + cells[i], counts[i])


def join_forms(
    const uint8_t[::1] data, const uint32_t[::1] starts, const uint32_t[::1] ends, const uint8_t[::1] spaced
):
    """The forms as running text, with a space after each that is `spaced`, and their offsets in it."""
    offsets = np.zeros(starts.shape[0] + 1, np.int64)
    np.cumsum(np.subtract(ends, starts) + spaced, out=offsets[1:])
    text = np.full(offsets[starts.shape[0]], ord(" "), np.uint8)
    cdef const int64_t[::1] offset = offsets
    cdef uint8_t[::1] out = text
    cdef Py_ssize_t i
    with nogil:
        for i in range(starts.shape[0]):
            memcpy(&out[offset[i]], &data[starts[i]], ends[i] - starts[i])
    return text, offsets


cdef int64_t ngram_count(const uint8_t *at, const uint8_t *end) noexcept nogil:
    """The count in what follows an n-gram's tab, or -1 if that has none of the layouts in `ngrams`."""
    cdef int64_t number = 0, count = 0
    cdef int digits = 0, numbers = 0
    cdef bint by_commas = memchr(at, c",", end - at) != NULL
    while at <= end:
        if at < end and c"0" <= at[0] <= c"9":
            digits += 1
            if digits > 15:
                return -1
            number = 10 * number + (at[0] - c"0")
        elif digits == 0 or (at < end and at[0] != (c"," if by_commas and numbers % 3 != 2 else c"\t")):
            return -1
        elif numbers % 3 == 0 and by_commas and digits != 4:  # "1,234,567" is not a year and two counts
            return -1
        else:
            if numbers % 3 == 1 or (at == end and numbers == 0):
                count = min(count + number, <int64_t>1 << 62)
            numbers += 1
            number = digits = 0
        at += 1
    return count if (numbers % 3 == 0 if by_commas else numbers == 1 or numbers == 3 or numbers == 4) else -1


def scan_ngrams(SurfacePatterns patterns not None, const uint8_t[::1] text, Py_ssize_t lines):
    """For each line of an n-gram file: the match that is the whole n-gram, if any, and the count.

    A line with no such match has an empty noun. A malformed line has a count of -1.
    """
    matches, counts = np.zeros(lines, MATCH), np.zeros(lines, np.int64)
    cdef fc_surface_match[::1] match = matches
    cdef int64_t[::1] count = counts
    cdef const uint8_t *first = &text[0]
    cdef const uint8_t *tab
    cdef size_t start = 0, end, following
    cdef Py_ssize_t line
    with nogil:
        for line in range(lines):
            end = <const uint8_t *>memchr(first + start, c"\n", text.shape[0] - start) - first
            following = end + 1
            while end > start and text[end - 1] <= c" ":
                end -= 1
            tab = <const uint8_t *>memchr(first + start, c"\t", end - start)
            if end > start:
                count[line] = ngram_count(tab + 1, first + end) if tab != NULL else -1
            if count[line] > 0 and memchr(first + start, c"_", tab - first - start) == NULL:
                match_whole(patterns.scan_page, first, start, tab - first, &match[line])
            start = following
    return matches, counts


cdef void match_whole(
    fc_surface_scanner scan_page, const uint8_t *text, size_t start, size_t end, fc_surface_match *out
) noexcept nogil:
    cdef fc_surface_match found[8]
    while start < end and text[start] == c" ":
        start += 1
    while start < end and text[end - 1] == c" ":
        end -= 1
    cdef size_t position = start, i
    for i in range(scan_page(text, start, end, &position, found, 8)):
        if min(found[i].noun_start, found[i].marker_start) == start:
            if max(found[i].noun_end, found[i].marker_end) == end:
                out[0] = found[i]
