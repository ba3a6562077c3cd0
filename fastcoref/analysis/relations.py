"""Sets of relations, of parts of speech and of kinds of mention, as bits."""

from fastcoref.analysis import kinds
from fastcoref.corpus.tags import pos, rel


def bits(*members: int) -> int:
    return sum(1 << member for member in members)


SUBJECTS = bits(rel.NSUBJ, rel.NSUBJ_PASS, rel.NSUBJ_OUTER)
OBJECTS = bits(rel.OBJ, rel.IOBJ)
OBLIQUES = bits(rel.OBL, rel.OBL_AGENT, rel.OBL_UNMARKED)
ARGUMENTS = SUBJECTS | OBJECTS | OBLIQUES
ANY_SUBJECT = SUBJECTS | bits(rel.CSUBJ, rel.EXPL)
NOUN_MODIFIERS = bits(rel.NMOD, rel.NMOD_POSS, rel.NMOD_UNMARKED)

# Dependents that are part of their head's noun phrase. A predicate's subject and copula are not.
NARROWING = bits(rel.AMOD, rel.COMPOUND, rel.NUMMOD) | NOUN_MODIFIERS
INSIDE_PHRASE = NARROWING | bits(
    rel.DET, rel.FLAT, rel.NMOD_DESC, rel.ACL, rel.ACL_RELCL, rel.FIXED, rel.GOESWITH
)

# Clauses that take an understood subject from the clause above.
SHARING_SUBJECT = bits(rel.XCOMP, rel.ADVCL, rel.CONJ, rel.CCOMP, rel.PARATAXIS)
CLAUSES = bits(rel.ROOT, rel.CCOMP, rel.CSUBJ, rel.ADVCL, rel.XCOMP, rel.PARATAXIS, rel.CONJ)
SUBORDINATE_CLAUSES = bits(rel.CSUBJ, rel.CCOMP, rel.XCOMP, rel.ADVCL, rel.ACL, rel.ACL_RELCL)

NOMINALS = bits(pos.NOUN, pos.PROPN, pos.PRON)
VERBS = bits(pos.VERB, pos.AUX)

NOUNS_AND_NAMES = bits(kinds.NOUN, kinds.NAME)
FULL_NOUN_PHRASES = NOUNS_AND_NAMES | bits(kinds.COORDINATION)

NO_CONJUNCT, FIRST_CONJUNCT, LATER_CONJUNCT = range(3)  # a mention's `conjunct`
