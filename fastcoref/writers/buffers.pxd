# Arrays and strings as C pointers, for code that runs without the GIL.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer


cdef extern from "Python.h" nogil:
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 character)

cdef extern from "Python.h":
    int PyUnicode_KIND(object text)
    void *PyUnicode_DATA(object text)


cdef inline void *address(array, dtype) except? NULL:
    """The start of a contiguous array, which the caller keeps alive. It costs less than a memoryview."""
    cdef Py_buffer view
    if array.dtype != dtype:
        raise TypeError(f"an array of {dtype} is due, not of {array.dtype}")
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void *start = view.buf
    PyBuffer_Release(&view)
    return start
