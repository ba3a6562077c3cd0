"""Finds the nouns and names that a batch repeats, to look each up once and to join them."""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from fastcoref.analysis.records cimport Mention, Type, Word

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.analysis.records import TYPE

cdef uint8_t NOUN = kinds.NOUN, NAME = kinds.NAME


cdef struct Slot:
    uint64_t key
    int32_t type[2]  # as a noun and as a name, plus one
    int32_t latest, repeats  # the latest mention with this word at either end, plus one


cdef inline Slot* find(Slot* table, uint64_t mask, uint64_t key) noexcept nogil:
    cdef uint64_t at = key & mask
    while table[at].key != key and table[at].key:
        at = (at + 1) & mask
    table[at].key = key
    return &table[at]


cdef inline int32_t follow(Slot* slot, int32_t index, int32_t opening) noexcept nogil:
    """Make a mention the latest of its word, and return the one before it in the document."""
    cdef int32_t earlier = slot.latest - 1 if slot.latest > opening else -1
    slot.repeats = slot.repeats + 1 if earlier >= 0 else 0
    slot.latest = index + 1
    return earlier


def find_repeats(const Word[::1] words, Mention[::1] mentions, const uint64_t[:, ::1] names):
    """Fill in the mentions' `type`, `same_last`, `same_given` and `repeats`, and return the TYPE records.

    `names` holds `lexicon.names.name_keys` for the mentions that are names.
    """
    cdef Py_ssize_t size = 1 << int(mentions.shape[0] + 2 * names.shape[0]).bit_length()
    cdef uint8_t[::1] memory = np.zeros(size * sizeof(Slot), np.uint8)
    cdef Slot* table = <Slot*>&memory[0]
    records = np.empty(mentions.shape[0], TYPE)
    cdef Type[::1] types = records
    cdef int32_t index, name = 0, count = 0
    cdef Mention* mention
    cdef Slot* slot
    cdef Type found
    with nogil:
        for index in range(mentions.shape[0] - 1):
            mention = &mentions[index]
            if mention.kind != NOUN and mention.kind != NAME:
                continue
            found.is_name = mention.kind == NAME
            found.whole = found.given = found.last = words[mention.head].key
            if found.is_name:
                found.whole = found.given = found.last = names[name, 0]
                if names[name, 1]:
                    found.given, found.last = names[name, 1], names[name, 2]
                name += 1

            slot = find(table, size - 1, found.whole)
            if not slot.type[found.is_name]:
                types[count] = found
                count += 1
                slot.type[found.is_name] = count
            mention.type = slot.type[found.is_name] - 1

            if found.last != found.whole:
                slot = find(table, size - 1, found.last)
            mention.same_last = mention.same_given = follow(slot, index, mention.opening)
            mention.repeats = min(slot.repeats, 255)
            if mention.same_last >= 0:
                mentions[mention.same_last].next_same = index
            if found.given != found.last:
                mention.same_given = follow(find(table, size - 1, found.given), index, mention.opening)
    types[count] = Type(0, 0, 0, 0)
    return records[: count + 1]
