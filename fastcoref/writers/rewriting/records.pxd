# The records that the rewriter reads and makes.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from fastcoref.writers.rewriting.text cimport Text


# These three mirror RESOLVED, LABEL and SUMMARY of the resolver. `words.pyx` checks that on import.
cdef struct Resolved:
    int64_t entity
    int32_t first, last, head, antecedent
    float confidence
    int32_t mention, summary
    uint8_t kind


cdef struct Label:
    uint64_t key
    int32_t first, last
    uint8_t length, type, gender, parts


cdef struct Summary:
    int64_t number
    int32_t document, root, mentions, names, pronouns, main, main_mention, first_wording, stop_wording
    uint8_t worth, type, gender, is_topic


# What to call an entity, as it is written in the middle of a sentence.
cdef struct Name:
    Text text  # empty where there is no name
    int number  # flag.SINGULAR or flag.PLURAL where it is sure, else 0
    bint is_proper
    bint is_mass  # a singular with no article, as "ammonia" is
    uint64_t voice  # "my sister" is a name only where the same person speaks; 0 for any other name
    Text impersonal  # but "my order" is "the order" to anybody; else empty
    Text generic  # "farmers", where the text made them "the farmers" only by its past tense; else empty


cdef enum:
    LONGEST_NAME = 80  # characters
    MOST_EXCHANGES = 4
    MOST_EDITS = 8


# Words of a phrase, and what is written in their place: "Marta's" for the "her" of "her son".
cdef struct Exchanges:
    int count
    int32_t rows[MOST_EXCHANGES]
    Text texts[MOST_EXCHANGES]


cdef struct Edit:
    int32_t first, last  # rows
    Text text


# The edits that put a name in a mention's place: the mention's own, and then those of its verbs.
cdef struct Change:
    int count  # 0 if the mention stays
    Edit edits[MOST_EDITS]


cdef inline Name new_name(Text text, int number, bint is_proper) noexcept nogil:
    return Name(text, number, is_proper, False, 0, Text(NULL, 0), Text(NULL, 0))


cdef inline Name no_name() noexcept nogil:
    return new_name(Text(NULL, 0), 0, False)


cdef inline Change no_change() noexcept nogil:
    cdef Change change
    change.count = 0
    return change


cdef inline Change change_of(Edit edit) noexcept nogil:
    cdef Change change
    change.count, change.edits[0] = 1, edit
    return change


cdef inline Text exchanged(const Exchanges *instead, int row) noexcept nogil:
    """What stands for a word; empty if it stands for itself."""
    cdef int at
    for at in range(instead.count if instead else 0):
        if instead.rows[at] == row:
            return instead.texts[at]
    return Text(NULL, 0)


cdef inline bint exchange(Exchanges *instead, int row, Text text) noexcept nogil:
    """False if there is no room."""
    if instead.count == MOST_EXCHANGES:
        return False
    instead.rows[instead.count], instead.texts[instead.count] = row, text
    instead.count += 1
    return True
