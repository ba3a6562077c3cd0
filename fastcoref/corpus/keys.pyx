"""Strings become integers once: a word's key is a 64-bit hash of its folded form."""

from libc.stdint cimport uint16_t, uint32_t

import numpy as np

from fastcoref.corpus.tags import flag


def fold(str text):
    """Lower case, with one spelling for letters that are typed in several ways (see csrc/words/key.h)."""
    cdef bytes data = text.encode(errors="surrogatepass")
    cdef bytearray out = bytearray(2 * len(data))
    return out[: fc_fold(data, len(data), out)].decode(errors="surrogatepass")


def key_of(str text):
    """Never 0. A phrase's key is `join_keys` over its space-separated words, from the left."""
    cdef bytes data = text.encode(errors="surrogatepass")
    return fc_key(data, len(data))


def keys_of(texts):
    return np.fromiter(map(key_of, texts), np.uint64)


def form_keys(const uint8_t[::1] data, const uint32_t[::1] starts, const uint32_t[::1] ends):
    """The key of each `data[start:end]`, and flags with CAPITAL set where it is due."""
    keys, flags = np.empty(len(starts), np.uint64), np.zeros(len(starts), np.uint16)
    cdef uint64_t[::1] key = keys
    cdef uint16_t[::1] capital = flags
    cdef Py_ssize_t i, length
    for i in range(min(len(starts), len(ends))):
        if not starts[i] <= ends[i] <= len(data):
            raise IndexError(f"form {i} is outside the data")
        length = ends[i] - starts[i]
        key[i] = fc_key(&data[starts[i]], length)
        capital[i] = length > 0 and fc_is_capital(&data[starts[i]], length)
    return keys, flags * np.uint16(flag.CAPITAL)


def join_keys(a, b):
    """The key of a pair, for two integers or elementwise for arrays."""
    if isinstance(a, int) and isinstance(b, int):
        return fc_join(a, b)
    a, b = np.broadcast_arrays(np.asarray(a, np.uint64), np.asarray(b, np.uint64))
    joined = np.array(a, order="C")
    cdef uint64_t[::1] left = joined.reshape(-1)
    cdef const uint64_t[::1] right = b.ravel()
    cdef Py_ssize_t i
    with nogil:
        for i in range(left.shape[0]):
            left[i] = fc_join(left[i], right[i])
    return joined
