"""Python's side of a call of machine code. `entry.py` has the other side, and the layout of the words."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

import numpy as np

cdef enum:
    MOST_WORDS = 1024

cdef union Word:
    int64_t signed_integer
    uint64_t unsigned_integer
    double real
    Py_ssize_t size
    void *address

# Numba's calling convention: the status is 0 unless the function raised an exception.
ctypedef int (*Entry)(void **returned, void **exception, Word *words) noexcept nogil

cdef object ARRAY = np.ndarray, SCALAR = np.generic, RECORD = np.void
cdef object BOOL = np.dtype(np.bool_), INT = np.dtype(np.int64), FLOAT = np.dtype(np.float64)


cdef class Call:
    """The arguments of one call.

    `kinds` has all that their machine code depends on: for a tuple, its class and its members' kinds; for an
    array, its dtype, its number of axes, its order (C, F, or A for any) and whether it is read-only; for a
    number or a record, its dtype; and for None, None.
    """

    cdef readonly tuple kinds
    cdef tuple arguments  # they own the memory that the words point to
    cdef Word words[MOST_WORDS]
    cdef int used

    def __cinit__(self, tuple arguments):
        self.arguments = arguments
        self.kinds = self.add(arguments)

    def run(self, size_t address, returns, str name):
        """Call once. `returns` is None, a code of the `struct` module (one of `?qQd`), or a list of such."""
        cdef void *returned
        cdef void *exception
        cdef int status
        with nogil:
            status = (<Entry>address)(&returned, &exception, self.words)
        if status:
            raise RuntimeError(f"the kernel {name} raised an exception, which NUMBA_DISABLE_JIT=1 will show")
        self.used = 0
        return self.result(returns)

    cdef Word *next_word(self) except NULL:
        if self.used == MOST_WORDS:
            raise TypeError("too many arguments for a kernel")
        self.used += 1
        return &self.words[self.used - 1]

    cdef object add(self, value):
        if isinstance(value, ARRAY):
            return self.add_array(value)
        if isinstance(value, tuple):
            return (type(value), *[self.add(member) for member in value])
        if value is None:
            return None
        if isinstance(value, SCALAR):
            return self.add_scalar(value)
        if isinstance(value, bool):
            (<char *>self.next_word())[0] = value is True
            return BOOL
        if isinstance(value, float):
            self.next_word().real = value
            return FLOAT
        if not isinstance(value, int):
            raise TypeError(f"a kernel cannot take a {type(value).__name__}")
        if value >> 63 > 0:
            return self.add_scalar(np.uint64(value))
        self.next_word().signed_integer = value
        return INT

    cdef object add_array(self, array):
        cdef Py_buffer view
        cdef int axis
        PyObject_GetBuffer(array, &view, PyBUF_STRIDES)
        try:
            self.next_word().address = view.buf
            for axis in range(view.ndim):
                self.next_word().size = view.shape[axis]
            for axis in range(view.ndim):
                self.next_word().size = view.strides[axis]
            order = "C" if PyBuffer_IsContiguous(&view, b"C") else "F" if PyBuffer_IsContiguous(&view, b"F") else "A"
            return array.dtype, view.ndim, order, view.readonly != 0
        finally:
            PyBuffer_Release(&view)

    cdef object add_scalar(self, scalar):
        cdef Py_buffer view
        PyObject_GetBuffer(scalar, &view, PyBUF_STRIDES)
        try:
            if isinstance(scalar, RECORD):
                self.next_word().address = view.buf
            elif scalar.dtype.kind in "biuf" and view.len <= <Py_ssize_t>sizeof(Word):
                memcpy(self.next_word(), view.buf, view.len)
            else:
                raise TypeError(f"a kernel cannot take a {type(scalar).__name__}")
            return scalar.dtype
        finally:
            PyBuffer_Release(&view)

    cdef object result(self, codes):
        if codes is None:
            return None
        if isinstance(codes, list):
            return tuple([self.result(code) for code in codes])
        cdef Word *word = self.next_word()
        if codes == "q":
            return word.signed_integer
        if codes == "Q":
            return word.unsigned_integer
        if codes == "d":
            return word.real
        return word.signed_integer != 0
