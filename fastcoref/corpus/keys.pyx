"""Strings become integers once: a word's key is a 64-bit hash of its folded form."""

import numpy as np


def fold(str text):
    """Lower case, with one spelling for what Persians type in several ways (see csrc/key.h)."""
    cdef bytes data = text.encode(errors="surrogatepass")
    cdef bytearray out = bytearray(2 * len(data))
    return out[: fc_fold(data, len(data), out)].decode(errors="surrogatepass")


def key_of(str text):
    """Never 0. A phrase's key is `join_keys` over its space-separated words, from the left."""
    cdef bytes data = text.encode(errors="surrogatepass")
    return fc_key(data, len(data))


def keys_of(texts):
    return np.fromiter(map(key_of, texts), np.uint64)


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
