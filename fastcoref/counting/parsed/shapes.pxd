from fastcoref.counting.parsed.match cimport Match
from fastcoref.languages.vocabulary cimport Vocabulary
from fastcoref.lexicon.words cimport Words


cdef int shape_of(const Words *words, Vocabulary vocabulary, Match match) noexcept nogil
