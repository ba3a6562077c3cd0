from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef struct Word:
    uint64_t key, children
    int32_t head, left, right, subject, object, sentence, mention
    uint32_t classes
    uint16_t flags
    uint8_t pos, rel, ner, token, marker, determiner, depth, quoted, bracketed, agrees, gender
    uint8_t case "grammatical_case"
    uint8_t commas, paragraph


cdef struct Mention:
    uint64_t modifiers
    int32_t head, first, last, sentence, opening, type, same_last, same_given, next_same
    uint8_t kind, role, title, conjunct, repeats, of_plural


cdef struct Type:
    uint64_t whole, given, last
    uint8_t is_name


cdef inline bint among(uint8_t member, uint64_t members) noexcept nogil:
    return (members >> member) & 1


cdef inline int32_t either(bint condition, int32_t chosen, int32_t otherwise) noexcept nogil:
    """A choice with no branch: words and relations follow no pattern that a predictor can learn."""
    return otherwise ^ ((chosen ^ otherwise) & -<int32_t>condition)
