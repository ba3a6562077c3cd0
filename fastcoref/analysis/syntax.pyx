"""Gathers what each word's place in its tree says about it, in time linear in the sentence."""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags.sets cimport among, either
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, as_vocabulary, entry_of

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import language, vocabulary, word_class
from fastcoref.analysis import relations
from fastcoref.analysis.records import WORD

cdef uint64_t SUBJECTS = relations.SUBJECTS, ANY_SUBJECT = relations.ANY_SUBJECT, OBJECTS = relations.OBJECTS
cdef uint64_t SHARING_SUBJECT = relations.SHARING_SUBJECT, VERBS = relations.VERBS
cdef uint64_t MARKERS = relations.bits(rel.CASE, rel.MARK)
cdef uint64_t DETERMINERS = relations.bits(rel.DET, rel.NMOD_POSS)
cdef uint64_t AUXILIARIES = relations.bits(rel.AUX, rel.AUX_PASS, rel.COP)
cdef uint8_t XCOMP = rel.XCOMP, ACL = rel.ACL, ACL_RELCL = rel.ACL_RELCL, COP = rel.COP, PUNCT = pos.PUNCT
cdef uint16_t PARAGRAPH = flag.PARAGRAPH, NO_SPACE = flag.NO_SPACE
cdef uint8_t SINGULAR = flag.SINGULAR, PLURAL = flag.PLURAL, THIRD_PERSON = vocabulary.THIRD_PERSON
cdef uint32_t OPEN_QUOTE = word_class.OPEN_QUOTE, CLOSE_QUOTE = word_class.CLOSE_QUOTE
cdef uint32_t OPEN_BRACKET = word_class.OPEN_BRACKET, CLOSE_BRACKET = word_class.CLOSE_BRACKET
cdef uint32_t COMMA = word_class.COMMA, RELATIVE = word_class.RELATIVE, MALE = word_class.MALE
cdef uint32_t SINGULAR_VERB = word_class.SINGULAR_VERB, PLURAL_VERB = word_class.PLURAL_VERB
cdef uint32_t MARKS = OPEN_QUOTE | CLOSE_QUOTE | OPEN_BRACKET | CLOSE_BRACKET
cdef uint8_t PERSON_TOKEN = vocabulary.PERSON_TOKEN, THING_TOKEN = vocabulary.THING_TOKEN
cdef uint8_t SECOND_TOKEN = vocabulary.SECOND_TOKEN, CONTENT_TOKEN = vocabulary.CONTENT_TOKEN
cdef uint8_t TITLE = vocabulary.TITLE, NUM = pos.NUM, PROPN = pos.PROPN, NOMINATIVE = language.NOMINATIVE
cdef uint16_t CAPITAL = flag.CAPITAL
cdef uint32_t ARTICLES = word_class.DEFINITE | word_class.INDEFINITE
cdef uint64_t NOUNS = relations.bits(pos.NOUN, pos.PROPN), PRONOUN_TAGS = relations.bits(pos.PRON, pos.DET)
cdef uint64_t NAME_PARTS = relations.bits(rel.FLAT, rel.COMPOUND)
cdef uint64_t ROMAN_ONE = key_of("I"), FULL_STOP = key_of("."), PARENTHESIS = key_of("(")

cdef enum:
    NEIGHBOURS = 3  # words on either side that show whether a text is all in capitals
    LONGEST_QUOTATION = 12  # sentences; an unclosed mark must not swallow the document
    RUN = 256  # words walked together: one tree's steps wait on each other, several trees' do not


cdef struct Columns:
    const uint64_t* key
    const int32_t* head
    const uint8_t* pos
    const uint8_t* rel
    const uint8_t* ner
    const uint16_t* flags
    const uint8_t* data
    const uint32_t* form_start
    const uint32_t* form_end


cdef struct Running:  # what carries over from one sentence to the next
    uint8_t quoted, paragraph
    int32_t quoted_since


cdef inline bint opens_quotation(Word* words, int32_t row, int32_t start, bint quoted) noexcept nogil:
    cdef uint32_t marks = words[row].classes & (OPEN_QUOTE | CLOSE_QUOTE)
    if marks != OPEN_QUOTE | CLOSE_QUOTE:
        return marks == OPEN_QUOTE
    # A straight mark leans on what it encloses. Where spacing is not recorded, marks alternate.
    cdef bint leans_left = row > start and words[row - 1].flags & NO_SPACE
    cdef bint leans_right = words[row].flags & NO_SPACE != 0
    return leans_right if leans_left != leans_right else not quoted


cdef inline bint is_numeral(Columns* batch, int32_t row, int32_t start, int32_t end) noexcept nogil:
    """The "I" of "CHAPTER I.", "World War I" and a heading such as "I. The Start"."""
    if row == start:
        return batch.flags[row] & PARAGRAPH and (row + 1 == end or batch.key[row + 1] == FULL_STOP)
    if not batch.flags[row - 1] & CAPITAL or not among(batch.pos[row - 1], NOUNS):
        return False
    # "In London I slept", and "Tom I can't", where the parser may have gone wrong.
    cdef bint is_followed_by_verb = row + 1 < end and among(batch.pos[row + 1], VERBS)
    return not (is_followed_by_verb or (among(batch.rel[row], ANY_SUBJECT) and batch.head[row] > row))


cdef inline bint is_acronym(Columns* batch, int32_t row, int32_t start, int32_t end) noexcept nogil:
    """Two capitals among words in lower case."""
    cdef int32_t other
    if batch.form_end[row] - batch.form_start[row] != 2 or batch.data[batch.form_start[row] + 1] > c"Z":
        return False
    for other in range(max(row - 1, start), min(row + 2, end)):
        if among(batch.pos[other], VERBS) and c"A" <= batch.data[batch.form_end[other] - 1] <= c"Z":
            return False  # "Buy it, we LOVE IT"
    for other in range(max(row - NEIGHBOURS, start), min(row + NEIGHBOURS + 1, end)):
        if c"a" <= batch.data[batch.form_end[other] - 1] <= c"z":
            return True
    return False


cdef bint only_looks_like_pronoun(
    Columns* batch, Vocabulary table, const Entry* entry, int32_t row, int32_t start, int32_t end
) noexcept nogil:
    """For a pronoun's form with a capital: "Dr. He", "Helium (He)", "the IT team", "CHAPTER I."."""
    if batch.key[row] == ROMAN_ONE:
        return is_numeral(batch, row, start, end)
    cdef const Entry* before = entry_of(table, batch.key[row - 1]) if row > start else NULL
    cdef bint is_in_name = among(batch.rel[row], NAME_PARTS)
    if is_acronym(batch, row, start, end):
        # Old books open a chapter with "IT was", and stress a word as in "HE did" and "give it to ME".
        if entry.token == THING_TOKEN and not batch.flags[row] & PARAGRAPH:
            return True
        if is_in_name or (before != NULL and before.classes & ARTICLES):
            return True
    if before == NULL or entry.kind != THIRD_PERSON:
        return False
    cdef bint has_next = row + 1 < end
    if batch.key[row - 1] == PARENTHESIS and row - 1 > start and has_next:
        return entry_of(table, batch.key[row + 1]).classes & CLOSE_BRACKET != 0
    # A surname, but not "the Queen Her Majesty" or a line in capitals.
    if entry.token != PERSON_TOKEN or not batch.flags[row - 1] & CAPITAL:
        return False
    if batch.data[batch.form_end[row] - 1] <= c"Z":
        return False
    if entry.case != NOMINATIVE and has_next and batch.flags[row + 1] & CAPITAL:
        return False
    return before.kind == TITLE or (is_in_name and batch.pos[row - 1] == PROPN)


cdef bint is_initial(Columns* batch, int32_t row) noexcept nogil:
    cdef bint is_one_letter = batch.form_end[row] - batch.form_start[row] == 2
    return is_one_letter and batch.flags[row] & CAPITAL and batch.data[batch.form_end[row] - 1] == c"."


cdef bint only_looks_like_title(Columns* batch, int32_t row, int32_t start, int32_t end) noexcept nogil:
    """The "M." of "M. R. Lee" and "Ann M. Lee" is no Monsieur."""
    cdef bint follows_name = row > start and batch.pos[row - 1] == PROPN
    return is_initial(batch, row) and (follows_name or (row + 1 < end and is_initial(batch, row + 1)))


cdef void read_sentence(
    Columns* batch, Vocabulary table, Word* words,
    int32_t sentence, int32_t start, int32_t end, Running* running,
) noexcept nogil:
    cdef int32_t row
    cdef uint8_t bracketed = 0, if_pronoun
    cdef uint32_t commas = 0
    cdef const Entry* entry
    cdef Word* word
    if batch.flags[start] & PARAGRAPH:
        running.paragraph += 1
        running.quoted = 0
    if sentence - running.quoted_since > LONGEST_QUOTATION:
        running.quoted = 0
    for row in range(start, end):
        entry = entry_of(table, batch.key[row])
        word = &words[row]
        word.key, word.head, word.flags = batch.key[row], batch.head[row], batch.flags[row]
        word.pos, word.rel, word.ner = batch.pos[row], batch.rel[row], batch.ner[row]
        word.classes, word.token = entry.classes, entry.token
        if_pronoun = -(entry.kind == THIRD_PERSON)
        if (word.flags & CAPITAL != 0) & (PERSON_TOKEN <= entry.token) & (entry.token <= SECOND_TOKEN):
            if only_looks_like_pronoun(batch, table, entry, row, start, end):
                word.classes, word.token, if_pronoun = 0, CONTENT_TOKEN, 0
                if among(word.pos, PRONOUN_TAGS):
                    word.pos = NUM if word.key == ROMAN_ONE else PROPN
        if entry.classes & MALE and only_looks_like_title(batch, row, start, end):
            word.classes = 0
        word.gender, word.case = entry.gender & if_pronoun, entry.case & if_pronoun
        word.left = word.right = row
        word.subject = word.object = word.mention = -1
        word.children = word.marker = word.determiner = word.depth = 0
        word.agrees = SINGULAR * (entry.classes & SINGULAR_VERB != 0)
        word.agrees |= PLURAL * (entry.classes & PLURAL_VERB != 0)
        commas += entry.classes & COMMA != 0
        if entry.classes & MARKS and word.pos == PUNCT:
            if entry.classes & (OPEN_QUOTE | CLOSE_QUOTE):
                running.quoted = opens_quotation(words, row, start, running.quoted)
                running.quoted_since = sentence
            else:
                bracketed = entry.classes & OPEN_BRACKET != 0
        word.sentence, word.paragraph, word.commas = sentence, running.paragraph, min(commas, 255u)
        word.quoted, word.bracketed = running.quoted, bracketed


cdef void order_bottom_up(
    const int32_t* heads, int32_t start, int32_t end, int32_t* waiting, int32_t* order
) noexcept nogil:
    """List the words so that each comes after all its dependents. Index -1 of `waiting` absorbs the roots."""
    cdef int32_t row, head, at, listed = start
    for row in range(start, end):
        waiting[heads[row]] += 1
    for row in range(start, end):
        order[listed] = row
        listed += waiting[row] == 0
    for at in range(start, end):
        head = heads[order[at]]
        waiting[head] -= 1
        order[listed] = head
        listed += (waiting[head] == 0) & (head >= 0)


cdef void gather_upward(Word* words, const int32_t* order, int32_t start, int32_t end) noexcept nogil:
    cdef int32_t at, row
    cdef Word* word
    cdef Word* head
    for at in range(start, end):
        row = order[at]
        word = &words[row]
        if word.head < 0:
            continue
        head = &words[word.head]
        head.children |= <uint64_t>1 << word.rel
        head.left, head.right = min(head.left, word.left), max(head.right, word.right)
        head.subject = either(among(word.rel, SUBJECTS), row, head.subject)
        head.object = either(among(word.rel, OBJECTS), row, head.object)
        head.marker = either(among(word.rel, MARKERS) & (head.marker == 0), word.token, head.marker)
        head.determiner = either(among(word.rel, DETERMINERS), word.token, head.determiner)
        head.agrees = either(among(word.rel, AUXILIARIES) & (head.agrees == 0), word.agrees, head.agrees)


cdef void pass_downward(Word* words, const int32_t* order, int32_t start, int32_t end) noexcept nogil:
    cdef int32_t at
    cdef Word* word
    cdef Word* head
    for at in range(end - 1, start - 1, -1):
        word = &words[order[at]]
        if word.head < 0:
            continue
        head = &words[word.head]
        word.depth = min(head.depth + 1, 255)
        if not among(word.rel, SHARING_SUBJECT | <uint64_t>1 << ACL | <uint64_t>1 << ACL_RELCL):
            continue
        if word.rel == ACL or word.rel == ACL_RELCL:
            if word.subject < 0 or words[word.subject].classes & RELATIVE:
                word.subject = word.head
        elif not word.children & ANY_SUBJECT and (
            word.rel == XCOMP or among(word.pos, VERBS) or among(COP, word.children)
        ):
            word.subject = head.object if word.rel == XCOMP and head.object >= 0 else head.subject


def describe_words(batch, entries):
    """The batch's WORD records. `entries` is its language's `vocabulary`."""
    cdef Py_ssize_t count = len(batch)
    records = np.empty(count + 1, WORD)
    records[count] = 0
    for link in ("head", "left", "right", "subject", "object", "sentence", "mention"):
        records[link][count] = -1
    if not count:
        return records

    cdef Word[::1] words = records
    cdef int32_t[::1] order = np.empty(count + 1, np.int32), waiting = np.zeros(count + 1, np.int32)
    cdef const uint64_t[::1] key = batch.key
    cdef const int32_t[::1] head = batch.head, starts = batch.sentence_starts
    cdef const int32_t[::1] documents = batch.document_starts
    cdef const uint8_t[::1] tags = batch.pos, labels = batch.rel, names = batch.ner
    cdef const uint16_t[::1] flags = batch.flags
    cdef const uint8_t[::1] data = batch.data
    cdef const uint32_t[::1] form_start = batch.form_start, form_end = batch.form_end
    cdef Columns columns = Columns(
        &key[0], &head[0], &tags[0], &labels[0], &names[0], &flags[0], &data[0], &form_start[0], &form_end[0]
    )
    cdef Running running
    cdef Vocabulary table = as_vocabulary(entries)
    cdef int32_t document, sentence, start, end, walked = 0
    with nogil:
        for document in range(documents.shape[0] - 1):
            running.quoted = running.paragraph = running.quoted_since = 0
            for sentence in range(documents[document], documents[document + 1]):
                start, end = starts[sentence], starts[sentence + 1]
                if start == end:
                    continue
                read_sentence(&columns, table, &words[0], sentence, start, end, &running)
                if end - walked >= RUN or end == count:
                    order_bottom_up(&head[0], walked, end, &waiting[1], &order[0])
                    gather_upward(&words[0], &order[0], walked, end)
                    pass_downward(&words[0], &order[0], walked, end)
                    walked = end
    return records
