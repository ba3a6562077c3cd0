"""Shapes of the possessive and nominative patterns in which the pronoun mostly means somebody else.

    owned subject     *His nurse* lost *his* hat
    object pronoun    The *nurse* returned him to *his* mother
    earlier pronoun   When he came, the *room* was in *his* way
    plural noun       The *years* changed *her* face
    existential       There was a *look* in *her* eyes
    pronoun first     *He* is late, said *Ann*

`python -m recipes.lexicon.precision` measures each against gold.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.languages.vocabulary cimport Entry, entry_of

from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import language as grammar
from fastcoref.lexicon import schema

SHAPES = (
    "counted", "owned subject", "object pronoun", "earlier pronoun", "plural noun", "existential",
    "pronoun first",
)

cdef enum:
    COUNTED, OWNED_SUBJECT, OBJECT_PRONOUN, EARLIER_PRONOUN, PLURAL_NOUN, EXISTENTIAL, PRONOUN_FIRST

cdef enum:
    REACH = 40  # words before the pronoun, and steps up the tree; keeps the time linear in the sentence

cdef uint8_t POSSESSIVE = schema.POSSESSIVE, NOMINATIVE = schema.NOMINATIVE
cdef uint8_t FEMININE = grammar.FEMININE, PLURAL = grammar.PLURAL
cdef uint8_t REFLEXIVE_CASE = grammar.REFLEXIVE, NOUN = pos.NOUN, PRON = pos.PRON
cdef uint8_t POSSESSOR = rel.NMOD_POSS, EXPL = rel.EXPL
cdef uint16_t IS_PLURAL = flag.PLURAL
cdef uint64_t OBJECTS = tag_set([rel.OBJ, rel.IOBJ, rel.OBL, rel.OBL_AGENT, rel.OBL_UNMARKED])


cdef inline int root_of(const Words *words, int row) noexcept nogil:
    for _ in range(REACH):
        if words.head[row] < 0:
            break
        row = words.head[row]
    return row


cdef int shape_of(const Words *words, Vocabulary vocabulary, Match match) noexcept nogil:
    """An index into SHAPES."""
    if match.pattern != POSSESSIVE and match.pattern != NOMINATIVE:
        return COUNTED
    cdef int noun = match.noun, verb = words.head[noun], row
    cdef bint is_common = words.pos[noun] == NOUN, has_earlier = False
    cdef const Entry *other
    if is_common and words.flags[noun] & IS_PLURAL and match.gender != PLURAL:
        return PLURAL_NOUN
    if match.pattern == NOMINATIVE and match.cue < noun:
        return PRONOUN_FIRST
    for row in range(max(match.cue - REACH, 0), match.cue):
        if words.rel[row] == EXPL and words.head[row] == verb:
            return EXISTENTIAL
        if words.pos[row] != PRON:
            continue
        other = entry_of(vocabulary, words.key[row])
        if other.gender != match.gender or other.case == REFLEXIVE_CASE:
            continue
        if words.head[row] == noun and words.rel[row] == POSSESSOR:
            return OWNED_SUBJECT
        if words.head[row] == verb and among(words.rel[row], OBJECTS):
            return OBJECT_PRONOUN
        has_earlier |= row < noun and root_of(words, row) == root_of(words, noun)
    return EARLIER_PRONOUN if has_earlier and is_common and match.gender <= FEMININE else COUNTED
