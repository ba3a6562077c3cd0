"""Put a name in an English pronoun's place, and mend the words around it."""

import re

from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.en.names import name_of
from fastcoref.languages.language import INDEPENDENT, PLURAL, POSSESSIVE, REFLEXIVE, forms
from fastcoref.writers.rewriting.rules import RewritingRules
from fastcoref.writers.rewriting.words import Edit, Name, Words

_CONTRACTIONS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would"}
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_HELPERS = (rel.AUX, rel.AUX_PASS, rel.COP)
_SUBJECTS = (rel.NSUBJ, rel.NSUBJ_PASS, rel.NSUBJ_OUTER)
_NEGATIONS = forms("n't not")


def replace(words: Words, row: int, name: Name) -> list[Edit]:
    """The pronoun's edit and then those of its verbs, or none if the pronoun should stay."""
    form = words.lower(row)
    pronoun = ENGLISH.pronouns.get(form)
    if pronoun is None or pronoun.case == REFLEXIVE or _must_stay(words, row, name):
        return []
    text, end = name.text, words.end[row]
    singular_they = form == "they" and not name.plural and not (name.proper and text.endswith("s"))
    if pronoun.case == INDEPENDENT or (
        pronoun.case == POSSESSIVE and (form != "her" or _possesses(words, row))
    ):
        text = _possessive(text, name.plural or pronoun.gender == PLURAL, words.apostrophe(row))
    elif verb := _contracted_verb(words, row):
        text, end = f"{text} {_SINGULAR.get(verb, verb) if singular_they else verb}", words.end[row + 1]
    edits = [Edit(words.start[row], end, _in_case_of(words.form(row), text))]
    if singular_they:
        verbs = _agreeing_verbs(words, row)
        if verbs is None:
            return []
        for at in verbs:
            if words.end[at] != end and (new := _singular(words, at)) != words.lower(at):
                edits.append(Edit(words.start[at], words.end[at], _in_case_of(words.form(at), new)))
    return edits


def _must_stay(words: Words, row: int, name: Name) -> bool:
    before, after = words.lower(row - 1), words.lower(row + 1)
    return (
        words.rel[row] == rel.EXPL
        or after in ("who", "whom")
        or (after in ("/", "-") and words.touches_next(row))  # he/she, she-wolf
        or ((before in ("/", "-") or before[-1:].isalpha()) and words.touches_next(row - 1))  # 'tis
        or (after == "or" and words.lower(row + 2) in ENGLISH.pronouns)
        or (before == "or" and words.lower(row - 2) in ENGLISH.pronouns)
        or (before == "of" and after == "own" and words.head[row] == row + 1)  # a room of her own
        or (after in ("all", "both") and words.lower(row) == "them")
        or (after in ("?", "not") and _is_tag(words, row))
        or _is_called(words, row, name)
    )


def _is_tag(words: Words, row: int) -> bool:
    """As in ", isn't it?"."""
    verb = row - 2 if words.lower(row - 1) in _NEGATIONS else row - 1
    end = row + 2 if words.lower(row + 1) in _NEGATIONS else row + 1
    return words.lower(end) == "?" and words.lower(verb - 1) == "," and words.pos[verb] in (pos.AUX, pos.VERB)


def _is_called(words: Words, row: int, name: Name) -> bool:
    """ "She is Marta" must not become "Marta is Marta"."""
    predicate = words.head[row]
    if words.rel[row] not in _SUBJECTS or predicate < 0 or words.pos[predicate] not in (pos.NOUN, pos.PROPN):
        return False
    return words.form(predicate) in name.text.split()


def _possesses(words: Words, row: int) -> bool:
    return words.rel[row] in (rel.NMOD_POSS, rel.NMOD, rel.DET) and words.head[row] > row


def _possessive(text: str, plural: bool, apostrophe: str) -> str:
    if text.endswith(("'s", "’s")):
        return text
    return text + apostrophe + ("" if plural and text.endswith("s") else "s")


def _contracted_verb(words: Words, row: int) -> str | None:
    """The full form of the verb in "she's" or "they'd"."""
    verb = _CONTRACTIONS.get(words.lower(row + 1).lstrip("'")) if words.touches_next(row) else None
    if verb not in ("is", "would"):
        return verb
    following = row + 2
    while following < words.size - 1 and words.pos[following] in (pos.ADV, pos.PART) and following < row + 6:
        if words.lower(following) == "better":
            break
        following += 1
    if following >= words.size:
        return verb
    participle = words.flags[following] & flag.PAST and words.pos[following] in (pos.VERB, pos.AUX)
    if verb == "would":
        return "had" if participle or words.lower(following) in ("been", "better") else verb
    has_object = participle and any(
        words.rel[r] in (rel.OBJ, rel.CCOMP) for r in words.children(following, before=0)
    )
    perfect = has_object or (participle and words.rel[row + 1] == rel.AUX)
    return "has" if perfect or words.lower(following) in ("been", "got", "had") else verb


def _agreeing_verbs(words: Words, subject: int) -> list[int] | None:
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


def _singular(words: Words, verb: int) -> str:
    form = words.lower(verb)
    if form in _SINGULAR:
        return _SINGULAR[form]
    if words.pos[verb] != pos.VERB or words.flags[verb] & (flag.PAST | flag.GERUND) or not form.isalpha():
        return form
    if form.endswith("y") and form[-2:-1] not in "aeiou":
        return form[:-1] + "ies"
    if form.endswith(("ss", "sh", "ch", "x", "z", "cus")) or (form.endswith("o") and not form.endswith("oo")):
        return form + "es"
    return form if form.endswith("s") else form + "s"


def _in_case_of(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    # "iPhone" keeps its shape.
    return new[0].upper() + new[1:] if old[0].isupper() and not new[1:2].isupper() else new


RULES = RewritingRules(
    name_of,
    replace,
    conjunctions=forms("and &"),
    quotation_mark=re.compile(r"""["“”«»‘`'’](?<!\w['’])(?!(?<=['’])(?:s|re|ve|ll|d|m)\b)"""),
    threshold=0.8,
)
