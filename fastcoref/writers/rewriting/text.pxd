# Strings that need no GIL. A `Text` is a view, of a batch's text or of something that its `Words` made.

from libc.string cimport memcmp, strlen


cdef extern from "Python.h" nogil:
    bint is_alphanumeric "Py_UNICODE_ISALNUM"(Py_UCS4 character)
    bint is_letter "Py_UNICODE_ISALPHA"(Py_UCS4 character)
    bint is_small "Py_UNICODE_ISLOWER"(Py_UCS4 character)
    bint is_capital "Py_UNICODE_ISUPPER"(Py_UCS4 character)
    Py_UCS4 to_small "Py_UNICODE_TOLOWER"(Py_UCS4 character)
    Py_UCS4 to_capital "Py_UNICODE_TOUPPER"(Py_UCS4 character)


cdef struct Text:
    const Py_UCS4 *characters
    Py_ssize_t size


cdef inline Text no_text() noexcept nogil:
    return Text(NULL, 0)


cdef inline Py_UCS4 character_at(Text text, Py_ssize_t index) noexcept nogil:
    """A negative index counts from the end. Outside the text it is 0."""
    index += text.size if index < 0 else 0
    return text.characters[index] if 0 <= index < text.size else <Py_UCS4>0


cdef inline Text without_first(Text text, Py_ssize_t count) noexcept nogil:
    return Text(text.characters + count, text.size - count) if count < text.size else no_text()


cdef inline Text without_last(Text text, Py_ssize_t count) noexcept nogil:
    return Text(text.characters, max(text.size - count, 0))


cdef inline Text last_word(Text text) noexcept nogil:
    cdef Py_ssize_t start = text.size
    while start and text.characters[start - 1] != " ":
        start -= 1
    return without_first(text, start)


cdef inline bint are_equal(Text one, Text other) noexcept nogil:
    if one.size != other.size:
        return False
    return not one.size or not memcmp(one.characters, other.characters, one.size * sizeof(Py_UCS4))


cdef inline bint starts_with(Text text, const char *ascii) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(<Py_ssize_t>strlen(ascii)):
        if character_at(text, at) != <Py_UCS4>ascii[at]:
            return False
    return True


cdef inline bint ends_with(Text text, const char *ascii) noexcept nogil:
    cdef Py_ssize_t size = strlen(ascii)
    return size <= text.size and starts_with(without_first(text, text.size - size), ascii)


cdef inline bint spells(Text text, const char *ascii) noexcept nogil:
    return text.size == <Py_ssize_t>strlen(ascii) and starts_with(text, ascii)


cdef inline Py_ssize_t count_of(Text text, Py_UCS4 character) noexcept nogil:
    cdef Py_ssize_t at
    cdef int count = 0
    for at in range(text.size):
        count += text.characters[at] == character
    return count


cdef inline bint has_word(Text text, Text word) noexcept nogil:
    while text.size:
        if are_equal(last_word(text), word):
            return True
        text = without_last(text, last_word(text).size + 1)
    return False


cdef inline bint has_capital(Text text) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(text.size):
        if is_capital(text.characters[at]):
            return True
    return False


cdef inline bint has_small_letter(Text text) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(text.size):
        if is_small(text.characters[at]):
            return True
    return False


cdef inline bint is_upper_case(Text text) noexcept nogil:
    return has_capital(text) and not has_small_letter(text)


cdef inline bint is_lower_case(Text text) noexcept nogil:
    return has_small_letter(text) and not has_capital(text)


cdef inline bint is_alphabetic(Text text) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(text.size):
        if not is_letter(text.characters[at]):
            return False
    return text.size > 0
