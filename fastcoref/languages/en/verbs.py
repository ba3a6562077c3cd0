"""The verbs of a pronoun that a name replaces: contractions are spelt out, and singular "they" is mended."""

from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages.language import NEUTRAL, forms
from fastcoref.writers.rewriting.words import Words

_CONTRACTIONS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_HELPERS = (rel.AUX, rel.AUX_PASS, rel.COP)
_SUBJECTS = (rel.NSUBJ, rel.NSUBJ_PASS, rel.NSUBJ_OUTER)
_MOST_ADVERBS = 4  # between a helper and its verb
# Participles that are seldom passive, so that "'s" before them is "has",
_ACTIVE = forms("""
    been got gotten had gone come become arrived died left moved returned retired resigned quit escaped
    disappeared vanished fallen risen grown changed improved happened failed succeeded tried agreed decided
    started begun stopped stayed remained lived worked travelled traveled slept won learned learnt managed
    promised refused wanted forgotten fled run flown swum stood sat spoken talked waited graduated""")
# and those that name a state, so that it is "is".
_STATIVE = forms("""
    called named known based born married engaged divorced related supposed allowed required expected meant
    used interested tired bored excited worried scared frightened surprised pleased satisfied concerned
    involved located situated considered regarded obliged bound determined dressed stuck prepared""")


def contracted_verb(words: Words, row: int) -> str | None:
    """The full form of the verb in "she's" or "they'd"; None for none, and "" where it could be two."""
    helper = words.beside(row, 1)
    form = words.lower(helper)
    verb = _CONTRACTIONS.get(form.lstrip("'")) if form[:1] == "'" or words.touches_next(row) else None
    if verb not in ("is", "would"):
        return verb
    following = words.beside(row, 2)
    for _ in range(_MOST_ADVERBS):
        if words.pos[following] not in (pos.ADV, pos.PART) or words.lower(following) in ("better", "to"):
            break
        following = words.beside(following, 1)
    form = words.lower(following)
    is_past = bool(words.flags[following] & flag.PAST) and words.pos[following] in (pos.VERB, pos.AUX)
    if verb == "would":
        return "had" if is_past or form in ("been", "better") else verb
    if form in _ACTIVE or (is_past and words.relations[following] >> rel.CCOMP & 1 and form not in _STATIVE):
        return "is" if words.lower(words.beside(following, 1)) == "by" else "has"
    if not is_past or (
        form in _STATIVE and (form in ("called", "named") or not _has_object(words, following))
    ):
        return "is"
    if _has_object(words, following) or words.rel[helper] == rel.AUX:
        return "has"
    is_passive = words.records["gender"][row] == NEUTRAL or words.lower(words.beside(following, 1)) == "by"
    return "is" if is_passive else ""  # "he's paid"


def _has_object(words: Words, verb: int) -> bool:
    return bool(words.relations[verb] >> rel.OBJ & 1)


def agreeing_verbs(words: Words, subject: int) -> list[int] | None:
    """The finite verbs of a subject, in order; None where the parse does not tell which they are."""
    predicate = words.head[subject]
    if words.rel[subject] not in _SUBJECTS or predicate < 0:
        return None
    first = _finite_verb(words, predicate)
    tensed = words.flags[first] & (flag.FINITE | flag.NONFINITE)
    if words.pos[first] != pos.AUX and not (words.pos[first] == pos.VERB and tensed):
        return None
    verbs = [first]
    for row in words.children(predicate, before=0, after=60):
        if words.rel[row] == rel.CONJ and not any(words.rel[r] in _SUBJECTS for r in words.children(row)):
            verb = _finite_verb(words, row)
            # In "they do not sing or dance" the helper serves both verbs.
            if words.flags[verb] & flag.FINITE or (first == predicate and words.pos[verb] == pos.VERB):
                verbs.append(verb)
    return verbs


def _finite_verb(words: Words, predicate: int) -> int:
    return next((row for row in words.children(predicate) if words.rel[row] in _HELPERS), predicate)


def singular(words: Words, verb: int, form: str) -> str:
    if form in _SINGULAR:
        return _SINGULAR[form]
    if words.pos[verb] != pos.VERB or words.flags[verb] & (flag.PAST | flag.GERUND) or not form.isalpha():
        return form
    if form.endswith("y") and form[-2:-1] not in "aeiou":
        return form[:-1] + "ies"
    if form.endswith(("ss", "sh", "ch", "x", "z", "cus")) or (form.endswith("o") and not form.endswith("oo")):
        return form + "es"
    return form if form.endswith("s") else form + "s"
