from libc.stdint cimport int32_t

from fastcoref.writers.rewriting.records cimport Label, Resolved, Summary
from fastcoref.writers.rewriting.words cimport Words


cdef struct Certainty:
    int32_t noun  # the nearest mention up its links that is no pronoun or predicate; -1 for none
    float to_noun  # the probability that it stands for that noun
    float to_name  # for such a noun, that it stands for its entity's name
    int32_t named_in  # the sentence of the nearest name up its links


# A resolution's mentions.
cdef struct Chains:
    const Resolved *mentions
    const Label *labels
    const Summary *summaries
    Certainty *certainties
    int own  # the first mention after the lead-in
    int count


cdef void start_unlinked(Chains chains) noexcept nogil
cdef void follow_links(Words words, Chains chains) noexcept nogil
