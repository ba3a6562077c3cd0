"""The plain grammar, which copies a name as it is written. A language's `RewritingRules` give its words."""

from libc.stdint cimport uint8_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags cimport flag, pos, rel
from fastcoref.corpus.tags.sets cimport among
from fastcoref.writers.rewriting.records cimport Edit, change_of, exchange, new_name, no_change, no_name
from fastcoref.writers.rewriting.text cimport (
    are_equal, character_at, is_letter, no_text, to_capital, without_first,
)

from fastcoref.analysis import relations
from fastcoref.languages import language as cases

cdef uint8_t NOMINATIVE = cases.NOMINATIVE
cdef uint64_t SUBJECTS = relations.SUBJECTS


cdef class Grammar:
    """How an entity is named, and how the name takes a mention's place."""

    def __init__(self, language, rules):
        self.conjunctions, self.quantifiers = WordList(rules.conjunctions), WordList(rules.quantifiers)
        self.free_pronouns, self.has_free_pronouns = WordList(rules.free_pronouns), bool(rules.free_pronouns)
        self.definite_forms = WordList(dict(rules.definite_forms))
        self.demonstratives = WordList(rules.demonstratives)
        self.replaces_phrases = bool(rules.demonstratives)
        self.reflexives = WordList(
            [form for form, pronoun in language.pronouns.items() if pronoun.case == cases.REFLEXIVE]
        )
        self.separator_bytes = rules.list_separator.encode()
        self.separator = self.separator_bytes

    cdef Name name_of(self, Words words, int head, const Label *label, Exchanges instead) noexcept nogil:
        """From a name or a noun phrase, and what the pronouns in it have become."""
        cdef const Word *opening = words.at(label.first)
        cdef int row
        if words.at(head).pos not in (pos.NOUN, pos.PROPN):
            return no_name()
        if self.quantifiers.has(opening) or opening.flags & flag.JOINED:
            return no_name()
        for row in range(label.first, label.last + 1):
            if self.reflexives.has(words.at(row)):
                return no_name()
        if label.first < head and self.definite_forms.has(opening):
            exchange(&instead, label.first, self.definite_forms.value_of(opening))
        return new_name(words.phrase(label.first, label.last, &instead), words.number(head), label.length > 0)

    cdef bint must_stay(self, Words words, int row) noexcept nogil:
        """Whether no name can stand for a pronoun. A clitic stays, and so does its host."""
        cdef const Word *word = words.at(row)
        if words.is_bound(row, row):
            return True
        if self.has_free_pronouns:
            return not self.free_pronouns.has(word)
        return not (word.case == NOMINATIVE and among(word.rel, SUBJECTS)) or is_attached(words, row)

    cdef Text inside_name(self, Words words, int row, Name name) noexcept nogil:
        """What a pronoun becomes when the phrase that holds it is used as a name; empty if nothing fits."""
        return name.text if self.free_pronouns.has(words.at(row)) else no_text()

    cdef Change replace(self, Words words, int row, Name name) noexcept nogil:
        """Put a name in a pronoun's place."""
        cdef Text text = name.text
        if words.at(row).flags & flag.CAPITAL:
            text = words.with_first(to_capital(character_at(text, 0)), without_first(text, 1))
        return change_of(Edit(row, row, text))

    cdef Change replace_phrase(self, Words words, int head, const Label *label, Name name) noexcept nogil:
        """Put it in the place of a short name, or of a bare noun after a demonstrative."""
        cdef int first = label.first, last = label.last
        cdef bint is_short = label.length > 0 and not are_equal(name.text, words.phrase(first, last, NULL))
        cdef bint is_bare = first == head - 1 and last == head and self.demonstratives.has(words.at(first))
        if not self.replaces_phrases or not (is_short or is_bare) or words.is_bound(first, last):
            return no_change()
        if words.at(head).rel == rel.APPOS or words.at(last).flags & flag.EZAFE:
            return no_change()
        return change_of(Edit(first, last, name.text))


cdef bint is_attached(Words words, int row) noexcept nogil:
    """Whether a pronoun leans on the word before, as in the French "qu'il" and "dit-il"."""
    cdef int before = words.beside(row, -1)
    cdef bint is_after_word = words.at(before).pos != pos.PUNCT or character_at(words.form(before), 0) == "-"
    return (words.touches_next(before) and is_after_word) or not is_letter(character_at(words.form(row), 0))
