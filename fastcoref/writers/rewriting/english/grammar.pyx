"""Put a name in the place of an English pronoun, description or short name, and mend the words around it."""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags cimport flag, pos, rel
from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.writers.buffers cimport is_space
from fastcoref.writers.rewriting.english.names cimport (
    article_before, description, opens_sentence, proper_name,
)
from fastcoref.writers.rewriting.english.verbs cimport (
    agreeing_verbs, full_verb, is_contracted, is_in_present_clause, singular,
)
from fastcoref.writers.rewriting.grammar cimport Grammar
from fastcoref.writers.rewriting.records cimport (
    MOST_EDITS, Change, Edit, Exchanges, Label, Name, change_of, no_change,
)
from fastcoref.writers.rewriting.text cimport (
    Text, are_equal, character_at, has_word, is_capital, is_lower_case, is_upper_case, last_word, no_text,
    starts_with, to_capital, without_first, without_last,
)
from fastcoref.writers.rewriting.words cimport REACH, WordList, Words

from fastcoref.analysis import relations
from fastcoref.corpus.keys import key_of
from fastcoref.languages import language, word_class
from fastcoref.languages.en import rewriting as listed
from fastcoref.languages.en.language import ENGLISH

cdef WordList PRONOUNS = WordList(list(ENGLISH.pronouns))
cdef WordList RELATIVES = WordList(listed.RELATIVES)
cdef WordList JOINERS = WordList(listed.JOINERS), NEGATIONS = WordList(listed.NEGATIONS)
cdef WordList NOUNS_FOR_WORDS = WordList(listed.NOUNS_FOR_WORDS)
cdef WordList NOUNS_FOR_TEXTS = WordList(listed.NOUNS_FOR_TEXTS)

cdef uint64_t HER = key_of("her"), THEY = key_of("they"), OWN = key_of("own")
cdef uint64_t THE = key_of("the"), THIS = key_of("this"), OR = key_of("or")
cdef uint64_t FULL_STOP = key_of(".")
cdef uint32_t QUESTION = word_class.QUESTION, COMMA = word_class.COMMA
cdef uint8_t MASCULINE = language.MASCULINE, FEMININE = language.FEMININE, PLURAL = language.PLURAL
cdef uint8_t REFLEXIVE = language.REFLEXIVE
cdef uint8_t POSSESSIVE = language.POSSESSIVE, INDEPENDENT = language.INDEPENDENT

cdef uint64_t SUBJECTS = relations.SUBJECTS
# What a description may have and still say nothing that a name would lose.
cdef uint64_t BARE = tag_set([rel.DET, rel.CASE, rel.PUNCT, rel.CC, rel.CONJ, rel.MARK])
cdef uint64_t NOT_ARGUMENTS = tag_set(
    [rel.APPOS, rel.COMPOUND, rel.FLAT, rel.XCOMP, rel.VOCATIVE, rel.ROOT, rel.AMOD]
)


cdef class English(Grammar):
    cdef Name name_of(self, Words words, int head, const Label *label, Exchanges instead) noexcept nogil:
        return proper_name(words, head, label) if label.length else description(words, head, label, &instead)

    cdef bint must_stay(self, Words words, int row) noexcept nogil:
        cdef const Word *word = words.at(row)
        cdef const Word *after = words.near(row, 1)
        return (
            word.case == REFLEXIVE
            or word.rel == rel.EXPL
            or RELATIVES.has(after)  # "he who waits"
            or (after.key == OWN and word.head == row + 1)  # "on his own"
            or is_inside_word(words, row)
            or is_alternative(words, row)
            or is_in_title(words, row)
            or is_in_tag_question(words, row)
        )

    cdef Text inside_name(self, Words words, int row, Name name) noexcept nogil:
        if disagrees(words, row, name):
            return no_text()
        return possessive(words, row, name) if is_possessive(words, row) else name.text

    cdef Change replace(self, Words words, int row, Name name) noexcept nogil:
        cdef int[MOST_EDITS] verbs
        cdef int at, count = 0, last = row
        cdef Text verb
        if disagrees(words, row, name):
            return no_change()
        if name.generic.size and is_in_present_clause(words, row):
            name.text = name.generic  # "Bicycles appeared in 1817. They are ..."
        if words.at(row).key == THEY and name.number == flag.SINGULAR:
            count = agreeing_verbs(words, row, verbs, MOST_EDITS - 1)
            if not count:
                return no_change()

        cdef Text text = name.text
        if is_possessive(words, row):
            text = possessive(words, row, name)
        elif is_called(words, row, name):
            return no_change()
        elif is_contracted(words, row):
            verb, last = full_verb(words, row), row + 1
            if count and singular(words, last).size:
                verb = singular(words, last)
            if not verb.size or has_markup_inside(words, row, last):
                return no_change()
            text = words.joined(words.suffixed(text, " "), verb)

        cdef Change change = change_of(edit(words, row, last, text))
        for at in range(count):
            verb = singular(words, verbs[at])
            if verbs[at] != last and verb.size:
                change.edits[change.count] = edit(words, verbs[at], verbs[at], verb)
                change.count += 1
        return change

    cdef Change replace_phrase(self, Words words, int head, const Label *label, Name name) noexcept nogil:
        """Replace "the company" or "Lee", where it stands for somebody and does not describe them."""
        cdef const Word *word = words.at(head)
        cdef int first = label.first, last = label.last
        cdef bint is_predicate = among(rel.COP, word.children) and not among(rel.CASE, word.children)
        if among(word.rel, NOT_ARGUMENTS) or is_predicate or is_called(words, head, name):
            return no_change()
        if label.length:
            if words.near(first, -1).key == THE and article_before(words, head, first) == first - 1:
                if not starts_with(name.text, "the "):
                    return no_change()  # "the President" is an office, whoever holds it
                first -= 1
            if not stands_alone(words, head, first, last) or words.is_half(label.first, last):
                return no_change()
            if is_lower_case(words.form(last)) or is_lower_case(last_word(name.text)):
                return no_change()  # it may only have been taken for a name
        elif not is_bare_description(words, head, first, last):
            return no_change()

        cdef Text old = words.phrase(label.first, last, NULL)
        if are_equal(without_article(words, old), without_article(words, name.text)):
            return no_change()
        if has_markup_inside(words, first, last) or (not label.length and clashes(words, head, name)):
            return no_change()
        if first < label.first or not label.length:
            return change_of(edit(words, first, last, name.text))
        # The capitals of "Lee" or "BSA" are its own, and say nothing of its place.
        cdef Text text = capitalised(words, name.text) if opens_sentence(words, first) else name.text
        return change_of(Edit(first, last, without_second_stop(words, last, text)))


# Pronouns that stay


cdef bint is_inside_word(Words words, int row) noexcept nogil:
    """As in "'tis", "he/she" and "she-wolf"."""
    cdef const Word *before = words.near(row, -1)
    if before.flags & flag.NO_SPACE and (before.pos != pos.PUNCT or JOINERS.has(before)):
        return True
    return words.at(row).flags & flag.NO_SPACE != 0 and JOINERS.has(words.near(row, 1))


cdef bint is_alternative(Words words, int row) noexcept nogil:
    """As in "he or she"."""
    if words.near(row, 1).key == OR and PRONOUNS.has(words.near(row, 2)):
        return True
    return words.near(row, -1).key == OR and PRONOUNS.has(words.near(row, -2))


cdef bint is_in_title(Words words, int row) noexcept nogil:
    """Whether it has a capital of its own in mid-sentence, as in "Her Majesty" and "Now She Knows"."""
    cdef int before = words.beside(row, -1)
    if not words.at(row).flags & flag.CAPITAL or before < 0 or words.at(before).pos == pos.PUNCT:
        return False
    if is_upper_case(words.form(row)):
        return not is_upper_case(words.form(before))
    return words.at(before).pos != pos.SYM


cdef bint is_in_tag_question(Words words, int row) noexcept nogil:
    """As in ", isn't it?" and ", is it not?"."""
    cdef int verb = -2 if NEGATIONS.has(words.near(row, -1)) else -1
    cdef int end = 2 if NEGATIONS.has(words.near(row, 1)) else 1
    return (
        words.near(row, end).classes & QUESTION != 0
        and words.near(row, verb).pos in (pos.AUX, pos.VERB)
        and words.near(row, verb - 1).classes & COMMA != 0
    )


# Whether a name fits


cdef bint disagrees(Words words, int row, Name name) noexcept nogil:
    """A plural description stands only for "they". A bare "father" or "man" does not stand for "he"."""
    cdef uint8_t gender = words.at(row).gender
    if name.is_mass:
        return gender == MASCULINE or gender == FEMININE
    return name.number == flag.PLURAL and not name.is_proper and gender != PLURAL


cdef bint is_called(Words words, int row, Name name) noexcept nogil:
    """Keeps "She is Marta" from becoming "Marta is Marta", and likewise "they named her Marta"."""
    cdef const Word *word = words.at(row)
    cdef int predicate = word.head if among(word.rel, SUBJECTS) else words.beside(row, 1)
    if word.rel == rel.NSUBJ_PASS and words.at(predicate).pos == pos.VERB:  # "she is called Marta"
        predicate = words.beside(predicate, 1)
    return words.at(predicate).pos in (pos.NOUN, pos.PROPN) and has_word(name.text, words.form(predicate))


cdef bint clashes(Words words, int head, Name name) noexcept nogil:
    """Keeps "the band is" from becoming "the Beatles is", and "the band's" "the Beatles's"."""
    if not name.number or not words.number(head) or name.number == words.number(head):
        return False
    cdef uint8_t role = words.at(head).rel
    return role == rel.NMOD_POSS or among(role, SUBJECTS) or name.number == flag.SINGULAR


cdef bint stands_alone(Words words, int head, int first, int last) noexcept nogil:
    """Whether a name is all of its phrase, unlike those of "the Lee family", "young Lee" and "a Lee".

    "King's College" is another name, and the items of "Cope and Marsh" should stay alike.
    """
    cdef const Word *word = words.at(head)
    if word.rel == rel.CONJ or among(rel.CONJ, word.children):
        return False
    if word.rel == rel.NMOD_POSS and words.near(last, 2).flags & flag.CAPITAL:
        return False
    cdef int child = words.next_child(head, -1, REACH)
    while 0 <= child < first:
        if words.at(child).rel == rel.DET or not among(words.at(child).rel, BARE):
            return False
        child = words.next_child(head, child, REACH)
    return words.near(first, -1).pos != pos.PROPN and words.near(last, 1).pos not in (pos.PROPN, pos.NOUN)


cdef bint is_bare_description(Words words, int head, int first, int last) noexcept nogil:
    """True for "the firm". "The Program" is a defined term, and "this agreement" is the text itself."""
    cdef const Word *noun = words.at(head)
    if first != head - 1 or last != head or noun.children & ~BARE or NOUNS_FOR_WORDS.has(noun):
        return False
    if noun.flags & flag.CAPITAL and not is_upper_case(words.form(first)):
        return False
    return words.at(first).key == THE or (words.at(first).key == THIS and not NOUNS_FOR_TEXTS.has(noun))


cdef bint has_markup_inside(Words words, int first, int last) noexcept nogil:
    """Whether more than white space stands between two of these words."""
    cdef int row
    cdef int64_t at
    for row in range(first, last):
        for at in range(words.end[row], words.start[row + 1]):
            if not is_space(words.text.characters[at]):
                return True
    return False


# Its shape


cdef bint is_possessive(Words words, int row) noexcept nogil:
    cdef const Word *word = words.at(row)
    if word.key == HER:
        return word.rel in (rel.NMOD_POSS, rel.NMOD, rel.DET) and word.head > row
    return word.case == POSSESSIVE or word.case == INDEPENDENT


cdef Text possessive(Words words, int row, Name name) noexcept nogil:
    cdef Py_UCS4 last = character_at(name.text, -1)
    if last == "s" and character_at(name.text, -2) in "'’":
        return name.text
    cdef bint is_plural = name.number == flag.PLURAL or words.at(row).gender == PLURAL
    cdef Text ending = no_text() if is_plural and last in "sS" else words.ascii("s")
    return words.joined(name.text, words.with_first(words.apostrophe(row), ending))


cdef Text without_article(Words words, Text text) noexcept nogil:
    """In lower case."""
    text = words.lower_case(text)
    return without_first(text, 4) if starts_with(text, "the ") else text


cdef Text capitalised(Words words, Text text) noexcept nogil:
    """But "iPhone" keeps its shape."""
    if is_capital(character_at(text, 1)):
        return text
    return words.with_first(to_capital(character_at(text, 0)), without_first(text, 1))


cdef Text without_second_stop(Words words, int last, Text text) noexcept nogil:
    """The full stop of "Jr." also ends the sentence."""
    if character_at(text, -1) == "." and words.at(last + 1).key == FULL_STOP and words.touches_next(last):
        return without_last(text, 1)
    return text


cdef Edit edit(Words words, int first, int last, Text text) noexcept nogil:
    """The text takes the case of the words that it replaces."""
    if words.at(first).flags & flag.CAPITAL:
        text = words.upper_case(text) if is_upper_case(words.form(first)) else capitalised(words, text)
    return Edit(first, last, without_second_stop(words, last, text))
