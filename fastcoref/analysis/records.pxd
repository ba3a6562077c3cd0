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
