from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastcoref.analysis.records cimport Mention
from fastcoref.writers.rewriting.certainty cimport Chains
from fastcoref.writers.rewriting.grammar cimport Grammar
from fastcoref.writers.rewriting.records cimport Label, Name
from fastcoref.writers.rewriting.text cimport Text
from fastcoref.writers.rewriting.words cimport Words


cdef enum:
    MOST_CONJUNCTS = 4


# The parts of "Ann, Bo and the vet".
cdef struct Conjuncts:
    int count  # 0 where the coordination gives no name
    int32_t heads[MOST_CONJUNCTS]
    int32_t conjunction  # its row


# What is known of the name for one entity.
cdef struct EntityName:
    int32_t source  # a mention that writes it in the usual way; -1 if the entity has no name
    int32_t articles  # how many more of its uses have an article than have none
    bint is_settled
    Text better  # one from the user, or from an earlier piece; else empty


# What is known of the name for one mention.
cdef struct Naming:
    int32_t source  # the mention whose words name it; -1 where none is sure enough
    float confidence  # that this is right
    int32_t first_conjunct  # of a coordination: an index into `conjunct_labels`
    bint is_worded
    Name wording  # the name that this mention gives as a source, once it `is_worded`


cdef class Namer:
    cdef readonly object resolution
    cdef Words words
    cdef Grammar grammar
    cdef Chains chains
    cdef Naming *namings  # by mention
    cdef const Mention *analysed  # all the mentions of the analysis,
    cdef int32_t *places  # and for each its index in the resolution, plus 1
    cdef EntityName *entity_names  # by summary
    cdef const Label *conjunct_labels
    cdef object conjunct_array
    cdef const uint64_t *speakers  # by sentence
    cdef uint64_t first_word  # of the batch, in its document
    cdef int32_t *marks  # by row, the quotation marks up to it
    cdef bint has_marks

    cdef Name name_for(self, int mention) noexcept nogil
    cdef Name as_said_at(self, int row, Name name) noexcept nogil
    cdef int mention_at(self, int head, uint8_t kind) noexcept nogil
