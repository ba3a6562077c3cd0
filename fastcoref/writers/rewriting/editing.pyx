"""Chooses the mentions to replace, and lists the edits that the language's grammar makes for them."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free, malloc, qsort, realloc
from libc.string cimport memcpy

from fastcoref.writers.buffers cimport address
from fastcoref.writers.rewriting.naming cimport Namer
from fastcoref.writers.rewriting.records cimport Change, Edit, Name, Resolved, no_change
from fastcoref.writers.rewriting.text cimport Text, character_at, is_alphanumeric, is_letter
from fastcoref.writers.rewriting.words cimport Words, as_str

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.resolver.mentions import labels

EDIT = np.dtype(
    [
        ("start", np.int64),  # characters of the layout's text
        ("end", np.int64),
        ("new_start", np.int64),  # characters of the string that has all the new words
        ("new_end", np.int64),
        ("mention", np.int32),  # for whose sake it is made
        ("is_own", np.bool_),  # whether it replaces that mention, and not one of its verbs
        ("is_plain", np.bool_),  # whether it is safe as it stands in any markup; see `escaping`
    ],
    align=True,
)
NOT_SEEN = -1

cdef struct EditRecord:
    int64_t start, end, new_start, new_end
    int32_t mention
    uint8_t is_own, is_plain

cdef struct Draft:
    Edit edit
    int32_t mention
    bint is_own

cdef struct Drafts:
    Draft *items
    Py_ssize_t count, room

cdef uint8_t NOUN = kinds.NOUN, NAME = kinds.NAME, PRONOUN = kinds.PRONOUN, FULL_NAME = labels.FULL_NAME
cdef object BOOL = np.dtype(np.bool_), INT32 = np.dtype(np.int32)


def first_mentions(Namer namer, units, seen_in, staying):
    """Which mentions are their entity's first in a unit, unless its name follows in the same sentence.

    `units` numbers each sentence's unit. `seen_in` has, by summary, the last unit in which the entity was
    mentioned or NOT_SEEN, and is brought up to date. A mention that is `staying` counts only as a name.
    """
    found = np.zeros(namer.chains.count, BOOL)
    cdef uint8_t *is_first = <uint8_t *>address(found, BOOL)
    cdef const int32_t *unit_of = <int32_t *>address(units, INT32)
    cdef int32_t *last_unit = <int32_t *>address(seen_in, INT32)
    cdef const uint8_t *stays = <uint8_t *>address(staying, BOOL)
    # By summary, 1 plus the sentence in which the name next stands. The second loop goes backwards.
    cdef int32_t *named_in = <int32_t *>namer.words.zeros(len(seen_in) * sizeof(int32_t))
    cdef int index, sentence, entity
    with nogil:
        for index in range(namer.chains.own, namer.chains.count):
            if stays[index] and namer.chains.mentions[index].kind != NAME:
                continue
            sentence, entity = sentence_of(namer, index), namer.chains.mentions[index].summary
            is_first[index] = last_unit[entity] != unit_of[sentence] and not stays[index]
            last_unit[entity] = unit_of[sentence]
        for index in reversed(range(namer.chains.own, namer.chains.count)):
            sentence, entity = sentence_of(namer, index), namer.chains.mentions[index].summary
            if is_spelt_out(namer, index):
                named_in[entity] = sentence + 1
            elif named_in[entity] == sentence + 1:
                is_first[index] = False
    return found


cdef int sentence_of(Namer namer, int mention) noexcept nogil:
    return namer.words.at(namer.chains.mentions[mention].head).sentence


cdef bint is_spelt_out(Namer namer, int mention) noexcept nogil:
    cdef int source = namer.namings[mention].source
    if namer.chains.mentions[mention].kind != NAME or source < 0:
        return False
    return namer.chains.labels[source].key == namer.chains.labels[mention].key


def make_edits(Namer namer, chosen, bint with_phrases):
    """EDIT records in the order of the text, and their new words.

    They replace the `chosen` pronouns, and `with_phrases` descriptions and short names too.
    """
    cdef const uint8_t *is_chosen = <uint8_t *>address(chosen, BOOL)
    cdef Drafts drafts = Drafts(NULL, 0, 0)
    cdef Py_UCS4 *new_words = NULL
    cdef EditRecord *out
    cdef Py_ssize_t size
    try:
        with nogil:
            draft_edits(namer, is_chosen, with_phrases, &drafts)
            size = put_in_order(namer.words, &drafts)
            new_words = <Py_UCS4 *>malloc((size + 1) * sizeof(Py_UCS4))
        if namer.words.is_out_of_memory or not new_words:
            raise MemoryError
        records = np.empty(drafts.count, EDIT)
        out = <EditRecord *>address(records, EDIT)
        with nogil:
            write_records(namer.words, drafts, out, new_words)
        return records, as_str(Text(new_words, size))
    finally:
        free(drafts.items)
        free(new_words)


cdef void draft_edits(
    Namer namer, const uint8_t *is_chosen, bint with_phrases, Drafts *drafts
) noexcept nogil:
    cdef int index, at
    cdef Change change
    for index in range(namer.chains.own, namer.chains.count):
        if namer.namings[index].source < 0 or not is_chosen[index]:
            continue
        if namer.chains.mentions[index].kind == PRONOUN:
            change = change_pronoun(namer, index)
        elif with_phrases:
            change = change_phrase(namer, index)
        else:
            continue
        for at in range(change.count):
            if not append(drafts, Draft(change.edits[at], index, at == 0)):
                namer.words.is_out_of_memory = True


cdef Change change_pronoun(Namer namer, int index) noexcept nogil:
    cdef int row = namer.chains.mentions[index].head
    cdef const Resolved *source = &namer.chains.mentions[namer.namings[index].source]
    if source.kind != NAME and source.first <= row <= source.last:
        return no_change()  # "a city known for its parks" is not known for "the city's parks"
    if namer.grammar.must_stay(namer.words, row):
        return no_change()
    cdef Name name = namer.as_said_at(row, namer.name_for(index))
    return namer.grammar.replace(namer.words, row, name) if name.text.size else no_change()


cdef Change change_phrase(Namer namer, int index) noexcept nogil:
    """A description or a short name gives way only to a proper name, and never inside a quotation."""
    cdef const Resolved *mention = &namer.chains.mentions[index]
    cdef bint is_short_name = mention.kind == NAME and namer.chains.labels[index].parts < FULL_NAME
    if not (is_short_name or mention.kind == NOUN) or namer.words.at(mention.head).quoted:
        return no_change()
    cdef Name name = namer.name_for(index)
    if not name.text.size or not name.is_proper:
        return no_change()
    return namer.grammar.replace_phrase(namer.words, mention.head, &namer.chains.labels[index], name)


cdef bint append(Drafts *drafts, Draft draft) noexcept nogil:
    cdef Draft *items
    if drafts.count == drafts.room:
        items = <Draft *>realloc(drafts.items, (2 * drafts.room + 16) * sizeof(Draft))
        if not items:
            return False
        drafts.items, drafts.room = items, 2 * drafts.room + 16
    drafts.items[drafts.count] = draft
    drafts.count += 1
    return True


cdef int by_place(const void *one, const void *other) noexcept nogil:
    cdef const Draft *first = <const Draft *>one
    cdef const Draft *second = <const Draft *>other
    return (first.edit.first - second.edit.first) or (first.mention - second.mention)


cdef Py_ssize_t put_in_order(Words words, Drafts *drafts) noexcept nogil:
    """Sort the edits, and drop one that overlaps the one before. Returns the size of their new words."""
    cdef Py_ssize_t at, count = 0, size = 0
    cdef int64_t reached = 0
    cdef Edit edit
    if drafts.count:
        qsort(drafts.items, drafts.count, sizeof(Draft), by_place)
    for at in range(drafts.count):
        edit = drafts.items[at].edit
        if reached <= words.start[edit.first] < words.end[edit.last]:
            drafts.items[count] = drafts.items[at]
            reached, count, size = words.end[edit.last], count + 1, size + edit.text.size
    drafts.count = count
    return size


cdef void write_records(Words words, Drafts drafts, EditRecord *out, Py_UCS4 *new_words) noexcept nogil:
    cdef Py_ssize_t at
    cdef int64_t start, searched = 0, written = 0
    cdef bint is_plain, is_bracketed = False
    cdef Draft draft
    for at in range(drafts.count):
        draft = drafts.items[at]
        start = words.start[draft.edit.first]
        is_bracketed, searched = is_in_brackets(words.text, searched, start, is_bracketed), start
        is_plain = (
            not is_bracketed
            and is_prose(draft.edit.text)
            and is_prose(words.written(draft.edit.first, draft.edit.last))
        )
        memcpy(new_words + written, draft.edit.text.characters, draft.edit.text.size * sizeof(Py_UCS4))
        out[at] = EditRecord(
            start,
            words.end[draft.edit.last],
            written,
            written + draft.edit.text.size,
            draft.mention,
            draft.is_own,
            is_plain,
        )
        written += draft.edit.text.size


cdef bint is_in_brackets(Text text, int64_t start, int64_t end, bint was_inside) noexcept nogil:
    """Whether a square bracket is open at `end`, given whether one was at `start`."""
    cdef int64_t at
    for at in reversed(range(start, end)):
        if text.characters[at] in "[]":
            return text.characters[at] == "["
    return was_inside


cdef bint is_prose(Text text) noexcept nogil:
    """Whether a text opens with a letter, and has nothing that any markup gives a meaning."""
    cdef Py_ssize_t at
    for at in range(text.size):
        if not is_alphanumeric(text.characters[at]) and text.characters[at] not in " .,'’-\u200c":
            return False
    return is_letter(character_at(text, 0))
