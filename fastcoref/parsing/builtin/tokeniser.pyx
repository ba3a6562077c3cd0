# distutils: sources = csrc/text/tokeniser.c csrc/text/characters.c csrc/text/blocks.c csrc/text/tags.c csrc/text/markup.c csrc/text/words.c csrc/text/punctuation.c csrc/text/labels.c csrc/text/speakers.c csrc/text/cues.c csrc/text/paragraphs.c csrc/text/sentences.c csrc/text/pieces.c
"""The native tokeniser (csrc/text/tokeniser.h); docs/text-rules.md says how it cuts."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

import numpy as np

from fastcoref.parsing.builtin.tokens import Tokens


cdef extern from "words/key.h" nogil:
    uint64_t fc_key(const uint8_t *text, size_t length)

cdef extern from "text/tokeniser.h" nogil:
    enum:
        FC_LONGEST_WORD, FC_LONGEST_SENTENCE, FC_TEXT_PADDING, FC_CUT_WINDOW
        FC_ABBREVIATION, FC_LEADING_ABBREVIATION, FC_NUMBER_ABBREVIATION, FC_CLITIC, FC_ELISION
        FC_HYPHEN_PREFIX, FC_UNIT, FC_DOMAIN, FC_OPENER, FC_CONNECTIVE, FC_SPEECH_VERB, FC_ASIDE
        FC_NOT_SPEAKER, FC_TALK, FC_SPACED_PREFIX, FC_SPACED_SUFFIX, FC_HOST, FC_WHOLE, FC_SURE_OPENER
        FC_TITLE
    ctypedef struct fc_listed_word:
        uint64_t key
        uint32_t lists, tail
    ctypedef struct fc_enclitic:
        uint8_t ending[24]
        uint8_t length, tail, needs_host
    ctypedef struct fc_token_rules:
        const fc_listed_word *slots
        uint64_t mask
        const fc_enclitic *enclitics
        size_t enclitic_count
        uint64_t enclitic_last_bytes
    ctypedef struct fc_token:
        uint64_t key
        uint32_t start, end
        uint16_t flags
    ctypedef struct fc_text_sentence:
        uint32_t first_token, speaker_start, speaker_end
    ctypedef struct fc_tokens:
        fc_token *tokens
        fc_text_sentence *sentences
        size_t token_count, sentence_count
    bint fc_tokenise(
        const fc_token_rules *rules, const uint8_t *data, uint32_t start, uint32_t end, bint is_prose,
        bint speakers, fc_tokens *out
    )
    void fc_free_tokens(fc_tokens *tokens)
    size_t fc_find_text_cut(const uint8_t *data, size_t size, size_t at_least)


PADDING = FC_TEXT_PADDING
LONGEST_WORD = FC_LONGEST_WORD
LONGEST_SENTENCE = FC_LONGEST_SENTENCE
CUT_WINDOW = FC_CUT_WINDOW

_LISTS = {
    "abbreviations": FC_ABBREVIATION,
    "leading_abbreviations": FC_LEADING_ABBREVIATION,
    "number_abbreviations": FC_NUMBER_ABBREVIATION,
    "clitics": FC_CLITIC,
    "elisions": FC_ELISION,
    "hyphen_prefixes": FC_HYPHEN_PREFIX,
    "units": FC_UNIT,
    "domains": FC_DOMAIN,
    "asides": FC_ASIDE,
    "spaced_prefixes": FC_SPACED_PREFIX,
    "spaced_suffixes": FC_SPACED_SUFFIX,
    "hosts": FC_HOST,
    "whole": FC_WHOLE,
    "openers": FC_OPENER,
    "sure_openers": FC_SURE_OPENER,
    "titles": FC_TITLE,
    "connectives": FC_CONNECTIVE,
    "speech_verbs": FC_SPEECH_VERB,
    "not_speakers": FC_NOT_SPEAKER,
    "talk": FC_TALK,
}


cdef class Tokeniser:
    """Holds a language's `TokenRules` and nothing of any text, so threads can share it."""

    cdef fc_token_rules rules
    cdef uint8_t[::1] slots, enclitics

    def __cinit__(self, rules):
        words = len(rules.fused) + sum([len(getattr(rules, name)) for name in _LISTS])
        slots = 1 << (2 * words).bit_length()
        self.slots = np.zeros(slots * sizeof(fc_listed_word), np.uint8)
        self.rules.slots, self.rules.mask = <fc_listed_word *>&self.slots[0], slots - 1
        for name, bit in _LISTS.items():
            for word in getattr(rules, name):
                self.slot_of(word.encode()).lists |= <uint32_t>bit
        for word in sorted(rules.fused):
            head, tail = word.encode().split(b"|")
            self.slot_of(head + tail).tail = len(tail)
        self.set_enclitics(rules)

    cdef fc_listed_word *slot_of(self, bytes word) noexcept:
        cdef fc_listed_word *slots = <fc_listed_word *>&self.slots[0]
        cdef uint64_t key = fc_key(word, len(word)), slot = key & self.rules.mask
        while slots[slot].key and slots[slot].key != key:
            slot = (slot + 1) & self.rules.mask
        slots[slot].key = key
        return &slots[slot]

    cdef set_enclitics(self, rules):
        endings = [(ending, False) for ending in sorted(sorted(rules.enclitics), key=len, reverse=True)]
        endings += [(ending, True) for ending in sorted(sorted(rules.hosted_enclitics), key=len)]
        self.enclitics = np.zeros((len(endings) + 1) * sizeof(fc_enclitic), np.uint8)
        cdef fc_enclitic *enclitics = <fc_enclitic *>&self.enclitics[0]
        cdef bytes spelling
        cdef Py_ssize_t i
        for i, (ending, needs_host) in enumerate(endings):
            kept, _, tail = ending.encode().rpartition(b"|")
            spelling = kept + tail
            if not tail or <size_t>len(spelling) > sizeof(enclitics[i].ending):
                raise ValueError(f"the enclitic {ending!r} is empty or too long")
            memcpy(enclitics[i].ending, <const char *>spelling, len(spelling))
            enclitics[i].length, enclitics[i].tail = len(spelling), len(tail)
            enclitics[i].needs_host = needs_host
            self.rules.enclitic_last_bytes |= <uint64_t>1 << (enclitics[i].ending[len(spelling) - 1] & 63)
        self.rules.enclitics, self.rules.enclitic_count = enclitics, len(endings)

    def tokenise(
        self, const uint8_t[::1] data, const uint32_t[::1] bounds, bint is_prose=False, bint speakers=True
    ):
        """Cuts each `data[bounds[i]:bounds[i + 1]]` as a text of its own. PADDING bytes must follow the last.

        The texts are plain, with perhaps some stray markup, unless they are the `Prose` of a format's reader.
        """
        cdef Py_ssize_t i, texts = len(bounds) - 1
        if texts < 0 or np.any(np.asarray(bounds[1:]) < np.asarray(bounds[:texts])):
            raise ValueError("the bounds must be one offset or more, in order")
        if <uint64_t>bounds[texts] + FC_TEXT_PADDING > <uint64_t>len(data) or bounds[texts] >= 1 << 31:
            raise ValueError(f"the texts must end within 2 GB, and {PADDING} bytes before the data does")
        text_starts = np.zeros(texts + 1, np.int32)
        cdef int32_t[::1] starts = text_starts
        cdef uint32_t start, end
        cdef fc_tokens found
        memset(&found, 0, sizeof(found))
        try:
            with nogil:
                for i in range(texts):
                    start, end = bounds[i], bounds[i + 1]
                    if not fc_tokenise(&self.rules, &data[0], start, end, is_prose, speakers, &found):
                        with gil:
                            raise MemoryError
                    starts[i + 1] = <int32_t>found.sentence_count
            return columns(&found, text_starts)
        finally:
            fc_free_tokens(&found)


cdef columns(const fc_tokens *found, text_starts):
    cdef size_t i, words = found.token_count, sentences = found.sentence_count
    tokens = Tokens(
        form_start=np.empty(words, np.uint32),
        form_end=np.empty(words, np.uint32),
        key=np.empty(words, np.uint64),
        flags=np.empty(words, np.uint16),
        sentence_starts=np.empty(sentences + 1, np.int32),
        speaker_start=np.empty(sentences, np.uint32),
        speaker_end=np.empty(sentences, np.uint32),
        text_starts=text_starts,
    )
    cdef uint32_t[::1] start = tokens.form_start, end = tokens.form_end
    cdef uint32_t[::1] speaker_start = tokens.speaker_start, speaker_end = tokens.speaker_end
    cdef uint64_t[::1] key = tokens.key
    cdef uint16_t[::1] flags = tokens.flags
    cdef int32_t[::1] sentence_starts = tokens.sentence_starts
    with nogil:
        for i in range(words):
            start[i], end[i] = found.tokens[i].start, found.tokens[i].end
            key[i], flags[i] = found.tokens[i].key, found.tokens[i].flags
        for i in range(sentences):
            sentence_starts[i] = <int32_t>found.sentences[i].first_token
            speaker_start[i] = found.sentences[i].speaker_start
            speaker_end[i] = found.sentences[i].speaker_end
        sentence_starts[sentences] = <int32_t>words
    return tokens


def find_cut(const uint8_t[::1] data, size_t at_least):
    """Where to cut a long text: the best place in the CUT_WINDOW bytes from `at_least` on.

    `data` opens at the text's start or at the last cut. None means that it takes more data to tell, so at the
    end of the input the rest is one piece. More data never changes an answer.
    """
    cdef size_t cut, size = len(data)
    if not size:
        return None
    with nogil:
        cut = fc_find_text_cut(&data[0], size, at_least)
    return cut or None
