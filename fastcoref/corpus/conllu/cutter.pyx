# distutils: sources = csrc/conllu/cut.c csrc/simd/scan.c
"""The native cutter (csrc/conllu/cut.h), which finds where a block ends."""

from libc.stdint cimport uint8_t, uint64_t

from fastcoref.corpus.conllu.native cimport FC_PADDING, fc_best_scanner, fc_columns, fc_scanner, native_columns

from fastcoref.corpus.batch import Place
from fastcoref.corpus.conllu.block import Block, Columns, Size
from fastcoref.errors import InputError


cdef extern from "conllu/cut.h" nogil:
    ctypedef struct fc_point:
        size_t offset
        uint64_t lines, documents, sentences, words, token_lines, document_sentences, document_words
    ctypedef struct fc_cutter:
        const fc_scanner *scanner
        size_t block_size
        uint64_t piece_words, lead_in_words
        fc_columns columns
        fc_point start, own, end
        bint continued
    ctypedef enum fc_cut:
        FC_NEEDS_DATA, FC_CUT_INSIDE_DOCUMENT, FC_UNUSABLE_COLUMNS
    fc_cut fc_find_cut(fc_cutter *cutter, const uint8_t *data, size_t size, bint is_all)
    size_t fc_next_block(fc_cutter *cutter, fc_cut cut)


PADDING = FC_PADDING


cdef class Cutter:
    """Cuts one stream. `origin` gives its name, its first line and the documents before it."""

    cdef fc_cutter state
    cdef fc_cut cut
    cdef object origin

    def __init__(self, origin, columns, size_t block_size, uint64_t piece_words, uint64_t lead_in_words):
        self.origin = origin
        self.state.scanner = fc_best_scanner()
        self.state.columns = native_columns(columns)
        self.state.block_size = block_size
        self.state.piece_words = piece_words
        self.state.lead_in_words = lead_in_words

    @property
    def offset(self):
        """The end of the last whole sentence."""
        return self.state.end.offset

    @property
    def line(self):
        """The line at `offset`."""
        return self.origin.line + self.state.end.lines

    def find_block(self, buffer, size_t filled, bint is_all):
        """The block that `buffer[:filled]` opens with, or None if it takes more data to tell."""
        cdef const uint8_t[::1] data = buffer
        if filled + FC_PADDING > <size_t>len(data) or filled < self.state.end.offset:
            raise ValueError("the buffer is too short")
        with nogil:
            self.cut = fc_find_cut(&self.state, &data[0], filled, is_all)
        if self.cut == FC_UNUSABLE_COLUMNS:
            problem = "`# global.columns` must name ID, FORM, HEAD, DEPREL and UPOS or XPOS (and at most 64)"
            raise InputError(self.origin.source, problem, self.line)
        return None if self.cut == FC_NEEDS_DATA else self.block(buffer)

    def move_on(self):
        """Opens the next block, and returns the offset in the old buffer at which its bytes start."""
        return fc_next_block(&self.state, self.cut)

    cdef block(self, buffer):
        cdef fc_point start = self.state.start, own = self.state.own, end = self.state.end
        cdef bint continued = self.state.continued
        place = Place(
            source=self.origin.source,
            line=self.origin.line + start.lines,
            document=self.origin.document + start.documents - continued,
            sentence=start.document_sentences if continued else 0,
            word=start.document_words if continued else 0,
            lead_in=own.sentences - start.sentences,
            continues=self.cut == FC_CUT_INSIDE_DOCUMENT,
        )
        return Block(
            padded=buffer,
            length=end.offset,
            place=place,
            columns=Columns(self.state.columns.count, tuple(self.state.columns.at)),
            own_start=own.offset,
            own=Size(
                documents=end.documents - own.documents,
                sentences=end.sentences - own.sentences,
                words=end.words - own.words,
                lines=end.lines - own.lines,
            ),
            token_lines=end.token_lines - start.token_lines,
        )
