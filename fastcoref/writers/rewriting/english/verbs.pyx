"""The verbs of a pronoun that a name replaces: contractions are spelt out, and singular "they" is mended."""

from libc.stdint cimport uint8_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags cimport flag, pos, rel
from fastcoref.corpus.tags.sets cimport among
from fastcoref.writers.rewriting.text cimport (
    character_at, ends_with, is_alphabetic, is_letter, no_text, spells, without_last,
)
from fastcoref.writers.rewriting.words cimport REACH, WordList

from fastcoref.analysis import relations
from fastcoref.corpus.keys import key_of
from fastcoref.languages import language
from fastcoref.languages.en import rewriting as listed

cdef enum:
    MOST_ADVERBS = 4  # between a helper and its verb
    FURTHEST_CONJUNCT = 60  # words after the first verb

cdef WordList CONTRACTIONS = WordList(listed.CONTRACTIONS), SINGULAR_FORMS = WordList(listed.SINGULAR_FORMS)
cdef WordList ACTIVE = WordList(listed.ACTIVE_PARTICIPLES), STATIVE = WordList(listed.STATIVE_PARTICIPLES)
cdef WordList NAMING = WordList(listed.NAMING_PARTICIPLES)

cdef uint64_t BEEN = key_of("been"), BETTER = key_of("better"), TO = key_of("to"), BY = key_of("by")
cdef uint64_t SUBJECTS = relations.SUBJECTS
cdef uint8_t NEUTRAL = language.NEUTRAL


cdef bint is_contracted(Words words, int row) noexcept nogil:
    """Whether a pronoun has its verb attached: "she's", "theyre"."""
    if not CONTRACTIONS.has(words.near(row, 1)):
        return False
    return words.touches_next(row) or not is_letter(character_at(words.form(row + 1), 0))


cdef Text full_verb(Words words, int row) noexcept nogil:
    """That of a contracted pronoun. It is empty where it could be two: "he's paid"."""
    cdef Text verb = CONTRACTIONS.value_of(words.at(row + 1))
    cdef int following = after_adverbs(words, words.beside(row, 2))
    cdef const Word *word = words.at(following)
    if spells(verb, "would") and (is_past_verb(word) or word.key == BEEN or word.key == BETTER):
        return words.ascii("had")
    if not spells(verb, "is"):
        return verb

    cdef bint has_agent = words.near(following, 1).key == BY
    cdef bint has_object = among(rel.OBJ, word.children)
    if ACTIVE.has(word):
        return verb if has_agent else words.ascii("has")
    if not is_past_verb(word) or NAMING.has(word) or (STATIVE.has(word) and not has_object):
        return verb
    if among(rel.CCOMP, word.children):
        return verb if has_agent else words.ascii("has")
    if has_object or words.at(row + 1).rel == rel.AUX:
        return words.ascii("has")
    return verb if has_agent or words.at(row).gender == NEUTRAL else no_text()


cdef int after_adverbs(Words words, int row) noexcept nogil:
    cdef const Word *word
    for _ in range(MOST_ADVERBS):
        word = words.at(row)
        if word.pos not in (pos.ADV, pos.PART) or word.key == BETTER or word.key == TO:
            break
        row = words.beside(row, 1)
    return row


cdef bint is_past_verb(const Word *word) noexcept nogil:
    return word.pos in (pos.VERB, pos.AUX) and word.flags & flag.PAST != 0


cdef int finite_verb(Words words, int predicate) noexcept nogil:
    """Its first helper, or else itself."""
    cdef int child = words.next_child(predicate, -1, REACH)
    while child >= 0 and words.at(child).rel not in (rel.AUX, rel.AUX_PASS, rel.COP):
        child = words.next_child(predicate, child, REACH)
    return child if child >= 0 else predicate


cdef bint is_past_clause(Words words, int predicate) noexcept nogil:
    return words.at(finite_verb(words, predicate)).flags & flag.PAST != 0


cdef bint is_in_present_clause(Words words, int row) noexcept nogil:
    """By the nearest finite verb above a word."""
    cdef int tense
    for _ in range(REACH):
        row = words.at(row).head
        if row < 0:
            break
        tense = words.at(finite_verb(words, row)).flags & (flag.FINITE | flag.PAST)
        if tense & flag.FINITE:
            return tense == flag.FINITE
    return False


cdef int agreeing_verbs(Words words, int subject, int *verbs, int most) noexcept nogil:
    """List a subject's finite verbs, and count them. The count is 0 where the parse does not tell."""
    cdef int predicate = words.at(subject).head
    if not among(words.at(subject).rel, SUBJECTS) or predicate < 0:
        return 0
    verbs[0] = finite_verb(words, predicate)
    cdef const Word *verb = words.at(verbs[0])
    if verb.pos != pos.AUX and not (verb.pos == pos.VERB and verb.flags & (flag.FINITE | flag.NONFINITE)):
        return 0

    cdef int count = 1, child = words.next_child(predicate, predicate, FURTHEST_CONJUNCT)
    while child >= 0:
        if words.at(child).rel == rel.CONJ and not words.at(child).children & SUBJECTS:
            verb = words.at(finite_verb(words, child))
            # In "they do not sing or dance" the helper serves both verbs.
            if verb.flags & flag.FINITE or (verbs[0] == predicate and verb.pos == pos.VERB):
                if count == most:
                    return 0
                verbs[count] = finite_verb(words, child)
                count += 1
        child = words.next_child(predicate, child, FURTHEST_CONJUNCT)
    return count


cdef Text singular(Words words, int verb) noexcept nogil:
    """A verb's third person singular, in lower case. It is empty if the verb needs no change."""
    cdef const Word *word = words.at(verb)
    cdef Text form = words.lower_case(words.form(verb))
    if SINGULAR_FORMS.has(word):
        return SINGULAR_FORMS.value_of(word)
    if spells(CONTRACTIONS.value_of(word), "are"):
        return words.ascii("is")
    if spells(CONTRACTIONS.value_of(word), "have"):
        return words.ascii("has")
    if word.pos != pos.VERB or word.flags & (flag.PAST | flag.GERUND) or not is_alphabetic(form):
        return no_text()

    cdef Py_UCS4 last = character_at(form, -1), before = character_at(form, -2)
    if last == "y" and before not in "aeiou":
        return words.suffixed(without_last(form, 1), "ies")
    if last in "xz" or (last == "h" and before in "sc") or (last == "o" and before != "o"):
        return words.suffixed(form, "es")
    if ends_with(form, "ss") or ends_with(form, "cus"):
        return words.suffixed(form, "es")
    return no_text() if last == "s" else words.suffixed(form, "s")
